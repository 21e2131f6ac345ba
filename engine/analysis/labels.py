"""Labels that fit a chart, and can still be told apart."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate


def shortened(names: Iterable[str], longest: int) -> dict[str, str]:
    """Each name without its end; or, where that makes two alike, without its middle, or whole."""
    labels = {name: _cut(name, longest - 1, 0) for name in names}
    for head, tail in ((longest // 2, longest // 2 - 1), (None, 0)):
        uses = Counter(labels.values())
        labels |= {
            name: _cut(name, head, tail) for name, label in labels.items() if uses[label] > 1
        }
    return labels


def _cut(name: str, head: int | None, tail: int) -> str:
    if head is None or len(name) <= head + tail + 1:
        return name
    return f"{name[:head]}…{name[len(name) - tail :]}"


def spread(values: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Heights near these rising values, at least `gap` apart and within the bounds."""

    def raised(heights: Sequence[float]) -> list[float]:
        return list(
            accumulate(heights, lambda below, own: max(own, below + gap), initial=low - gap)
        )[1:]

    def lowered(heights: Sequence[float]) -> list[float]:
        falling = accumulate(
            heights[::-1], lambda above, own: min(own, above - gap), initial=high + gap
        )
        return list(falling)[:0:-1]

    # Midway between pushing a crowd up and pushing it down, it is centred on its lines.
    both = zip(lowered(raised(values)), raised(lowered(values)), strict=True)
    return [(up + down) / 2 for up, down in both]

"""How fast a phone may send anything."""

from collections import defaultdict, deque
from collections.abc import Hashable

from ..base import limits


class Pace:
    def __init__(self) -> None:
        self._recent: defaultdict[Hashable, deque[float]] = defaultdict(
            lambda: deque(maxlen=limits.PHONE_ENTRIES)
        )

    def admits(self, sender: Hashable, now: float) -> bool:
        """What it admits counts towards the sender's limit. What it refuses does not."""
        sent = self._recent[sender]
        if len(sent) == sent.maxlen and now - sent[0] < limits.PHONE_SECONDS:
            return False
        sent.append(now)
        return True

"""The bag, and what its pieces are worth."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ...base.fields import Choice, Number, fold
from ...base.words import Phrase, refuse, say

Piece = Literal["gold", "silver", "bronze", "diamond", "bomb"]

PIECES: dict[Piece, Phrase] = {
    "gold": say("gold"),
    "silver": say("silver"),
    "bronze": say("bronze"),
    "diamond": say("diamond"),
    "bomb": say("bomb"),
}
_PLACES = {piece: place for place, piece in enumerate(PIECES)}


class Pile(NamedTuple):
    gold: int = 0
    silver: int = 0
    bronze: int = 0
    diamond: int = 0
    bomb: int = 0

    @property
    def points(self) -> int:
        return 3 * self.gold + 2 * self.silver + self.bronze

    @property
    def haul(self) -> int:
        """Each diamond doubles the points."""
        return self.points << self.diamond

    def of(self, piece: Piece) -> int:
        return self[_PLACES[piece]]

    def plus(self, piece: Piece) -> "Pile":
        counts = list(self)
        counts[_PLACES[piece]] += 1
        return Pile._make(counts)

    def laid_out(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in PIECES for _ in range(self.of(piece)))

    def minus(self, other: "Pile") -> "Pile":
        return Pile(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


FULL_BAG = Pile(gold=14, silver=14, bronze=14, diamond=2, bomb=5)


def read_pile(counts: Iterable[tuple[str, str]]) -> Pile:
    """A pile from pieces' names and their counts as typed."""
    pile: dict[str, int] = {}
    for name, text in counts:
        piece: Any = Choice(say("piece"), PIECES).read(fold(name).removesuffix("s"))
        if piece in pile:
            raise refuse("{piece} is given twice.", piece=PIECES[piece])
        pile[piece] = Number(PIECES[piece], 0, FULL_BAG.of(piece)).read(text) or 0
    return Pile(**pile)


POSSIBLE_HAULS = frozenset(
    points << diamonds
    for points in range(FULL_BAG.points + 1)
    for diamonds in range(FULL_BAG.diamond + 1)
)

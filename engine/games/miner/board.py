"""What the room may see of a Miner Game."""

from collections.abc import Iterable

from msgspec import Struct

from ...base.words import Phrase, PlayerId
from ..contest.boards import Board, Slip
from ..contest.ranking import Scores
from .bag import FULL_BAG, Piece, Pile
from .dig import Dig
from .odds import in_words
from .settlement import SettledDig


class DigBoard(Struct, frozen=True):
    team: int
    miners: tuple[PlayerId, ...]
    holder: PlayerId
    pieces: tuple[Piece, ...]
    pile: Pile | None
    haul: int
    bombs_to_bust: int
    bust: bool
    ended: bool
    slips: tuple[Slip, ...]
    changes: Scores | None = None
    explanation: tuple[Phrase, ...] = ()

    @property
    def asked(self) -> int | None:
        """The sum of the bids that have been turned over, if any have."""
        turned = [slip.answer for slip in self.slips if isinstance(slip.answer, int)]
        return sum(turned) if turned else None

    @property
    def yet_to_bid(self) -> list[PlayerId | None]:
        return [slip.player for slip in self.slips if not slip.handed_in]

    @property
    def overbid(self) -> bool:
        return not self.bust and (self.asked or 0) > self.haul

    def chances(self, draws: Iterable[int]) -> list[Phrase]:
        """The odds of drawing so many more pieces, for as many as the bag holds."""
        if self.ended or (pile := self.pile) is None:
            return []
        left = sum(FULL_BAG) - sum(pile)
        return [in_words(draw, pile, self.bombs_to_bust) for draw in draws if draw <= left]


class MinerBoard(Board, frozen=True, kw_only=True):
    # A dig's explanation names nobody's total score, so it may stay.
    seen_without_scores = ("current", "settled", "awaited")

    #: The dig in progress or about to begin, if its team is known.
    current: DigBoard | None
    #: The dig before it, until the next piece is drawn.
    settled: DigBoard | None
    #: The dealer's choice among teams that are level.
    awaited: Phrase | None
    #: What the round before has paid. It tells who is top of each team.
    awards: tuple[Phrase, ...] = ()


def dig_board(dig: Dig, slips: tuple[Slip, ...], step: SettledDig | None = None) -> DigBoard:
    counted = dig.pile or Pile()
    return DigBoard(
        team=dig.team,
        miners=dig.miners,
        holder=dig.holder,
        pieces=tuple(piece for _, piece in dig.draws) or counted.laid_out(),
        pile=dig.pile,
        haul=dig.haul,
        bombs_to_bust=dig.bombs_to_bust,
        bust=dig.bust,
        ended=dig.ended,
        slips=slips,
        changes=step.changes if step else None,
        explanation=tuple(step.explain_points()) if step else (),
    )


def settled_board(step: SettledDig) -> DigBoard:
    return dig_board(step.dig, tuple(Slip(p, True, bid) for p, bid in step.bids.items()), step)

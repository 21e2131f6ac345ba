"""One team's time with the bag."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...base.fields import Number
from ...base.words import PlayerId, Who, refuse
from ..contest.offers import Offer, Pick
from .bag import FULL_BAG, PIECES, POSSIBLE_HAULS, Piece, Pile
from .entries import Counts, DigOn, Draw, Haul, PassBag, Stop

_COUNTS = {str(piece): Number(name, 0, FULL_BAG.of(piece)) for piece, name in PIECES.items()}
_HAULS = Pick(tuple(sorted(POSSIBLE_HAULS)))


class Dig(Struct, frozen=True, gc=False):
    team: int
    #: In turn order: those who have drawn, as they first did, then the others.
    miners: tuple[PlayerId, ...]
    bombs_to_bust: int
    holder: PlayerId
    draws: tuple[tuple[PlayerId, Piece], ...] = ()
    #: None when only the haul was entered.
    pile: Pile | None = Pile()
    haul: int = 0
    bust: bool = False
    stopped: bool = False

    @property
    def ended(self) -> bool:
        return self.stopped or self.bust

    @property
    def begun(self) -> bool:
        return bool(self.draws) or self.ended

    @property
    def last_miner(self) -> PlayerId | None:
        return self.draws[-1][0] if self.draws else None

    @property
    def next_miner(self) -> PlayerId:
        at = self.miners.index(self.holder) + 1
        queue = self.miners[at:] + self.miners[:at]
        return next((miner for miner in queue if miner != self.last_miner), self.holder)

    def offers(self) -> Iterator[Offer]:
        """A dig is entered piece by piece, or whole at any time."""
        handful_goes_on = not self.bust or self.holder == self.last_miner
        if self.pile is not None and not self.stopped and handful_goes_on:
            left = tuple(piece for piece in PIECES if self.pile.of(piece) < FULL_BAG.of(piece))
            yield Offer(Draw("gold"), {"piece": Pick(left)}, due=not self.ended)
        if not self.ended:
            yield from (Offer(PassBag(miner)) for miner in self.miners if self._may_follow(miner))
        if not self.stopped:
            yield Offer(Stop(), due=not self.ended)
        yield Offer(Counts(), _COUNTS)
        yield Offer(Haul(), {"haul": _HAULS})
        yield Offer(Haul(bust=True))

    def play(self, entry: Draw | PassBag | Stop | DigOn | Counts | Haul) -> Self:
        match entry:
            case Draw(piece, miner):
                return self._draw(miner or self.holder, piece)
            case PassBag(miner):
                return self._pass_to(miner or self.next_miner)
            case Stop():
                return self._stop()
            case DigOn():
                return self._dig_on()
            case Counts():
                return replace(self, draws=(), stopped=True)._with_pile(entry.pile)
            case Haul(haul, bust):
                return self._hauled(haul, bust)

    def without(self, player: PlayerId) -> Self:
        miners = tuple(miner for miner in self.miners if miner != player)
        holder = miners[0] if self.holder == player else self.holder
        return replace(self, miners=miners, holder=holder)

    def _draw(self, miner: PlayerId, piece: Piece) -> Self:
        self._require_miner(miner)
        if self.stopped or self.pile is None:
            raise refuse("The dig has stopped. To draw more, choose “Dig on”.")
        # A handful counts whole, so the rest of a handful that busts may still be entered.
        if miner != self.last_miner:
            self._require_going()
        if self.pile.of(piece) == FULL_BAG.of(piece):
            raise refuse(
                "{who} cannot draw {piece} number {count}: the bag holds only {limit}.",
                who=Who(miner),
                piece=PIECES[piece],
                count=FULL_BAG.of(piece) + 1,
                limit=FULL_BAG.of(piece),
            )
        miners = self.miners
        if miner != self.last_miner:
            drawn = [earlier for earlier, _ in self.draws if earlier in miners]
            miners = tuple(dict.fromkeys((*drawn, miner, *miners)))
        dig = replace(self, miners=miners, holder=miner, draws=(*self.draws, (miner, piece)))
        return dig._with_pile(self.pile.plus(piece))

    def _pass_to(self, miner: PlayerId) -> Self:
        self._require_miner(miner)
        self._require_going()
        if not self._may_follow(miner):
            raise refuse(
                "{who} has just drawn, and no miner may take two turns running.", who=Who(miner)
            )
        return replace(self, holder=miner)

    def _stop(self) -> Self:
        if self.stopped:
            raise refuse("The dig has already stopped.")
        return replace(self, stopped=True)

    def _dig_on(self) -> Self:
        if not self.stopped:
            raise refuse("The dig has not stopped.")
        drawn = self.pile if self.draws and self.pile else Pile()
        return replace(self, stopped=False)._with_pile(drawn)

    def _hauled(self, haul: int, bust: bool) -> Self:
        if haul not in POSSIBLE_HAULS:
            raise refuse(
                "No pieces make a haul of {haul}: above {plain} it is even, "
                "and above {doubled} a multiple of 4.",
                haul=haul,
                plain=FULL_BAG.points,
                doubled=2 * FULL_BAG.points,
            )
        return replace(self, draws=(), pile=None, haul=0 if bust else haul, bust=bust, stopped=True)

    def _may_follow(self, miner: PlayerId) -> bool:
        return miner != self.last_miner or len(self.miners) == 1

    def _with_pile(self, pile: Pile) -> Self:
        bust = pile.bomb >= self.bombs_to_bust
        return replace(self, pile=pile, bust=bust, haul=0 if bust else pile.haul)

    def _require_miner(self, player: PlayerId) -> None:
        if player not in self.miners:
            raise refuse("{who} is not in team {team}.", who=Who(player), team=self.team)

    def _require_going(self) -> None:
        if self.bust:
            raise refuse("The dig is bust, so nobody takes another turn.")
        if self.stopped:
            raise refuse("The dig has stopped. To draw more, choose “Dig on”.")

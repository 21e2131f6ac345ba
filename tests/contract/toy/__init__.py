"""Low Tide, an invented duel of turns. It shows that a game needs no change to any shared file.

Each duellist has the shells 1 to 4. The leader lays one face down, then the other does, and the
lower takes the round. The taker leads; level shells go to whoever followed. Two rounds win.
"""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.contest.entries import Play, Start, misplaced
from engine.contest.offers import Offer, Pick
from engine.contest.protocol import Contest, Purse
from engine.contest.steps import Move, Step
from engine.entry import Player
from engine.fields import Number, Players
from engine.games.game import Game
from engine.words import Phrase, PlayerId, Value, Who, refuse, say

NAME = say("Low Tide")
SHELLS = (1, 2, 3, 4)


class StartTide(Start, frozen=True, tag="tide.start"):
    title = say("Low Tide begins")
    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.players


class Lay(Play, frozen=True, tag="tide.lay"):
    title = say("Shell laid")
    personal = True
    in_turn = True
    player: Player
    shell: Annotated[int, Number(say("shell"), 1, 4)]

    def secret(self) -> Value:
        return self.shell


class Wave(Step, frozen=True, kw_only=True):
    taker: PlayerId

    def moves(self) -> list[Move]:
        return [Move(player, "", change, NAME) for player, change in self.changes.items()]

    def explain(self) -> list[Phrase]:
        return [say("{who} takes the round.", who=Who(self.taker))]


class Shore(Struct, frozen=True):
    turn: PlayerId


class Tide(Contest, frozen=True, kw_only=True):
    hands: dict[PlayerId, tuple[int, ...]]
    turn: PlayerId
    led: int | None = None

    @classmethod
    def begin(cls, start: StartTide) -> Self:
        players = start.players
        hands = dict.fromkeys(players, SHELLS)
        return cls(players=players, scores=dict.fromkeys(players, 0), hands=hands, turn=players[0])

    @property
    def title(self) -> Value:
        return NAME

    @property
    def progress(self) -> Phrase:
        return say("round {round}", round=self.round)

    def offers(self, purse: Purse) -> Iterator[Offer]:
        yield Offer(Lay(self.turn, 1), {"shell": Pick(self.hands[self.turn])}, due=True)

    def play(self, entry: Play, purse: Purse) -> Self:
        if not isinstance(entry, Lay):
            raise misplaced(entry)
        player, shell = entry.player, entry.shell
        if player != self.turn or shell not in self.hands[player]:
            raise refuse("{who} cannot lay that now.", who=Who(player))
        other = next(rival for rival in self.players if rival != player)
        hand = tuple(held for held in self.hands[player] if held != shell)
        tide = replace(self, hands={**self.hands, player: hand})
        if self.led is None:
            return replace(tide, led=shell, turn=other)
        taker = other if self.led < shell else player
        changes = {duellist: int(duellist == taker) for duellist in self.players}
        tide = replace(tide, led=None, turn=taker)
        tide = tide.scoring(Wave(round=self.round, changes=changes, taker=taker))
        return tide.finish() if tide.scores[taker] >= 2 or not hand else tide

    def public(self) -> Shore:
        return Shore(self.turn)

    def own(self, player: PlayerId) -> tuple[int, ...]:
        return self.hands[player]

    def brief(self) -> list[Phrase]:
        return [say("The lower shell takes the round.")]


GAME = Game(
    key="low-tide",
    name=NAME,
    contest=Tide,
    start=StartTide,
    plays=(Lay,),
    seats=range(2, 3),
    roles=("death_match", "final", "alone"),
)

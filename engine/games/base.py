"""The protocol that every game fulfils. The show, the log and the review know only this."""

from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Annotated, Any, ClassVar, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from .. import limits
from ..entry import Entry, Player
from ..fields import Number
from ..words import Phrase, PlayerId, Refusal, Value, Who, everyone, refuse, say

Scores: TypeAlias = dict[PlayerId, int]
#: Players in order, with those who are level in one group: a tie is never broken for them.
Tiers: TypeAlias = tuple[tuple[PlayerId, ...], ...]
Purse: TypeAlias = Callable[[PlayerId], int]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's house rules. Each field's name is its key in `--rule` and scoresheets."""


class Start(Entry, frozen=True):
    """Begins a match, and with it an episode."""

    game: ClassVar[str]
    decisive = True

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        raise NotImplementedError


class Play(Entry, frozen=True):
    """An entry that the match in progress judges."""


class Wager(Play, frozen=True):
    """A number that a player names, which the match limits. None takes it back."""

    player: Player
    amount: Annotated[int | None, Number(say("amount"), -limits.AMOUNT, optional=True)]

    #: The review tries other values of it, in search of turning points.
    pivotal: ClassVar[bool] = False


class TurnOver(Play, frozen=True, tag="turn_over"):
    title = say("One secret turned over")
    decisive = True


class Settle(Play, frozen=True, tag="settle"):
    title = say("Settled")
    decisive = True


class Payment(Struct, frozen=True):
    """Garnets from the bank to a player, or the other way when negative."""

    player: PlayerId
    amount: int
    reason: Phrase
    #: A prize, as against a price or its refund.
    is_award: bool = True


class Move(Struct, frozen=True):
    """One player's part in a settled step."""

    player: PlayerId
    played: Value
    change: int
    source: Phrase
    wager: int | None = None


class Step(Struct, frozen=True, kw_only=True):
    """A settled dig or round."""

    round: int
    changes: Scores

    @property
    def label(self) -> Phrase:
        return say("Round {round}", round=self.round)

    def moves(self) -> list[Move]:
        raise NotImplementedError

    def explain(self) -> list[Phrase]:
        """The settlement with its arithmetic."""
        raise NotImplementedError

    def summary(self) -> list[Phrase]:
        """As much of the explanation as a room can read."""
        return self.explain()

    def secrets(self) -> list[Phrase]:
        """What the room did not know at the time."""
        return []


class Match(Struct, frozen=True, gc=False, kw_only=True):
    """The immutable state of one match. Each change returns a new one, or raises a Refusal."""

    game: ClassVar[str]
    score_name: ClassVar[Phrase] = say("Points")
    #: All who have not won face elimination, and no winner has a spare token or a black garnet.
    losers_are_out: ClassVar[bool] = False

    players: tuple[PlayerId, ...]
    scores: Scores
    rules: Rules = Rules()
    steps: tuple[Step, ...] = ()
    #: The scores after each step, which differ from the sum of changes after a ruling.
    totals: tuple[Scores, ...] = ()
    payments: tuple[Payment, ...] = ()
    withdrawn: frozenset[PlayerId] = frozenset()
    finished: bool = False
    #: How many steps had been settled when a ruling first touched the match.
    ruled_at: int | None = None

    # What a game supplies.

    @property
    def title(self) -> Value:
        raise NotImplementedError

    @property
    def round(self) -> int:
        raise NotImplementedError

    @property
    def progress(self) -> Phrase:
        """Where the match stands. It is public, and differs for each dig or round."""
        raise NotImplementedError

    @property
    def waiting(self) -> Phrase | None:
        """What is missing before the step in progress can be settled."""
        raise NotImplementedError

    def play(self, entry: Play, purse: Purse) -> Self:
        raise NotImplementedError

    def preview(self) -> Step:
        """The step that settling would make, once nothing is waited for."""
        raise NotImplementedError

    def limit(self, kind: type[Wager]) -> Number:
        raise NotImplementedError

    def board(self) -> Any:
        """What the room may see, built field by field."""
        raise NotImplementedError

    def brief(self) -> list[Phrase]:
        """The rules in a few lines, for the stage."""
        raise NotImplementedError

    # What a game may change.

    @property
    def low_wins(self) -> bool:
        return False

    @property
    def opening_score(self) -> int:
        return 0

    @property
    def winners(self) -> Tiers:
        return self.ranking()[:1] if self.finished else ()

    @property
    def candidates(self) -> Tiers:
        """Worst first."""
        return self.ranking()[-1:] if self.finished else ()

    def ranking(self) -> Tiers:
        sign = 1 if self.low_wins else -1
        return tiers(self.present, _signed(self.scores, sign))

    def rankings(self) -> list[Tiers]:
        """The order after each step."""
        sign = 1 if self.low_wins else -1
        return [tiers(self.players, _signed(totals, sign)) for totals in self.totals]

    def complete(self, entry: Play) -> Play:
        """Write into a new entry what the desk took for granted, so no correction can shift it."""
        return entry

    def next_for(self, kind: type[Entry]) -> PlayerId | None:
        """Whose entry of this kind is due, for a key that names no player."""
        raise refuse("{what}: choose a player", what=kind.title)

    def remarks(self) -> list[Phrase]:
        """Why an award that might be expected was not made."""
        return []

    def chances(self) -> list[Phrase]:
        """The odds as things stand, from what the room knows."""
        return []

    def caution(self, entry: Play) -> Phrase | None:
        """A warning about the entry that has just led to this state."""
        return None

    def private(self, player: PlayerId) -> Any:
        """What this player alone may see."""
        return None

    def admit(self, entry: Play) -> None:
        """Refuse what a player's own phone may not send at this moment."""
        raise refuse("Only the dealer can enter that.")

    def withdraw(self, player: PlayerId) -> Self:
        return replace(self._ruled(), withdrawn=self.withdrawn | {player})

    def adjust(self, player: PlayerId, points: int) -> Self:
        self.require_present(player)
        return replace(self._ruled(), scores={**self.scores, player: self.scores[player] + points})

    def finish(self) -> Self:
        return replace(self, finished=True)

    # What every game shares.

    @property
    def present(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.players if player not in self.withdrawn)

    @property
    def awards(self) -> tuple[Payment, ...]:
        return tuple(payment for payment in self.payments if payment.is_award)

    def require_present(self, player: PlayerId) -> None:
        if player not in self.scores or player in self.withdrawn:
            raise refuse("{who} is not playing in this match.", who=Who(player))

    def require_ready(self) -> None:
        if waiting := self.waiting:
            raise Refusal(waiting)

    def check_wager(self, wager: Wager) -> None:
        try:
            if wager.amount is not None:
                self.limit(type(wager)).check(wager.amount)
        except Refusal as refusal:
            raise Refusal(*refusal.reasons, about=wager.player) from None

    def end_early(self) -> Self:
        return self._ruled().finish()

    def paying(self, *payments: Payment) -> Self:
        return replace(self, payments=(*self.payments, *(p for p in payments if p.amount)))

    def scoring(self, step: Step) -> Self:
        scores = {p: score + step.changes.get(p, 0) for p, score in self.scores.items()}
        return replace(
            self, scores=scores, steps=(*self.steps, step), totals=(*self.totals, scores)
        )

    def garnets(self) -> Scores:
        """What the match itself has paid or cost each player."""
        net = dict.fromkeys(self.players, 0)
        for payment in self.payments:
            net[payment.player] += payment.amount
        return net

    def _ruled(self) -> Self:
        return self if self.ruled_at is not None else replace(self, ruled_at=len(self.steps))


class Game(Struct, frozen=True):
    """A game's registration."""

    name: Phrase
    start: type[Start]
    begin: Callable[[Any], Match]
    plays: tuple[type[Play], ...]
    seats: range
    rules: type[Rules] = Rules
    presets: Mapping[str, Mapping[str, Any]] = {}

    @property
    def key(self) -> str:
        return self.start.game

    def wrong_count(self, count: int) -> Refusal:
        return refuse(
            "{game} takes {low} to {high} players, not {count}.",
            game=self.name,
            low=self.seats[0],
            high=self.seats[-1],
            count=count,
        )


def tiers(players: Iterable[PlayerId], key: Callable[[PlayerId], Any]) -> Tiers:
    return tuple(tuple(level) for _, level in groupby(sorted(players, key=key), key))


def _signed(scores: Scores, sign: int) -> Callable[[PlayerId], int]:
    return lambda player: sign * scores[player]


def flat(groups: Tiers) -> tuple[PlayerId, ...]:
    return tuple(player for group in groups for player in group)


def ranks(groups: Tiers) -> Scores:
    """Places, shared in a tie: 1, 2, 2, 4."""
    places: Scores = {}
    for group in groups:
        places |= dict.fromkeys(group, len(places) + 1)
    return places


def noting(slips: Mapping[PlayerId, Any], player: PlayerId, value: Any) -> dict[PlayerId, Any]:
    """The slips with this player's replaced, or taken out if the value is None."""
    noted = {**slips, player: value}
    if value is None:
        del noted[player]
    return noted


def require_apart(winners: tuple[PlayerId, ...], candidates: tuple[PlayerId, ...]) -> None:
    if both := [player for player in winners if player in candidates]:
        raise refuse("{who} cannot be both winner and candidate.", who=everyone(both))


def misplaced(entry: Entry) -> Refusal:
    return refuse("This game has no such entry: {entry}.", entry=entry.title)

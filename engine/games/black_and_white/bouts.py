"""What both Black and White games share: two secret numbers a round, of which the higher scores."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ...base.words import Phrase, PlayerId, Value, Who, say
from ..contest.duelling import DuelContest, StartDuel, moved_already, round_by_round
from ..contest.ranking import Scores
from ..contest.rounds import SealedRounds
from ..contest.steps import Breakdown, Move, Step

Colour = Literal["black", "white"]
COLOURS: dict[Colour, Phrase] = {"black": say("black"), "white": say("white")}
CALLS: dict[Colour, Phrase] = {"black": say("Black."), "white": say("White.")}
#: The rounds before any tie-break.
ROUNDS = 9


class Bout(Step, frozen=True, kw_only=True):
    #: Each duellist's tile or bid, the leader's first. The room never learns them.
    numbers: Scores
    colours: dict[PlayerId, Colour]
    winner: PlayerId | None
    #: What the room was told of each duellist, and what it was not.
    told: dict[PlayerId, Value]
    left: dict[PlayerId, Value]

    @property
    def verdict(self) -> Phrase:
        if self.winner is None:
            return say("Round {round} is a draw.", round=self.round)
        return say("{who} wins round {round}.", who=Who(self.winner), round=self.round)

    def moves(self) -> list[Move]:
        return [
            Move(player, number, self.changes[player], say("Rounds won"), wager=number)
            for player, number in self.numbers.items()
        ]

    def explain(self) -> list[Phrase]:
        shown = [say("{label}: {value}.", label=Who(p), value=it) for p, it in self.told.items()]
        if self.winner is None:
            return [*shown, say("The numbers are equal, so nobody scores and the lead stays.")]
        return [*shown, say("{who} has the higher number, and scores 1.", who=Who(self.winner))]

    def secrets(self) -> list[Phrase]:
        return [say("Left to {who}: {what}.", who=Who(p), what=it) for p, it in self.left.items()]


class SeenBout(Struct, frozen=True):
    """A round as the room knows it."""

    round: int
    colours: dict[PlayerId, Colour]
    judged: bool = False
    winner: PlayerId | None = None


class Track(Struct, frozen=True):
    """The nine rounds, or those of a tie-break, as the room knows them."""

    players: tuple[PlayerId, ...]
    bouts: list[SeenBout]
    #: The one that is on the table. After a verdict it stays there until the next move.
    latest: SeenBout


class Bouts(DuelContest, SealedRounds, frozen=True, kw_only=True):
    #: How many more rounds are played each time that the score is level.
    tie_break: ClassVar[int]

    steps: tuple[Bout, ...] = ()
    leader: PlayerId
    #: This round's numbers.
    laid: Scores = field(default_factory=dict)

    @classmethod
    def begin(cls, start: StartDuel) -> Self:
        return cls(players=start.seated, scores=dict.fromkeys(start.seated, 0), leader=start.leader)

    # What each of the two games supplies

    @staticmethod
    @abstractmethod
    def colour(number: int) -> Colour: ...

    @abstractmethod
    def require_held(self, player: PlayerId, number: int) -> None:
        """The refusal names no number, since the desk may be overlooked."""

    def signals(self, player: PlayerId) -> Iterator[Phrase]:
        """What the room is told of the number that this player has just laid."""
        yield CALLS[self.colour(self.laid[player])]

    def told(self, player: PlayerId) -> Value:
        """The same, in a few words."""
        return COLOURS[self.colour(self.laid[player])]

    @abstractmethod
    def remaining(self, player: PlayerId) -> Value:
        """What they have left, in words."""

    @abstractmethod
    def afresh(self) -> Phrase:
        """What the duellists take into a tie-break."""

    # Where it stands

    def stretch_of(self, round: int) -> range:
        """The nine rounds, or the tie-break, that this round belongs to."""
        if round <= ROUNDS:
            return range(1, ROUNDS + 1)
        first = round - (round - ROUNDS - 1) % self.tie_break
        return range(first, first + self.tie_break)

    @property
    def stretch(self) -> range:
        return self.stretch_of(self.round)

    def spent(self, player: PlayerId) -> list[int]:
        """Their numbers in this stretch, this round's included."""
        rounds = [*(bout.numbers for bout in self.steps[self.stretch.start - 1 :]), self.laid]
        return [numbers[player] for numbers in rounds if player in numbers]

    @property
    def order(self) -> tuple[PlayerId, PlayerId]:
        return self.leader, self.rival(self.leader)

    @property
    def turn(self) -> PlayerId | None:
        return None if self.finished else next((p for p in self.order if p not in self.laid), None)

    @property
    def decided(self) -> bool:
        one, other = self.scores.values()
        return self.finished or abs(one - other) > self.stretch[-1] - len(self.steps)

    @property
    def score_name(self) -> Phrase:
        return say("Rounds won")

    @property
    def progress(self) -> Phrase:
        return say("round {round} of {rounds}", round=self.round, rounds=self.stretch[-1])

    @property
    def waiting(self) -> Phrase | None:
        return say("Waiting for {who}.", who=Who(self.turn)) if self.turn else None

    # Play

    def laying(self, player: PlayerId, number: int) -> Self:
        """Either may come first here, so that a corrected round can hand the lead to the other."""
        self.require_present(player)
        if player in self.laid:
            raise moved_already(player)
        self.require_held(player, number)
        return replace(self, laid={**self.laid, player: number})

    def preview(self) -> Bout:
        numbers = {player: self.laid[player] for player in self.order}
        winner = max(numbers, key=numbers.__getitem__) if len({*numbers.values()}) > 1 else None
        return Bout(
            round=self.round,
            changes={player: int(player == winner) for player in self.players},
            numbers=numbers,
            colours={player: self.colour(number) for player, number in numbers.items()},
            winner=winner,
            told={player: self.told(player) for player in numbers},
            left={player: self.remaining(player) for player in numbers},
        )

    def settled(self) -> Self:
        bout = self.preview()
        after = replace(self.scoring(bout), laid={}, leader=bout.winner or self.leader)
        return after.finish() if bout.round == self.stretch[-1] and not after.level else after

    def finish(self) -> Self:
        return replace(self, finished=True, laid={})

    # What the room knows

    @property
    def lingers(self) -> bool:
        return bool(self.steps) and not self.laid

    def news(self) -> Iterator[Phrase]:
        if self.laid:
            yield from self.signals(next(reversed(self.laid)))
        elif self.steps:
            yield self.steps[-1].verdict
            yield self.score_call
            if self.round == self.stretch.start and not self.finished:
                yield self.afresh()

    def track(self) -> Track:
        seen = {b.round: SeenBout(b.round, b.colours, True, b.winner) for b in self.steps}
        if self.laid or not seen:
            colours = {player: self.colour(number) for player, number in self.laid.items()}
            seen[len(seen) + 1] = SeenBout(len(seen) + 1, colours)
        latest = seen[max(seen)]
        bouts = [seen.get(round, SeenBout(round, {})) for round in self.stretch_of(latest.round)]
        return Track(self.players, bouts, latest)


def numbers_played(title: Phrase, axis: Phrase, duel: Bouts) -> Breakdown:
    return round_by_round(title, axis, duel, (bout.numbers for bout in duel.steps))

"""What both Black and White games share: two secret numbers a round, of which the higher scores."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ...base.charts import Chart
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, say
from ..contest.boards import Board, Own
from ..contest.duelling import DuelContest, StartDuel, round_by_round
from ..contest.entries import Answer
from ..contest.offers import Asks, Purse
from ..contest.questions import Question
from ..contest.ranking import Scores
from ..contest.rounds import SealedRounds
from ..contest.steps import Move, Step
from ..contest.teaching import Blank, Figure, Slide, numbered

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
    #: What the room was told of each duellist; and what each has left, which is secret.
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


class BoutBoard(Board, frozen=True, kw_only=True):
    # Hidden standings are a main match's. A duel's score is always called aloud.
    seen_without_scores = ("players", "bouts", "latest", "left")

    players: tuple[PlayerId, ...]
    #: The nine rounds, or those of a tie-break.
    bouts: list[SeenBout]
    #: The round on the table. After a verdict it stays there until the next move.
    latest: SeenBout
    #: What the room knows of each duellist's hand: tiles by their colour, or lamps.
    left: dict[PlayerId, dict[str, int]]


class Bouts(DuelContest, SealedRounds, frozen=True, kw_only=True):
    name: ClassVar[Phrase]
    #: How many more rounds are played each time that the score is level.
    tie_break: ClassVar[int]
    #: The entry of a move.
    move: ClassVar[Answer]
    #: What the room is told when {who} is to move, and when a tie-break begins.
    turn_call: ClassVar[Phrase]
    tie_break_call: ClassVar[Phrase]
    #: What a phone calls the tiles or points that its duellist has left.
    hand_name: ClassVar[Phrase]

    score_name: Phrase = say("Rounds won")
    steps: tuple[Bout, ...] = ()
    leader: PlayerId

    @classmethod
    def begin(cls, start: StartDuel) -> Self:
        scores = dict.fromkeys(start.seated, 0)
        return cls(title=cls.name, players=start.seated, scores=scores, leader=start.leader)

    # What each of the two games supplies

    @staticmethod
    @abstractmethod
    def colour(number: int) -> Colour: ...

    @abstractmethod
    def playable(self, player: PlayerId, purse: Purse) -> Asks: ...

    @abstractmethod
    def not_held(self, move: Any) -> Refusal:
        """The refusal names no number, since somebody may be looking at the dealer's screen."""

    @abstractmethod
    def seen_hand(self, player: PlayerId) -> dict[str, int]: ...

    def signals(self, player: PlayerId) -> Iterator[Phrase]:
        """What the room is told of the number that this player has just laid."""
        yield CALLS[self.colour(self.laid[player])]

    def told(self, player: PlayerId) -> Value:
        """The same, in a few words."""
        return COLOURS[self.colour(self.laid[player])]

    @abstractmethod
    def remaining(self, player: PlayerId) -> Value:
        """What they have left, in words."""

    # Where it stands

    @property
    def laid(self) -> Scores:
        """This round's numbers."""
        return self.said(type(self.move))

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
    def progress(self) -> Phrase:
        return say("round {round} of {rounds}", round=self.round, rounds=self.stretch[-1])

    # Play

    def questions(self) -> Iterator[Question]:
        yield self.ask(self.move, self.order, self.playable, refusal=self.not_held)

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
        after = replace(self.scoring(bout), answers={}, leader=bout.winner or self.leader)
        return after.finish() if bout.round == self.stretch[-1] and not after.level else after

    # What the room knows

    def news(self) -> Iterator[Phrase]:
        if self.laid:
            yield from self.signals(next(reversed(self.laid)))
        elif self.steps:
            yield self.steps[-1].verdict
            yield self.score_call
            if self.round == self.stretch.start and not self.finished:
                yield self.tie_break_call

    def prompt(self) -> Iterator[Phrase]:
        if self.turn:
            yield say(self.turn_call.template, who=Who(self.turn))

    def own(self, player: PlayerId) -> Own:
        if player not in self.players:
            return Own()
        return replace(super().own(player), holdings={self.hand_name: self.remaining(player)})

    def public(self) -> BoutBoard:
        seen = {b.round: SeenBout(b.round, b.colours, True, b.winner) for b in self.steps}
        if self.laid or not seen:
            colours = {player: self.colour(number) for player, number in self.laid.items()}
            seen[len(seen) + 1] = SeenBout(len(seen) + 1, colours)
        latest = seen[max(seen)]
        bouts = [seen.get(round, SeenBout(round, {})) for round in self.stretch_of(latest.round)]
        return BoutBoard(
            shows_last_step=latest.judged,
            players=self.players,
            bouts=bouts,
            latest=latest,
            left={player: self.seen_hand(player) for player in self.players},
        )

    # The briefing and the kit

    def face(self, number: int, label: str = "") -> Figure:
        return Figure(f"{self.colour(number)}-tile", label, mark=number)

    def blank_sheet(self, how: Phrase) -> Blank:
        columns: list[Value] = [say("round"), say("leads"), *map(Who, self.players)]
        note = say("{what} The rows after round {last} are for a tie-break.", what=how, last=ROUNDS)
        return Blank(columns, numbered(ROUNDS + self.tie_break), note)


def example(led: int, followed: int, like: Bouts) -> Slide:
    """The first round of a new duel of the same game, with these two numbers."""
    duel = like.begin(StartDuel("A", "B"))
    for player, number in ("A", led), ("B", followed):
        move = replace(duel.move, player=player, **{duel.move.says: number})
        duel = duel.take(move, lambda player: 0)
    bout = duel.preview()
    figures = [duel.face(number, player) for player, number in bout.numbers.items()]
    return Slide.example([*bout.explain(), say("The room never learns the numbers.")], figures)


def numbers_played(subject: Phrase, duel: Bouts) -> Chart:
    return round_by_round(subject, duel, (bout.numbers for bout in duel.steps))

"""A contest: one playing of a game, in whatever role."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ...base.entry import Topic
from ...base.fields import Field
from ...base.words import Phrase, PlayerId, Value, Who, everyone, refuse, say
from .boards import Board, Own
from .entries import Play, Rules
from .offers import Offer, Purse
from .ranking import Scores, Tiers, excluding, flat, tiers
from .steps import Payment, Step


class Outcome(Struct, frozen=True):
    """Who has won and who is at risk. A game may know winners before it is over."""

    #: Earliest first.
    winners: Tiers = ()
    #: Worst first, before any choice by the dealer.
    candidates: Tiers = ()
    #: Every candidate faces elimination, and no winner has a spare token or a black garnet.
    knockout: bool = False
    #: Why an award that might be expected was not made.
    remarks: tuple[Phrase, ...] = ()

    @classmethod
    def by_rank(cls, contest: "Contest") -> Self:
        """The usual outcome: the first win, and the last, guests aside, are at risk."""
        ranking = contest.ranking() if contest.finished else ()
        at_stake = excluding(ranking, contest.guests)
        return cls(ranking[:1], candidates=at_stake[-1:] if flat(at_stake)[1:] else ())


class Team(Struct, frozen=True):
    """A team as it stands."""

    number: int
    members: tuple[PlayerId, ...]
    #: None where a sum of scores means nothing.
    total: int | None
    #: The team's best players, and those of them who would be paid if the match ended now.
    top: tuple[PlayerId, ...] = ()
    paid: tuple[PlayerId, ...] = ()

    def describe(self) -> Phrase:
        return say("Team {team}: {who}", team=self.number, who=everyone(self.members))


def teams_without_totals(teams: Tiers, withdrawn: frozenset[PlayerId]) -> tuple[Team, ...]:
    """A team keeps its number when another has lost all its players."""
    left = (flat(excluding((team,), withdrawn)) for team in teams)
    return tuple(Team(number, it, total=None) for number, it in enumerate(left, 1) if it)


class Contest(Struct, frozen=True, gc=False, kw_only=True):
    """An immutable state. Each change returns a new one, or raises a Refusal."""

    #: What the game is called.
    title: Value
    players: tuple[PlayerId, ...]
    scores: Scores
    score_name: Phrase = say("Points")
    low_wins: bool = False
    #: If not, tables have no column for the scores until something is scored.
    shows_scores: bool = True
    rules: Rules = Rules()
    steps: tuple[Step, ...] = ()
    payments: tuple[Payment, ...] = ()
    #: The part of each score that is due to rulings.
    ruled: Scores = field(default_factory=dict)
    withdrawn: frozenset[PlayerId] = frozenset()
    #: Guests can win a main match, but are never its candidates.
    guests: frozenset[PlayerId] = frozenset()
    #: A choice made in play, such as a round's centre. A correction asks before changing it.
    decision: Phrase | None = None
    finished: bool = False
    #: This is the room's copy of a contest whose scores it learns only at the end.
    veiled: bool = False

    # What a game supplies

    @classmethod
    @abstractmethod
    def begin(cls, start: Any) -> Self:
        """The state that the game's own Start entry opens."""

    @property
    @abstractmethod
    def progress(self) -> Phrase:
        """Where play stands. This is public, and differs for each moment."""

    @abstractmethod
    def offers(self, purse: Purse) -> Iterator[Offer]:
        """What may be entered now. `play` accepts all of it."""

    @abstractmethod
    def play(self, entry: Play, purse: Purse) -> Self:
        """The state after this entry. Stored entries are replayed through it, offered or not."""

    @abstractmethod
    def public(self) -> Board:
        """What the room may see, built field by field."""

    # What a game may change

    def own(self, player: PlayerId) -> Own:
        """What this player alone may see. In a duel, onlookers are asked too."""
        return Own()

    @property
    def moment(self) -> int:
        """Differs for each dig or round. What was typed for one is not taken in another."""
        return len(self.steps)

    @property
    def round(self) -> int:
        return len(self.steps) + (not self.finished)

    @property
    def has_turns(self) -> bool:
        """Whether phones now answer in turn. The offers then come in that order."""
        return False

    @property
    def has_visitors(self) -> bool:
        """Whether players come up to the desk during play, and so can see its screen."""
        return False

    @property
    def has_prospects(self) -> bool:
        """If not, to say who would win if it ended now would give a secret away."""
        return True

    @property
    def outcome(self) -> Outcome:
        return Outcome.by_rank(self)

    def ranking(self) -> Tiers:
        sign = 1 if self.low_wins else -1
        return tiers(self.present, lambda player: sign * self.scores[player])

    def team_standings(self) -> tuple[Team, ...]:
        return ()

    def complete(self, entry: Play) -> Play:
        """Fill in the fields that the desk left open, so that no correction can change them."""
        return entry

    def confirmation(self, entry: Play) -> Phrase | None:
        """What to ask before this entry is recorded, if it may well be a mistake."""
        return None

    def describe(self, entry: Play) -> "tuple[Phrase, Value | None]":
        """An entry that is made in this state, in plain words; and its secret."""
        return entry.describe(), entry.secret()

    def field_of(self, topic: Topic, seat: PlayerId | None = None) -> Field | None:
        """What an answer on this topic holds, where its kind of entry does not declare that."""
        return None

    def holding(self, purse: Purse) -> Self:
        """The state once the purses are these. It is asked after the start, and each gift."""
        return self

    def as_seen(self, purse: Purse, is_secret: Callable[[Payment], bool]) -> Self:
        """The room's copy, given the purses as the room knows them."""
        return self

    def withdraw(self, player: PlayerId) -> Self:
        left = replace(self, withdrawn=self.withdrawn | {player})
        return left.finish() if len(left.present) <= 1 else left

    def admit(self, player: PlayerId, team: int | None) -> Self:
        """The state with a late arrival, who has no score yet."""
        raise refuse("Nobody can join {game} once it has begun.", game=self.title)

    def adjust(self, player: PlayerId, points: int) -> Self:
        self.require_present(player)
        return replace(
            self,
            scores={**self.scores, player: self.scores[player] + points},
            ruled={**self.ruled, player: self.ruled.get(player, 0) + points},
            shows_scores=self.shows_scores or points != 0,
        )

    def finish(self) -> Self:
        return replace(self, finished=True)

    # What every game shares

    @property
    def present(self) -> tuple[PlayerId, ...]:
        if not self.withdrawn:
            return self.players
        return tuple(player for player in self.players if player not in self.withdrawn)

    def require_present(self, player: PlayerId) -> None:
        if player not in self.scores or player in self.withdrawn:
            raise refuse("{who} is not playing in this match.", who=Who(player))

    def paying(self, *payments: Payment) -> Self:
        return replace(self, payments=(*self.payments, *(p for p in payments if p.amount)))

    def scoring(self, step: Step) -> Self:
        scores = {p: score + step.changes.get(p, 0) for p, score in self.scores.items()}
        return replace(self, scores=scores, steps=(*self.steps, step), shows_scores=True)

"""A contest: one playing of a game, in whatever role."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Self, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from ...base.entry import player_of
from ...base.words import Phrase, PlayerId, Value, Who, everyone, refuse, say
from .entries import Play, Rules
from .offers import Offer
from .ranking import Scores, Tiers, excluding, flat, tiers
from .steps import Account, Payment, Step

#: How many garnets a player holds.
Purse: TypeAlias = Callable[[PlayerId], int]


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


class Team(Struct, frozen=True):
    """A team as it stands."""

    number: int
    members: tuple[PlayerId, ...]
    #: None where a sum of scores means nothing.
    total: int | None
    #: Its best player, or all who are level for that; and those of them whom it would pay.
    top: tuple[PlayerId, ...] = ()
    paid: tuple[PlayerId, ...] = ()

    def describe(self) -> Phrase:
        return say("Team {team}: {who}", team=self.number, who=everyone(self.members))


class Contest(Struct, frozen=True, gc=False, kw_only=True):
    """An immutable state. Each change returns a new one, or raises a Refusal."""

    players: tuple[PlayerId, ...]
    scores: Scores
    rules: Rules = Rules()
    steps: tuple[Step, ...] = ()
    payments: tuple[Payment, ...] = ()
    #: The part of each score that is due to rulings.
    ruled: Scores = field(default_factory=dict)
    withdrawn: frozenset[PlayerId] = frozenset()
    #: They can win a main match, and are passed over as its candidates.
    guests: frozenset[PlayerId] = frozenset()
    finished: bool = False

    # What a game supplies

    @classmethod
    @abstractmethod
    def begin(cls, start: Any) -> Self:
        """The state that the game's own Start entry opens."""

    @property
    @abstractmethod
    def title(self) -> Value:
        """What the game is called."""

    @property
    @abstractmethod
    def progress(self) -> Phrase:
        """Where it stands. This is public, and differs for each moment."""

    @abstractmethod
    def offers(self, purse: Purse) -> Iterator[Offer]:
        """What may be entered now. `play` accepts all of it."""

    @abstractmethod
    def play(self, entry: Play, purse: Purse) -> Self:
        """The state after this entry. Stored entries are replayed through it, offered or not."""

    @abstractmethod
    def public(self) -> object:
        """What the room may see, built field by field."""

    @abstractmethod
    def own(self, player: PlayerId) -> object:
        """What this player alone may see, or None. In a duel, onlookers are asked too."""

    # What a game may change

    @property
    def score_name(self) -> Phrase:
        return say("Points")

    @property
    def moment(self) -> int:
        """Differs for each dig or round. What was typed for one is not taken in another."""
        return len(self.steps)

    @property
    def low_wins(self) -> bool:
        return False

    @property
    def round(self) -> int:
        return len(self.steps) + (not self.finished)

    @property
    def playing(self) -> tuple[PlayerId, ...]:
        """Those still at the table."""
        return self.present

    @property
    def outcome(self) -> Outcome:
        return self.top_and_bottom()

    @property
    def shows_scores(self) -> bool:
        """If not, its tables have no column for them."""
        return True

    @property
    def bars_arrivals(self) -> Phrase | None:
        """Why nobody can join it just now."""
        return say("Nobody can join {game} once it has begun.", game=self.title)

    @property
    def face_up(self) -> tuple[PlayerId | None, ...]:
        """Whose secrets the room has seen in the open round."""
        return ()

    @property
    def lingers(self) -> bool:
        """Whether the room still looks at the last step, until the next is under way."""
        return False

    @property
    def choice(self) -> Phrase | None:
        """Whom play has singled out, if a correction must not change that unasked."""
        return None

    def public_without_scores(self) -> object:
        """What the room may see while the standings are hidden."""
        return self.public()

    def has_shown(self, entry: Play, then: "Contest") -> bool:
        """Whether the room has by now seen an entry that turns over, made in the state `then`."""
        return len(self.steps) > len(then.steps) or player_of(entry) in self.face_up

    def ranking(self) -> Tiers:
        sign = 1 if self.low_wins else -1
        return tiers(self.present, lambda player: sign * self.scores[player])

    def team_standings(self) -> tuple[Team, ...]:
        return ()

    def accounts(self, private: bool) -> list[Account]:
        """What its steps do not tell. Without `private`, only what the room has seen."""
        return []

    def recipe(self) -> dict[str, Any]:
        """What a host may want again of its start: its `name`, the number of its `teams`, more."""
        return {}

    def complete(self, entry: Play) -> Play:
        """Write into a new entry what the desk took for granted, so no correction can shift it."""
        return entry

    def chances(self) -> list[Phrase]:
        """The odds as things stand, from what the room knows."""
        return []

    def confirmation(self, entry: Play) -> Phrase | None:
        """What to ask before this entry is recorded, if it may well be a slip."""
        return None

    def caution(self, entry: Play) -> Phrase | None:
        """A warning about the entry that has just led to this state."""
        return None

    def withdraw(self, player: PlayerId) -> Self:
        left = replace(self, withdrawn=self.withdrawn | {player})
        return left.finish() if len(left.playing) <= 1 else left

    def admit(self, player: PlayerId, team: int | None) -> Self:
        """With a late arrival, who has no score yet."""
        return replace(self, players=(*self.players, player), scores={**self.scores, player: 0})

    def adjust(self, player: PlayerId, points: int) -> Self:
        self.require_present(player)
        scores = {**self.scores, player: self.scores[player] + points}
        ruled = {**self.ruled, player: self.ruled.get(player, 0) + points}
        return replace(self, scores=scores, ruled=ruled)

    def finish(self) -> Self:
        return replace(self, finished=True)

    # What every game shares

    @property
    def present(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.players if player not in self.withdrawn)

    def top_and_bottom(self) -> Outcome:
        """The usual outcome: the first win, and the last who are no guests are at risk."""
        ranking = self.ranking() if self.finished else ()
        at_stake = excluding(ranking, self.guests)
        return Outcome(ranking[:1], candidates=at_stake[-1:] if flat(at_stake)[1:] else ())

    def require_present(self, player: PlayerId) -> None:
        if player not in self.scores or player in self.withdrawn:
            raise refuse("{who} is not playing in this match.", who=Who(player))

    def paying(self, *payments: Payment) -> Self:
        return replace(self, payments=(*self.payments, *(p for p in payments if p.amount)))

    def scoring(self, step: Step) -> Self:
        scores = {p: score + step.changes.get(p, 0) for p, score in self.scores.items()}
        return replace(self, scores=scores, steps=(*self.steps, step))

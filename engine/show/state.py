"""Everything that is true of a show at one point of its log."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from ..base.words import Phrase, PlayerId, Value, refuse, say
from ..games.contest.entries import Role
from ..games.contest.protocol import Contest
from .duel import ROLES, Duel, Final
from .entries import Terms
from .episode import Episode
from .ledger import Ledger
from .result import Result

_Seat = TypeVar("_Seat", bound=PlayerId | None)
Leaving = Literal["out", "withdrew", "guest"]


class CastChange(Struct, frozen=True):
    player: PlayerId
    change: Leaving | Literal["back"]
    #: The index of the episode that was open, or else of the next.
    at: int


class Show(Struct, frozen=True, gc=False):
    terms: Terms = Terms()
    #: The whole cast in the order they joined, which also fixes each player's colour.
    names: dict[PlayerId, str] = field(default_factory=dict)
    #: The order round the table, once the dealer has set one.
    seats: tuple[PlayerId, ...] = ()
    guests: frozenset[PlayerId] = frozenset()
    #: All who have left, guests too.
    out: frozenset[PlayerId] = frozenset()
    cast_changes: tuple[CastChange, ...] = ()
    ledger: Ledger = field(default_factory=Ledger)
    past: tuple[Episode, ...] = ()
    episode: Episode | None = None
    final: Final | None = None
    past_duels: tuple[Duel, ...] = ()
    #: From its start until the dealer confirms its winner.
    duel: Duel | None = None
    #: The terms award no black garnets only because those have been turned in.
    exchanged: bool = False

    @property
    def as_seen(self) -> "Show":
        """With the room's ledger, and its copy of each match, in place of the true ones."""
        return self.seen_with(self.ledger.public or self.ledger)

    def seen_with(self, ledger: Ledger) -> "Show":
        """As the room sees it, if it knows this ledger."""
        hiding = self.ledger if ledger is not self.ledger else Ledger()

        def seen(episode: Episode) -> Episode:
            match = episode.match.as_seen(ledger.held, hiding.is_secret)
            return episode if match is episode.match else replace(episode, match=match)

        episode = self.episode and seen(self.episode)
        return replace(self, ledger=ledger, past=tuple(map(seen, self.past)), episode=episode)

    @property
    def active(self) -> tuple[PlayerId, ...]:
        """Those who are in the show now, in the order of their seats."""
        return self.in_seats(player for player in self.names if player not in self.out)

    @property
    def contenders(self) -> tuple[PlayerId, ...]:
        """The active players who could become champion: all but the guests."""
        return tuple(player for player in self.active if player not in self.guests)

    @property
    def eliminated(self) -> frozenset[PlayerId]:
        """The players who have left, without the guests."""
        return self.out - self.guests

    def seat(self, player: PlayerId | None) -> int:
        """A key to sort by. The dealer, who is None, comes first, and anybody unseated last."""
        if player is None:
            return -1
        return self.seats.index(player) if player in self.seats else len(self.seats)

    def in_seats(self, players: Iterable[_Seat]) -> tuple[_Seat, ...]:
        return tuple(sorted(players, key=self.seat) if self.seats else players)

    @property
    def awards_black_garnets(self) -> bool:
        return self.terms.black_garnets

    @property
    def has_black_garnets(self) -> bool:
        return self.awards_black_garnets or any(self.ledger.held(p, "black") for p in self.names)

    @property
    def not_playing(self) -> tuple[PlayerId, ...]:
        """Those who could arrive late to the main match in play."""
        if self.contest is None or self.duel:
            return ()
        return tuple(player for player in self.active if player not in self.contest.players)

    @property
    def episodes(self) -> tuple[Episode, ...]:
        return (*self.past, self.episode) if self.episode else self.past

    @property
    def duels(self) -> tuple[Duel, ...]:
        return (*self.past_duels, self.duel) if self.duel else self.past_duels

    @property
    def is_only_duels(self) -> bool:
        """Whether nothing has been played but duels on their own."""
        return bool(self.duels) and not (self.episodes or self.final)

    @property
    def contest(self) -> Contest | None:
        """The contest in play."""
        contest = self.on_the_table
        return contest if contest and not contest.finished else None

    @property
    def pair(self) -> tuple[PlayerId, ...]:
        """The two who are duelling or about to, if they are known. An opponent leads first."""
        if self.duel:
            return self.duel.contest.players
        if self.episode:
            return self.episode.duellists[::-1] if self.episode.opponent else ()
        return self.active if len(self.active) == 2 else ()

    @property
    def duel_role(self) -> Role | None:
        """What a duel would be if it began now, or None if none can."""
        if self.duel or len(self.active) < 2:
            return None
        if self.episode:
            return "death_match" if self.episode.phase == "death_match" else None
        return "final" if self.in_final else "alone"

    @property
    def result(self) -> Result | None:
        """What the standings follow: the duel at the desk, or else the open episode's match."""
        holder = self.duel or self.episode
        return holder.result if holder else None

    @property
    def episode_number(self) -> int:
        """The open episode's number, or else the next one's."""
        return self.episode.number if self.episode else self.terms.first_episode + len(self.past)

    @property
    def in_final(self) -> bool:
        return self.final is not None and set(self.active) == set(self.final.players)

    @property
    def champion(self) -> PlayerId | None:
        last_one_in = self.episode is None and self.eliminated and len(self.contenders) == 1
        return self.contenders[0] if last_one_in else None

    @property
    def prize(self) -> str:
        """What the champion's garnets are worth."""
        garnets = self.ledger.held(self.champion) if self.champion else 0
        return self.worth(garnets)

    def worth(self, garnets: int) -> str:
        amount, unit = f"{garnets * self.terms.garnet_value:,}", self.terms.prize_unit
        return f"{amount} {unit}" if unit[-1:].isalpha() else f"{unit}{amount}"

    @property
    def moment(self) -> str:
        """Names the dig, round or question at hand, so that nothing typed for it outlives it."""
        if self.duel:
            return f"{len(self.past)}-duel{len(self.past_duels)}-{self.duel.contest.moment}"
        if self.episode is None:
            return f"{len(self.past)}-{len(self.final.verdicts) if self.final else 'open'}"
        return f"{len(self.past)}-{self.episode.phase}-{self.episode.match.moment}"

    @property
    def place(self) -> Phrase:
        """Where in the show the next entry falls."""
        if (contest := self.on_the_table) is None:
            return self.chapter
        over = say("over") if self.duel else say("after the match")
        return self.placed(contest.title, over if contest.finished else contest.progress)

    @property
    def chapter(self) -> Phrase:
        if self.episode:
            return say("Episode {number}", number=self.episode.number)
        if self.in_final or self.champion:
            return say("The final")
        if self.duel:
            return ROLES["alone"]
        return say("Before episode {number}", number=self.episode_number)

    def placed(self, game: Value, progress: Phrase) -> Phrase:
        return say(
            "{place} · {game} · {progress}", place=self.chapter, game=game, progress=progress
        )

    @property
    def on_the_table(self) -> Contest | None:
        """The duel at the desk, or else the open episode's match, even if it is over."""
        if self.duel:
            return self.duel.contest
        return self.episode.match if self.episode else None

    def require_episode(self) -> Episode:
        if self.episode is None:
            raise refuse("No episode is open.")
        return self.episode

    def require_contest(self) -> Contest:
        contest = self.duel.contest if self.duel else self.require_episode().match
        if contest.finished:
            raise refuse("The duel is over.") if self.duel else refuse("The match is over.")
        return contest

    def require_between_episodes(self) -> None:
        if self.episode is not None:
            raise refuse("Episode {number} is still open.", number=self.episode.number)
        if self.in_final:
            raise refuse("The final is being played.")

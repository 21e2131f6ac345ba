"""Everything that is true of a show at one point of its log."""

from msgspec import Struct, field

from ..games.base import Match
from ..words import Phrase, PlayerId, say
from .entries import Terms
from .episode import Duel, Episode
from .ledger import Ledger

WINS_TO_TAKE_THE_FINAL = 2


class Final(Struct, frozen=True):
    players: tuple[PlayerId, ...]
    games: tuple[Duel, ...] = ()

    def wins(self, player: PlayerId) -> int:
        return sum(game.winner == player for game in self.games)


class Show(Struct, frozen=True, gc=False):
    terms: Terms = Terms()
    #: The whole cast in the order they joined, which also fixes each player's colour.
    names: dict[PlayerId, str] = field(default_factory=dict)
    out: frozenset[PlayerId] = frozenset()
    ledger: Ledger = field(default_factory=Ledger)
    past: tuple[Episode, ...] = ()
    episode: Episode | None = None
    final: Final | None = None

    @property
    def active(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.names if player not in self.out)

    @property
    def episodes(self) -> tuple[Episode, ...]:
        return (*self.past, self.episode) if self.episode else self.past

    @property
    def matches(self) -> tuple[Match, ...]:
        return tuple(episode.match for episode in self.episodes)

    @property
    def match(self) -> Match | None:
        """The match being played."""
        return self.episode.match if self.episode and not self.episode.match.finished else None

    @property
    def episode_number(self) -> int:
        """The open episode's, or else the next one's."""
        return self.episode.number if self.episode else self.terms.first_episode + len(self.past)

    @property
    def in_final(self) -> bool:
        return self.final is not None and self.active == self.final.players

    @property
    def champion(self) -> PlayerId | None:
        last_one_in = self.episode is None and self.out and len(self.active) == 1
        return self.active[0] if last_one_in else None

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
        if self.episode is None:
            return f"{len(self.past)}-{len(self.final.games) if self.final else 'open'}"
        return f"{len(self.past)}-{self.episode.stage}-{len(self.episode.match.steps)}"

    @property
    def place(self) -> Phrase:
        """Where in the show the next entry falls."""
        if self.episode is None:
            if self.in_final or self.champion:
                return say("The final")
            return say("Before episode {number}", number=self.episode_number)
        match = self.episode.match
        return say(
            "Episode {number} · {game} · {progress}",
            number=self.episode.number,
            game=match.title,
            progress=say("after the match") if match.finished else match.progress,
        )

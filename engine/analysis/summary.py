"""What the library knows of a session without opening it."""

import hashlib
from collections.abc import Mapping
from typing import Any, Self

import msgspec
from msgspec import Struct

from ..base.fields import fold
from ..base.voice import LANGUAGES, Voice
from ..base.words import PlayerId, Value, say
from ..games import GAMES, game_of
from ..games.contest.protocol import Contest
from ..games.contest.ranking import winners_label
from ..show.state import Show


class Played(Struct, frozen=True):
    """Enough of a match or a duel to recognise it in another session."""

    game: str
    #: The name that the dealer gave the game, or that their own game file does.
    name: str
    players: tuple[str, ...]
    #: A digest of each step. Empty for a game with no scoresheet, whose steps tell too little.
    steps: tuple[str, ...]

    @classmethod
    def of(cls, match: Contest, cast: Mapping[PlayerId, str]) -> Self:
        game, names = game_of(match), {p: fold(cast[p]) for p in match.players}
        moves = (
            sorted((names[move.player], move.wager or 0, move.change) for move in step.moves())
            for step in (match.steps if game.sheet else ())
        )
        return cls(
            game.key,
            ""
            if match.title == getattr(GAMES.get(game.key), "name", None)
            else Voice()(match.title),
            tuple(sorted(names.values())),
            tuple(hashlib.sha256(msgspec.json.encode(step)).hexdigest()[:8] for step in moves),
        )

    def overlaps(self, other: "Played") -> bool:
        """Whether both are the same match, though one may have got further."""
        shared = min(len(self.steps), len(other.steps))
        return shared > 0 and self.steps[:shared] == other.steps[:shared]


class Summary(Struct, frozen=True):
    #: With no default, so that a summary cached by format 2 fails to decode and is made anew.
    has_champion: bool
    cast: tuple[str, ...] = ()
    matches: tuple[Played, ...] = ()
    #: The champion, or else the winners of the latest match that has any, or else of a duel.
    winners: tuple[str, ...] = ()
    duels: tuple[Played, ...] = ()
    #: How the host's own games were set up, latest first.
    saved_setups: tuple[dict[str, Any], ...] = ()
    #: The number of the episode that `winners` won, if they won an episode.
    episode: int | None = None
    #: The two in the final, while it is being played.
    finalists: tuple[str, ...] = ()

    @property
    def contests(self) -> tuple[Played, ...]:
        return *self.matches, *self.duels

    @property
    def state(self) -> Value:
        """Where the session stands. Only a champion or a lone contest's winners have won it."""
        if self.finalists:
            one, other = self.finalists
            label, who = say("The final"), say("{one} against {other}", one=one, other=other)
            return say("{key}: {reason}", key=label, reason=who)
        if self.has_champion:
            label = say("Champion")
        elif not self.contests[1:]:
            label = winners_label(self.winners)
        elif self.episode is None:
            label = say("Won the last duel")
        else:
            label = say("Won episode {number}", number=self.episode)
        return say("{key}: {reason}", key=label, reason=self.winners) if self.winners else ""

    @property
    def game_names(self) -> tuple[Value, ...]:
        return tuple(dict.fromkeys(m.name or GAMES[m.game].name for m in self.contests))

    @property
    def searchable(self) -> str:
        games = (Voice(language)(name) for language in LANGUAGES for name in self.game_names)
        return "\n".join(map(fold, (*self.cast, *games)))


def summarise(show: Show) -> Summary:
    won = next((episode for episode in reversed(show.episodes) if episode.winners), None)
    latest = won.winners if won else tuple(duel.winner for duel in show.duels if duel.winner)[-1:]
    return Summary(
        has_champion=show.champion is not None,
        episode=won.number if won else None,
        finalists=tuple(show.names[player] for player in show.active if show.in_final),
        cast=tuple(show.names.values()),
        matches=tuple(Played.of(episode.match, show.names) for episode in show.episodes),
        winners=tuple(show.names[p] for p in ((show.champion,) if show.champion else latest)),
        duels=tuple(Played.of(duel.contest, show.names) for duel in show.duels),
        saved_setups=tuple(
            filter(None, (game_of(e.match).saved_setup(e.match) for e in reversed(show.episodes)))
        ),
    )

"""A session in one line of the library."""

from msgspec import Struct

from ..fields import fold
from ..games import GAMES, game_of
from ..show.state import Show
from ..voice import LANGUAGES, Voice
from ..words import Value


class Summary(Struct, frozen=True):
    cast: tuple[str, ...] = ()
    #: For each episode, its game's key and the name that the dealer gave it, if any.
    games: tuple[tuple[str, str], ...] = ()
    #: The champion, or else the winners of the latest match that has any.
    winners: tuple[str, ...] = ()

    @property
    def game_names(self) -> tuple[Value, ...]:
        return tuple(name or GAMES[key].name for key, name in dict.fromkeys(self.games))

    @property
    def searchable(self) -> str:
        games = (Voice(language)(name) for language in LANGUAGES for name in self.game_names)
        return "\n".join(map(fold, (*self.cast, *games)))


def summarise(show: Show) -> Summary:
    latest = next((e.winners for e in reversed(show.episodes) if e.winners), ())
    matches = (episode.match for episode in show.episodes)
    return Summary(
        cast=tuple(show.names.values()),
        games=tuple((game_of(m).key, m.title if isinstance(m.title, str) else "") for m in matches),
        winners=tuple(show.names[p] for p in ((show.champion,) if show.champion else latest)),
    )

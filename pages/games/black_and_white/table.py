"""The table of both Black and White games, as the room sees it."""

from engine.base.words import Phrase, PlayerId
from engine.games.black_and_white.bouts import COLOURS, Colour, Track

from ...live.templating import View


class BoutTable(View, frozen=True):
    template = "table.html"

    track: Track
    #: What each duellist has left.
    holdings: dict[PlayerId, View]

    @property
    def words(self) -> dict[Colour, Phrase]:
        return COLOURS

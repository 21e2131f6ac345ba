"""Black and White (흑과 백). Its sequel builds on `bouts` and `sheet`."""

from functools import partial

from ...base.words import say
from ..contest.duelling import DUEL_ROLES, PAIR
from ..game import Game
from .bouts import numbers_played
from .duel import TileDuel
from .entries import NAME, TILE, LayTile, StartTiles
from .sheet import layout
from .teaching import TEACHING

GAME = Game(
    key="black-and-white",
    name=NAME,
    summary=say("Nine tiles each, laid face down. The higher one scores."),
    contest=TileDuel,
    start=StartTiles,
    plays=(LayTile,),
    seats=PAIR,
    teaching=TEACHING,
    roles=DUEL_ROLES,
    sheet=layout(StartTiles, LayTile, TILE),
    charts=(partial(numbers_played, say("Tiles, round by round"), say("Tile")),),
)

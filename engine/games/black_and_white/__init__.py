"""Black and White (흑과 백). Its sequel builds on `bouts` and `sheet`."""

from functools import partial

from ...base.words import say
from ..contest.duelling import DUEL_ROLES, PAIR
from ..contest.teaching import Teaching
from ..game import Game
from .bouts import example, numbers_played
from .duel import TileDuel, kit, slides
from .entries import NAME, TILE, LayTile, StartTiles
from .sheet import layout

GAME = Game(
    key="black-and-white",
    name=NAME,
    summary=say("Nine tiles each, laid face down. The higher one scores."),
    contest=TileDuel,
    start=StartTiles,
    plays=(LayTile,),
    seats=PAIR,
    teaching=Teaching(slides, kit, partial(example, 6, 3)),
    roles=DUEL_ROLES,
    sheet=layout(StartTiles, LayTile, TILE),
    charts=(partial(numbers_played, say("Tiles, round by round")),),
)

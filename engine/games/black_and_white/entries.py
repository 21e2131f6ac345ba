"""What is recorded in Black and White."""

from typing import Annotated

from ...base.entry import Player
from ...base.fields import Number
from ...base.words import say
from ..contest.duelling import StartDuel
from ..contest.entries import Answer

NAME = say("Black and White")
TILES = range(9)
TILE = Number(say("tile"), TILES[0], TILES[-1])


class StartTiles(StartDuel, frozen=True, tag="tiles.start"):
    title = say("Black and White begins")


class LayTile(Answer, frozen=True, tag="tiles.lay"):
    title = say("Tile laid")
    sentence = say("Tile of {who}")
    noun, nouns = say("tile"), say("tiles")
    says = "tile"
    turns_over = False
    in_turn = True

    player: Player
    tile: Annotated[int, TILE]

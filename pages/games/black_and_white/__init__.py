"""Black and White on the desk, the stage and the phones."""

from msgspec import Struct

from engine.audience import ContestView, PlayerView
from engine.base.words import Phrase, PlayerId
from engine.games.black_and_white import GAME
from engine.games.black_and_white.bouts import Colour
from engine.games.black_and_white.duel import OwnTiles, TileBoard, TileDuel
from engine.games.black_and_white.entries import TILES, LayTile
from engine.log.typed import NEXT

from ...desk.context import Desk
from ...live.templating import View
from ...widgets.control import Control
from ..presenter import DuelPresenter
from .table import BoutTable


class TileRow(Struct, frozen=True):
    player: PlayerId
    is_due: bool
    is_in: bool
    by_phone: bool
    tiles: list[tuple[int, Colour, Control]]


class TilePad(View, frozen=True):
    template = "desk.html"

    rows: list[TileRow]
    digits: Control = Control(LayTile(NEXT, 0))


class Backs(View, frozen=True):
    template = "backs.html"

    left: dict[Colour, int]


class Hand(View, frozen=True):
    template = "phone.html"

    moment: str
    tiles: dict[int, Colour]
    laid: int | None
    lay: Control | None
    locked: Phrase | None


class TilePresenter(DuelPresenter[TileDuel, TileBoard]):
    def panel(self, desk: Desk, contest: TileDuel) -> View:
        def button(player: PlayerId, tile: int) -> Control:
            if not desk.panel.peek:
                return Control(LayTile(player, tile))
            is_laid, is_held = contest.laid.get(player) == tile, tile in contest.hand(player)
            return Control(LayTile(player, tile), pressed=is_laid, offered=is_held)

        return TilePad(
            [
                TileRow(
                    player,
                    is_due=player == contest.turn,
                    is_in=player in contest.laid,
                    by_phone=desk.came_by_phone(LayTile, player),
                    tiles=[(tile, contest.colour(tile), button(player, tile)) for tile in TILES],
                )
                for player in contest.players
            ]
        )

    def scene(self, board: TileBoard, contest: ContestView) -> View:
        return BoutTable(board.track, {player: Backs(left) for player, left in board.left.items()})

    def handset(self, player: PlayerView, board: TileBoard | None) -> View | None:
        own, offer = player.own, player.offer(LayTile)
        if not isinstance(own, OwnTiles):
            return None
        tiles = {tile: TileDuel.colour(tile) for tile in own.hand}
        lay = Control(offer.entry) if offer and not offer.locked else None
        return Hand(player.moment, tiles, own.laid, lay, offer.locked if offer else None)


PRESENTER = TilePresenter(GAME)

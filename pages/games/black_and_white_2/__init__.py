"""Black and White II on the desk, the stage and the phones."""

from msgspec import Struct

from engine.audience import ContestView, PlayerView
from engine.base.words import Phrase, PlayerId
from engine.games.black_and_white_2 import GAME
from engine.games.black_and_white_2.duel import LAMPS, LampBoard, LampDuel, OwnPoints
from engine.games.black_and_white_2.entries import BidPoints

from ...desk.context import Desk
from ...live.templating import View
from ...widgets.control import Control
from ..black_and_white.table import BoutTable
from ..presenter import DuelPresenter


class Bidder(Struct, frozen=True):
    player: PlayerId
    is_in: bool
    by_phone: bool
    #: Only with Peek.
    own: OwnPoints | None
    #: Only for the one whose turn it is.
    bid: Control | None


class Bidding(View, frozen=True):
    template = "desk.html"

    id: str
    bidders: list[Bidder]
    #: If not, the duel is decided and only being played out.
    is_due: bool


class Lamps(View, frozen=True):
    template = "lamps.html"

    lit: int
    words: Phrase
    most: int = len(LAMPS)


class Points(View, frozen=True):
    template = "phone.html"

    moment: str
    own: OwnPoints
    bid: Control | None
    locked: Phrase | None


class LampPresenter(DuelPresenter[LampDuel, LampBoard]):
    def panel(self, desk: Desk, contest: LampDuel) -> View:
        bidders = [
            Bidder(
                player,
                is_in=player in contest.laid,
                by_phone=desk.came_by_phone(BidPoints, player),
                own=contest.own(player) if desk.panel.peek else None,
                bid=Control(offer.entry)
                if (offer := desk.offers.find(BidPoints, player))
                else None,
            )
            for player in contest.players
        ]
        return Bidding(desk.element_id("points"), bidders, is_due=not contest.decided)

    def scene(self, board: LampBoard, contest: ContestView) -> View:
        return BoutTable(board.track, {p: Lamps(lit, LAMPS[lit]) for p, lit in board.lamps.items()})

    def handset(self, player: PlayerView, board: LampBoard | None) -> View | None:
        own, offer = player.own, player.offer(BidPoints)
        if not isinstance(own, OwnPoints):
            return None
        bid = Control(offer.entry) if offer and not offer.locked else None
        return Points(player.moment, own, bid, offer.locked if offer else None)


PRESENTER = LampPresenter(GAME)

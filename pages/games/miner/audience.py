"""A Miner Game on the stage and on a phone."""

from engine.audience import ContestView, PlayerView
from engine.base.words import Phrase
from engine.games.miner.bag import PIECES
from engine.games.miner.board import DigBoard, MinerBoard, OwnBid
from engine.games.miner.entries import Bid

from ...live.templating import View
from ...widgets.control import Control


class DigScene(View, frozen=True):
    template = "stage.html"

    #: None while the first team to dig is still to be chosen.
    dig: DigBoard | None
    tally: dict[Phrase, int]
    chances: list[Phrase]
    #: The dig that follows a settled one.
    next: DigBoard | None
    awaited: Phrase | None


class Handset(View, frozen=True):
    template = "phone.html"

    moment: str
    is_mining: bool
    #: None for a player who has no bid in this dig.
    bid: Control | None
    highest: int
    locked: Phrase | None
    amount: int | None
    dig: DigBoard | None
    explanation: tuple[Phrase, ...]


def scene(board: MinerBoard, contest: ContestView) -> DigScene:
    dig = board.settled or board.current
    pile = dig.pile if dig else None
    tally = {name: pile.of(piece) for piece, name in PIECES.items() if pile and pile.of(piece)}
    following = board.current if board.settled else None
    return DigScene(dig, tally, contest.chances, following, board.awaited)


def handset(player: PlayerView, board: MinerBoard | None) -> Handset:
    assert isinstance(player.own, OwnBid)
    offer = player.offer(Bid)
    return Handset(
        moment=player.moment,
        is_mining=player.own.is_mining,
        bid=Control(offer.entry) if offer else None,
        highest=offer.bounds("amount").high if offer else 0,
        locked=offer.locked if offer else None,
        amount=player.own.amount,
        dig=board.current if board else None,
        explanation=board.settled.explanation if board and board.settled else (),
    )

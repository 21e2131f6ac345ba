"""The stage and the phones."""

from engine.audience import PlayerView
from engine.base.words import Phrase, say
from engine.games.betting_rps.board import OwnSign, RpsBoard
from engine.games.betting_rps.entries import Bet, HandIn, TakePart, Throw
from engine.games.betting_rps.signs import GUESSES, SIGNS, Guess, Sign

from ...live.templating import View
from ...widgets.control import Control
from .moves import Betting, Parts


class RpsScene(View, frozen=True):
    template = "stage.html"

    board: RpsBoard

    @property
    def words(self) -> dict[Sign | Guess, Phrase]:
        return dict((*SIGNS.items(), *GUESSES.items()))


class SignChoice(View, frozen=True):
    template = "sign_choice.html"

    id: str
    question: Phrase
    signs: dict[Sign, Phrase]
    chosen: Sign | None
    send: Control


class Handset(View, frozen=True):
    template = "phone.html"

    move: Parts | SignChoice | Betting | None
    stored: Phrase | None
    locked: Phrase | None


def handset(player: PlayerView) -> Handset | None:
    own = player.own if isinstance(player.own, OwnSign) else None
    stored = None
    if own and own.sign:
        stored = say("Your sign for round {round}: {sign}.", round=own.round, sign=SIGNS[own.sign])
    if not player.offers:
        return Handset(None, stored, None) if stored else None
    (offer,) = player.offers
    if offer.locked:
        return Handset(None, stored, offer.locked)
    send, move = Control(offer.entry), None
    match offer.entry:
        case TakePart(leader):
            return Handset(Parts.of(leader, at_desk=False), None, None)
        case Bet():
            return Handset(Betting.of(f"bet-{player.moment}", offer, keys=False), None, None)
        case Throw():
            question = say("Your turn: choose a sign")
            move = SignChoice(f"throw-{player.moment}", question, SIGNS, None, send)
        case HandIn(round):
            question = say("Round {round} is yours. Choose its sign", round=round)
            move = SignChoice(f"sign-{round}", question, SIGNS, own.sign if own else None, send)
    return Handset(move, stored, None)

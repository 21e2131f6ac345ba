"""The host's own game on the stage and on a phone."""

from msgspec import Struct

from engine.audience import PlayerView
from engine.base.words import Phrase, Value, Who
from engine.games.other.asking import ANSWERS, REVEALS, AskQuestion
from engine.games.other.board import OtherBoard, OwnAnswer

from ...live.templating import View
from ...widgets.control import Control
from .asking import Reckoning


class Scene(View, frozen=True):
    template = "stage.html"

    title: Value
    board: OtherBoard


class Choice(Struct, frozen=True):
    value: str
    label: Value


class Handset(View, frozen=True):
    template = "phone.html"

    moment: str
    #: The open question; and the form that answers it, for a player who is asked.
    ask: AskQuestion | None
    send: Control | None
    #: Empty where the answer is a number.
    choices: list[Choice]
    locked: Phrase | None
    answer: "Value | None"
    reckoning: Reckoning | None


def handset(player: PlayerView, board: OtherBoard | None) -> Handset:
    own = player.own if isinstance(player.own, OwnAnswer) else None
    offer = player.offer(ANSWERS[own.ask.kind]) if own else None
    choices = []
    if own and offer and own.ask.kind != "number":
        is_vote = own.ask.kind == "player"
        choices = [Choice(it, Who(it) if is_vote else it) for it in offer.choices("choice") if it]
    reckoning = None
    if board and (seen := board.question) and seen.reveal:
        reckoning = Reckoning(REVEALS[seen.reveal], seen)
    return Handset(
        moment=player.moment,
        ask=own.ask if own else None,
        send=Control(offer.entry) if offer else None,
        choices=choices,
        locked=offer.locked if offer else None,
        answer=own.answer if own else None,
        reckoning=reckoning,
    )

"""The desk: one move at a time, and a drawer with every round's sign."""

from msgspec import Struct

from engine.contest.offers import Offer
from engine.games.betting_rps.duel import RpsDuel
from engine.games.betting_rps.entries import Bet, HandIn, MarkPublic, TakePart, Throw
from engine.games.betting_rps.schedule import Fixed
from engine.games.betting_rps.signs import SIGNS
from engine.words import Phrase, PlayerId, Who, say

from ...controls.control import Control, opener
from ...controls.desk import Desk
from ...controls.opened import GameDrawer
from ...controls.widgets import PeekButton
from ...live.templating import View
from .moves import Betting, Parts, SignButtons, sign_buttons


class SignPad(View, frozen=True):
    template = "sign_pad.html"

    id: str
    question: Phrase
    buttons: SignButtons


class RpsPanel(View, frozen=True):
    template = "desk.html"

    step: Parts | SignPad | Betting | None
    handed_in: int
    rounds: int
    #: Only with Peek.
    secrets: list[Phrase]
    signs: Control = opener(GameDrawer("signs"), "s")


class SignRow(Struct, frozen=True):
    round: int
    reward: int
    onlooker: PlayerId | None
    is_in: bool
    by_phone: bool
    is_due: bool
    buttons: SignButtons
    public: Control | None


class Signs(View, frozen=True):
    template = "signs.html"

    rows: list[SignRow]
    peek: PeekButton


def panel(desk: Desk, duel: RpsDuel) -> RpsPanel:
    handed_in = sum(fixed.sign is not None for fixed in duel.schedule.values())
    secrets = []
    if desk.panel.peek and duel.fixed.sign:
        secrets.append(say("The sign to beat is {sign}.", sign=SIGNS[duel.fixed.sign]))
    if desk.panel.peek and duel.throw:
        who, sign = Who(duel.throw.player), SIGNS[duel.throw.sign]
        secrets.append(say("{who} has laid {sign}.", who=who, sign=sign))
    return RpsPanel(_step(desk, duel), handed_in, len(duel.schedule), secrets)


def _step(desk: Desk, duel: RpsDuel) -> Parts | SignPad | Betting | None:
    """A public sign is asked for before the round, and a secret one only when it is needed."""
    due = desk.offers.due
    if (sign := due(HandIn)) and (duel.fixed.public or duel.turn is None):
        return SignPad("round", _whose(duel.fixed), sign_buttons(sign, keys=True))
    if part := due(TakePart):
        return Parts.of(part, keys=True)
    if (throw := due(Throw)) and throw.player:
        question = say("Sign of {who}", who=Who(throw.player))
        return SignPad("throw", question, sign_buttons(throw, keys=True))
    return Betting.of(desk.element_id("bet"), bet, keys=True) if (bet := due(Bet)) else None


def _whose(fixed: Fixed) -> Phrase:
    if fixed.public:
        return say("The sign of round {round}, which the room will see", round=fixed.round)
    if fixed.onlooker is None:
        return say("The secret sign of round {round}", round=fixed.round)
    return say(
        "The secret sign of round {round}, from {who}", round=fixed.round, who=Who(fixed.onlooker)
    )


def signs(desk: Desk, duel: RpsDuel) -> Signs:
    open_rounds = {o.entry.round: o for o in desk.offers if isinstance(o.entry, HandIn)}
    due = next((round for round in open_rounds if duel.schedule[round].sign is None), None)

    def row(fixed: Fixed, offer: Offer) -> SignRow:
        shown = fixed.sign if fixed.public or desk.panel.peek else None
        mark = Control(MarkPublic(fixed.round, not fixed.public), pressed=fixed.public)
        return SignRow(
            fixed.round,
            fixed.reward,
            fixed.onlooker,
            is_in=fixed.sign is not None,
            by_phone=desk.came_by_phone(HandIn, fixed.onlooker),
            is_due=fixed.round == due,
            buttons=sign_buttons(offer, keys=fixed.round == due, shown=shown),
            public=None if duel.is_tie_break else mark,
        )

    return Signs([row(duel.schedule[n], offer) for n, offer in open_rounds.items()], desk.peek())

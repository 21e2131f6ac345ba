"""The desk: one move at a time, and a drawer with every round's sign."""

from collections.abc import Iterator

from msgspec import Struct

from engine.base.words import Phrase, PlayerId, Who, say
from engine.games.betting_rps.duel import RpsDuel
from engine.games.betting_rps.entries import Bet, HandIn, MarkPublic, Throw
from engine.games.betting_rps.schedule import Fixed
from engine.games.betting_rps.signs import SIGNS
from engine.games.contest.offers import Offer

from ...desk.context import Desk
from ...desk.openers import opener
from ...desk.state import GameDrawer
from ...live.templating import View
from ...widgets.control import Control
from ...widgets.parts import PeekButton
from .moves import Betting, Parts, SignButtons, sign_buttons

#: They differ, so that a player's secret sign is never typed as a round's public one.
_PLAYER_KEYS, _ROUND_KEYS = "qwe", "123"


class SignPad(View, frozen=True):
    template = "sign_pad.html"

    id: str
    question: Phrase
    buttons: SignButtons


class RpsPanel(View, frozen=True):
    template = "desk.html"

    steps: list[Parts | SignPad | Betting]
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
    return RpsPanel(list(_steps(desk, duel)), handed_in, len(duel.schedule), secrets)


def _steps(desk: Desk, duel: RpsDuel) -> Iterator[Parts | SignPad | Betting]:
    """The round's sign is asked for only when play is waiting for it."""
    due = desk.offers.due
    if duel.turn is None and (sign := due(HandIn)):
        yield SignPad("round", _whose(duel.fixed), sign_buttons(sign, _ROUND_KEYS))
    if duel.thrower is None:
        yield Parts.of(duel.leader, at_desk=True, offered=duel.turn is not None)
    elif throw := due(Throw):
        question = say("Sign of {who}", who=Who(duel.thrower))
        yield SignPad("throw", question, sign_buttons(throw, _PLAYER_KEYS))
    elif bet := due(Bet):
        yield Betting.of(desk.element_id("bet"), bet, keys=True)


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
            buttons=sign_buttons(offer, _ROUND_KEYS if fixed.round == due else "", shown),
            public=None if duel.is_tie_break else mark,
        )

    return Signs([row(duel.schedule[n], offer) for n, offer in open_rounds.items()], desk.peek())

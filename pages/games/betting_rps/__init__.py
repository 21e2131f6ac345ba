"""Betting Rock-Paper-Scissors: its table, one move at a time, and a drawer of all the signs."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.audience import ContestView
from engine.base.entry import tag_of
from engine.base.words import Phrase, Who, say
from engine.games.betting_rps.board import RpsBoard
from engine.games.betting_rps.duel import RpsDuel
from engine.games.betting_rps.entries import Bet, HandIn, MarkPublic, TakePart, Throw
from engine.games.betting_rps.schedule import PlannedRound
from engine.games.betting_rps.signs import GUESSES, PARTS, SIGNS, Guess, Sign
from engine.games.contest.offers import Offer, Pick

from ...desk.context import Desk
from ...desk.openers import opener
from ...desk.state import GameDrawer
from ...live.templating import View
from ...widgets.control import Control
from ...widgets.parts import PeekButton
from ..pads import Artwork, Option, Pad, pad
from ..presenter import Presenter

# A player's sign and a round's have different keys, so that a secret one is never made public.
_ARTWORK = Artwork({TakePart: "ad", Bet: "ad", Throw: "qwe", HandIn: "123"}, tuple(SIGNS))


class RpsScene(View, frozen=True):
    board: RpsBoard
    words: dict[Sign | Guess, Phrase]


class RpsPanel(View, frozen=True):
    pads: list[Pad]
    handed_in: int
    rounds: int
    #: Only with Peek.
    secrets: list[Phrase]
    signs: Control = opener(GameDrawer("signs"), "s")


class SignRow(Struct, frozen=True):
    plan: PlannedRound
    by_phone: bool
    is_due: bool
    options: list[Option]
    public: Control | None


class Signs(View, frozen=True):
    rows: list[SignRow]
    peek: PeekButton


class RpsPresenter(Presenter[RpsDuel, RpsBoard]):
    artwork = _ARTWORK

    def panel(self, desk: Desk, contest: RpsDuel) -> View:
        handed_in = sum(plan.sign is not None for plan in contest.schedule.values())
        secrets = list(_secrets(contest)) if desk.panel.peek else []
        pads = [_pad(desk, offer, title) for offer, title in _moves(desk, contest)]
        return RpsPanel(pads, handed_in, len(contest.schedule), secrets)

    def drawer(self, desk: Desk, contest: RpsDuel, drawer: GameDrawer) -> View:
        offers = {it.entry.round: it for it in desk.offers if isinstance(it.entry, HandIn)}
        rounds = [contest.schedule[round] for round in sorted(offers)]
        due = next((plan for plan in rounds if plan.sign is None), None)

        def row(plan: PlannedRound) -> SignRow:
            offer, is_due = offers[plan.round], plan is due
            is_seen = plan.sign and (plan.public or desk.panel.peek)
            given = offer.filled(sign=plan.sign) if is_seen else None
            like = Control(repeats="keys" if is_due else None)
            signs = pad("", "", offer, _ARTWORK, like, keyed=is_due, given=given).options
            public = Control(MarkPublic(plan.round, not plan.public), pressed=plan.public)
            by_phone = desk.came_by_phone(HandIn, plan.onlooker)
            return SignRow(plan, by_phone, is_due, signs, None if contest.is_tie_break else public)

        return Signs(list(map(row, rounds)), desk.peek())

    def scene(self, board: RpsBoard, contest: ContestView) -> View:
        return RpsScene(board, dict((*SIGNS.items(), *GUESSES.items())))


def _moves(desk: Desk, duel: RpsDuel) -> Iterator[tuple[Offer, Phrase]]:
    """The round's sign is asked for only when play is waiting for it."""
    if duel.turn is None and (sign := desk.offers.due(HandIn)):
        yield sign, _whose(duel.plan)
    if duel.thrower is None:
        # It is there before it is on offer too, so that its keys are refused and not ignored.
        parts = Offer(TakePart(duel.leader, "play"), {"part": Pick(tuple(PARTS))})
        yield parts, say("{who}: play or bet?", who=Who(duel.leader))
    elif throw := desk.offers.due(Throw):
        yield throw, throw.entry.describe()
    elif (bet := desk.offers.due(Bet)) and bet.player:
        yield bet, say("Bet of {who}", who=Who(bet.player))


def _pad(desk: Desk, offer: Offer, title: Phrase) -> Pad:
    drawn = pad(desk.element_id(tag_of(offer.entry)), title, offer, _ARTWORK, Control(), keyed=True)
    return replace(drawn, at_desk=True, sealed=offer.entry.secret() is not None)


def _whose(plan: PlannedRound) -> Phrase:
    if plan.public:
        return say("The sign of round {round}, which the room will see", round=plan.round)
    if plan.onlooker is None:
        return say("The secret sign of round {round}", round=plan.round)
    return say(
        "The secret sign of round {round}, from {who}", round=plan.round, who=Who(plan.onlooker)
    )


def _secrets(duel: RpsDuel) -> Iterator[Phrase]:
    if duel.plan.sign:
        yield say("The sign to beat is {sign}.", sign=SIGNS[duel.plan.sign])
    if throw := duel.throw:
        yield say("{who} has laid {sign}.", who=Who(throw.player), sign=SIGNS[throw.sign])


PRESENTER = RpsPresenter()

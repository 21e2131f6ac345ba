"""The desk during a round of KJG."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import tag_of
from engine.base.words import Phrase, PlayerId, Who, say
from engine.games.contest.offers import Offer
from engine.games.kjg.cards import CARDS, Card
from engine.games.kjg.entries import CloseAuction, PlayCard, SeatBid, Stake, TakeCentre
from engine.games.kjg.match import KjgMatch
from engine.games.kjg.settlement import SettledRound
from engine.log.typed import NEXT

from ...desk.context import Desk
from ...desk.openers import opener
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import Amount, PeekButton, PhoneLock
from .drawers import AUCTION, CARD_KEYS, SHOP, VOLUNTEER, CardButton

#: Higher stakes are typed.
_MOST_STAKE_BUTTONS = 6
_CARD_LETTERS = "".join(CARD_KEYS.values())


class Entering(View, frozen=True):
    """A row's controls."""

    template = "entering.html"

    player: PlayerId | None
    take_centre: Control | None
    cards: list[CardButton]
    has_card: bool
    card_by_phone: bool
    card_is_next: bool
    stakes: list[Control]
    stake_field: Amount | None
    stake_is_next: bool


class Clash(View, frozen=True):
    """What stands in their place in a preview."""

    template = "clash.html"

    card: Card
    change: int | None
    text: Phrase
    is_centre: bool


class Holdings(Struct, frozen=True):
    reserve: int
    cards: int
    #: Only while the dealer peeks.
    hand: list[tuple[Card, Phrase]] | None
    turns: int
    garnets: int


class Row(Struct, frozen=True):
    #: The dealer, who is None, holds nothing.
    player: PlayerId | None
    is_centre: bool
    play: Entering | Clash
    holdings: Holdings | None


class Seating(View, frozen=True):
    template = "seating.html"

    seated: bool
    centre: PlayerId | None
    price: int
    volunteers: tuple[PlayerId, ...]
    previewing: bool
    next_step: Button | None
    dealer: Control
    auction: Control
    shop: Control
    phone_lock: PhoneLock
    peek: PeekButton


class Round(View, frozen=True):
    template = "desk.html"

    seating: Seating
    previewing: bool
    volunteer: Control
    highest_stake: int
    rows: list[Row]
    #: They fill the marked row: the first that still lacks a card, or a stake.
    card_keys: list[Control]
    #: None where stakes are typed in fields.
    stake_keys: Control | None
    #: The step in preview, or else the last one settled.
    label: Phrase | None
    summary: list[Phrase]
    clashes: list[Phrase]
    settling: View


def round_in_play(desk: Desk, match: KjgMatch) -> Round:
    preview = match.preview() if desk.panel.preview else None
    step = preview or (match.steps[-1] if match.steps else None)
    due = desk.offers.due(PlayCard), desk.offers.due(Stake)
    return Round(
        seating=_seating(desk, match),
        previewing=preview is not None,
        volunteer=opener(VOLUNTEER, "e"),
        highest_stake=match.rules.max_stake,
        rows=[
            Row(
                seat,
                match.table.is_centre(seat),
                _clash(preview, seat) if preview else _entering(desk, match, seat, *due),
                _holdings(desk, match, seat) if seat else None,
            )
            for seat in desk.show.in_seats(match.seats)
        ],
        card_keys=[Control(PlayCard(NEXT, card), key=key) for card, key in CARD_KEYS.items()],
        stake_keys=None if _stakes_are_typed(match) else Control(Stake(NEXT, None)),
        label=step.label if step else None,
        summary=step.summary() if step else [],
        clashes=[step.explain_clash(rival) for rival in step.clashes] if step else [],
        settling=desk.settling(match),
    )


def _seating(desk: Desk, match: KjgMatch) -> Seating:
    return Seating(
        seated=match.table.seated,
        centre=match.table.centre,
        price=match.table.price,
        volunteers=tuple(match.table.seat_bids),
        previewing=desk.panel.preview,
        next_step=_next_step(desk),
        dealer=desk.control(TakeCentre(None), "d"),
        auction=opener(AUCTION, "a"),
        shop=opener(SHOP, "b"),
        phone_lock=desk.phone_lock,
        peek=desk.peek(),
    )


def _next_step(desk: Desk) -> Button | None:
    if desk.offers.due(CloseAuction):
        close = desk.control(CloseAuction(), "c", settles=True)
        close = replace(close, heeds=desk.element_id(tag_of(SeatBid)))
        return Button(say("Close the auction"), close if close.offered else opener(AUCTION, "c"))
    if (offer := desk.offers.due(TakeCentre)) and offer.player:
        label = say("Next in turn: {who}", who=Who(offer.player))
        return Button(label, Control(TakeCentre(NEXT), key="c"))
    return None


def _entering(
    desk: Desk, match: KjgMatch, seat: PlayerId | None, card: Offer | None, stake: Offer | None
) -> Entering:
    table, staking = match.table, desk.offers.find(Stake, seat)
    staked = table.stakes.get(seat or "")
    highest = staking.bounds("amount").high if staking else 0
    typed, stake_is_next = _stakes_are_typed(match), stake is not None and stake.player == seat
    field = desk.amount(staking, staked) if staking and typed else None
    shown = table.cards.get(seat) if desk.panel.peek else None
    is_centre = table.is_centre(seat)
    return Entering(
        player=seat,
        take_centre=desk.control(TakeCentre(seat), pressed=is_centre) if seat else None,
        # Every card looks the same, whether or not it is held.
        cards=[
            CardButton(kind, name, Control(PlayCard(seat, kind), pressed=kind == shown))
            for kind, name in CARDS.items()
        ],
        has_card=seat in table.cards,
        card_by_phone=desk.came_by_phone(PlayCard, seat),
        card_is_next=card is not None and card.player == seat,
        stakes=[
            Control(staking.filled(amount=amount), pressed=amount == staked)
            for amount in range(0 if typed else highest + 1)
            if staking
        ],
        stake_field=field and replace(field, takes_digits=stake_is_next, passes=_CARD_LETTERS),
        stake_is_next=stake_is_next,
    )


def _stakes_are_typed(match: KjgMatch) -> bool:
    return match.rules.max_stake > _MOST_STAKE_BUTTONS


def _clash(step: SettledRound, seat: PlayerId | None) -> Clash:
    card, change = step.table.cards[seat], step.changes[seat] if seat else None
    if seat is None or seat == step.table.centre:
        return Clash(card, change, CARDS[card], is_centre=True)
    return Clash(card, change, step.clash_of(seat), is_centre=False)


def _holdings(desk: Desk, match: KjgMatch, player: PlayerId) -> Holdings:
    hand = match.hands[player]
    return Holdings(
        reserve=match.scores[player],
        cards=len(hand),
        hand=[(card, CARDS[card]) for card in hand] if desk.panel.peek else None,
        turns=match.turns_left[player],
        garnets=desk.show.ledger.held(player),
    )

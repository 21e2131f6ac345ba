"""What a round offers besides its questions: a button for each kind of entry, and its drawer."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.base.entry import Entry, tag_of
from engine.base.words import Phrase, PlayerId, Who
from engine.games.contest.entries import Answer, Play
from engine.games.contest.offers import Offer, Several, Written
from engine.games.contest.rounds import Settle, TurnOver
from engine.log.typed import as_typed

from ..desk.actions.view import Close
from ..desk.context import Desk
from ..desk.openers import form_opener, opener
from ..desk.state import GameDrawer, StaleView
from ..live.templating import View
from ..widgets.control import Button, Control
from ..widgets.parts import Picker
from .pads import Artwork, Pad, pad

_KEYS = "abcdexg"
_OPTION_KEYS = "qwertyuiop"


class ActionDrawer(View, frozen=True):
    title: Phrase
    note: Phrase | None
    players: Picker | None
    pad: Pad | None


def action_buttons(desk: Desk) -> list[Button]:
    """A kind that is offered once, and asks nothing, takes one tap."""
    kinds: dict[type[Entry], list[Offer]] = {}
    for offer in desk.offers:
        entry = offer.entry
        if isinstance(entry, Play) and not isinstance(entry, Answer | Settle | TurnOver):
            kinds.setdefault(type(entry), []).append(offer)
    buttons = []
    for at, (kind, (first, *others)) in enumerate(kinds.items()):
        if any(isinstance(ask, Written | Several) for ask in first.asks.values()):
            control = form_opener(kind, **as_typed(first.entry))
        else:
            is_whole = not (others or first.asks or first.player)
            control = Control(first.entry) if is_whole else opener(GameDrawer(tag_of(kind)))
        buttons.append(Button(kind.title, replace(control, key=_KEYS[at : at + 1] or None)))
    return buttons


def action_drawer(desk: Desk, drawer: GameDrawer, artwork: Artwork) -> ActionDrawer:
    offers = [offer for offer in desk.offers if tag_of(offer.entry) == drawer.key]
    if not offers:
        raise StaleView
    players = [offer.player for offer in offers if offer.player]
    return action(desk, drawer, offers[0], players, artwork)


def action(
    desk: Desk, drawer: GameDrawer, usual: Offer, players: Sequence[PlayerId], artwork: Artwork
) -> ActionDrawer:
    """First who, and then what. One who has no offer is sent the `usual`, to hear why not."""
    kind = type(usual.entry)

    def offer_to(player: PlayerId) -> Offer:
        return desk.offers.find(kind, player) or replace(usual, entry=usual.filled(player=player))

    def choose(player: PlayerId) -> Control:
        control = opener(replace(drawer, player=player), pressed=player == drawer.player)
        control = control if usual.asks else Control(offer_to(player).entry, Close())
        return replace(control, offered=desk.offers.find(kind, player) is not None)

    form = None
    if drawer.player in players or not players:
        offer = offer_to(drawer.player) if drawer.player else usual
        title = Who(drawer.player) if drawer.player else kind.title
        like = Control(act=Close())
        form = pad(
            desk.element_id("action"), title, offer, artwork, like, keyed=True, keys=_OPTION_KEYS
        )
        form = replace(form, at_desk=True, sealed=offer.entry.secret() is not None)
    return ActionDrawer(kind.title, None, desk.picker(players, choose) if players else None, form)

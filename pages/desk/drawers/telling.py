"""The dealer's own words: a line for the room or for some players, and who has looked."""

from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from engine.audience.secrets import Secret, secrets_of
from engine.base.words import Phrase, PlayerId, Value, say
from engine.show.entries import Announcement, PrivateLine

from ...live.templating import View
from ...widgets.control import Button, Control, choice_key, partial_entry
from ...widgets.parts import Cover, PeekButton, Picker, PlayerButton, Tabs
from ..actions.stage import Looked
from ..actions.view import Close, HandOver, Open
from ..context import Desk
from ..openers import opener
from ..state import WHO_HAS_LOOKED, HandoverDrawer, TellDrawer

_TABS = (
    (TellDrawer("private"), PrivateLine.title, "["),
    (TellDrawer("room"), Announcement.title, "]"),
    (WHO_HAS_LOOKED, say("Who has looked"), "="),
)
#: Letters are typed into the line, so only this many names have keys.
_DIGITS = 10
#: After a name, a digit begins the line. As another name's key, it would misdirect a secret.
_TO_THE_LINE = {"focus": "#private-line input:invalid"}


class LineForm(View, frozen=True):
    tabs: Tabs
    #: None for a line to the room.
    players: Picker | None
    send: Control
    #: What is on the stage now. Its control takes it down.
    notice: Button | None = None


class Reader(Struct, frozen=True):
    secret: Secret
    has_phone: bool
    hand_over: Control


class Looks(View, frozen=True):
    tabs: Tabs
    peek: PeekButton
    #: By secret: what it is called, and those whom it is for.
    secrets: list[tuple[Value, list[Reader]]]


class Handover(View, frozen=True):
    player: PlayerId
    #: None if it has been undone meanwhile.
    cover: Cover | None
    back: Control = opener(WHO_HAS_LOOKED, "Escape")


def tell(desk: Desk, drawer: TellDrawer) -> LineForm | Looks:
    tabs = Tabs(
        say("Tell"),
        [Button(label, opener(it, key, pressed=it.tab == drawer.tab)) for it, label, key in _TABS],
    )
    if drawer.tab == "looked":
        return Looks(tabs, desk.peek(key=None), _looks(desk))
    if drawer.tab == "room":
        return LineForm(tabs, None, Control(partial_entry(Announcement), Close()), desk.notice)
    to = [player for player in desk.show.active if player in drawer.to]

    def name(at: int, player: PlayerId) -> PlayerButton:
        toggled = replace(drawer, to=tuple(sorted({*to} ^ {player})))
        key = choice_key(at) if at < _DIGITS else None
        return PlayerButton(player, replace(opener(toggled, key, player in to), page=_TO_THE_LINE))

    players = Picker([name(at, player) for at, player in enumerate(desk.show.active)])
    return LineForm(
        tabs, players, Control(partial_entry(PrivateLine, players=to), Open(WHO_HAS_LOOKED))
    )


def _looks(desk: Desk) -> list[tuple[Value, list[Reader]]]:
    """The latest line comes first, so that the keys are its players'."""
    by_key: dict[str, list[Secret]] = {}
    for player in desk.show.active:
        for secret in secrets_of(desk.session, desk.cues, player):
            by_key.setdefault(secret.key, []).append(secret)
    positions, found, keys = desk.session.positions, [], map(choice_key, count())
    for key in sorted(by_key, key=lambda key: -positions.get(key, -1)):
        readers = [
            Reader(
                it,
                it.player in desk.connected,
                Control(act=HandOver(HandoverDrawer(it.player, key)), key=next(keys)),
            )
            for it in by_key[key]
        ]
        found.append((_heading(desk, by_key[key][0]), readers))
    return found


def _heading(desk: Desk, secret: Secret) -> Value:
    if secret.is_of_the_game:
        return secret.source
    time, text = desk.session.time_of(secret.key), secret.lines[0] if desk.panel.peek else "••"
    line: Phrase = say("{key}: {reason}", key=PrivateLine.title, reason=text)
    return say("{place} · {game}", place=f"{time:%H:%M}", game=line) if time else line


def handover(desk: Desk, drawer: HandoverDrawer) -> Handover:
    own = secrets_of(desk.session, desk.cues, drawer.player)
    covers = (
        Cover(it, Looked(it.player, it.key, it.version)) for it in own if it.key == drawer.key
    )
    return Handover(drawer.player, next(covers, None))

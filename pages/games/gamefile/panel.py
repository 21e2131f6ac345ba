"""The desk during a round of a game file."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.base.words import Phrase, Value, say
from engine.games.contest.offers import Offer, Pick
from engine.games.contest.questions import seat_name
from engine.games.gamefile.entries import ByHand, DrawLots, GoOn
from engine.games.gamefile.match import FileMatch
from engine.games.gamefile.settlement import FileRound, Worked
from engine.log.typed import NEXT

from ...desk.actions.view import OpenPreview
from ...desk.context import Desk
from ...desk.openers import form_opener, opener
from ...desk.state import WHO_HAS_LOOKED
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import NextStep, PeekButton, PhoneLock
from ..answers import FOR_WHOEVER_IS_NEXT, extras
from ..pads import Pad, pad
from .grid import Grid
from .meetings import ACTIONS, Meetings, meetings
from .pictures import ARTWORK

#: For the options of each pad. The first row is left out where digits are typed.
_KEYS = "1234567890", "qweasdtg", "xcb"


class Explanation(View, frozen=True):
    heading: Phrase
    step: FileRound
    #: Only for the dealer: notes, what single players are told, and each formula with its numbers.
    secrets: list[Phrase]
    workings: list[Worked]

    @classmethod
    def of(cls, heading: Phrase, step: FileRound, openly: bool) -> "Explanation":
        if not openly:
            return cls(heading, step, [], [])
        return cls(heading, step, [*step.notes(), *step.whispers()], step.workings())


class TablePanel(View, frozen=True):
    title: Value
    phone_lock: PhoneLock
    peek: PeekButton
    #: What the room has been told in this round.
    told: list[Phrase]
    #: The names and the actions stand in the table's place, in a round that asks nothing.
    grid: Grid | None
    meetings: Meetings | None
    buttons: list[Button]
    pads: list[Pad]
    explanation: Explanation | None
    is_preview: bool
    next_step: View


def table_panel(desk: Desk, match: FileMatch) -> TablePanel:
    is_preview, is_peeking = desk.panel.preview, desk.panel.peek
    drawn = [] if is_preview else list(_pads(desk, match))
    pads, marked = [it for it, _ in drawn], [offer for _, offer in drawn if offer]
    keys = (option.control.key or "" for it in pads for option in it.options)
    explanation = None
    if is_preview:
        explanation = Explanation.of(say("Preview"), match.preview(), not desk.is_overlooked)
    elif match.steps:
        explanation = Explanation.of(say("Settled"), match.steps[-1], is_peeking)
    only_actions = match.takes_actions and not (match.form.asked or is_preview)
    return TablePanel(
        title=match.progress,
        phone_lock=desk.phone_lock,
        peek=desk.peek(),
        told=[] if is_preview else [it.text for it in match.run.told_openly],
        grid=None
        if only_actions or (is_preview and desk.is_overlooked)
        else Grid.of(desk, match, marked, passes="p" + "".join(keys)),
        meetings=meetings(desk, match) if only_actions else None,
        buttons=[] if is_preview else list(_buttons(desk, match)),
        pads=pads,
        explanation=explanation,
        is_preview=is_preview,
        next_step=_next_step(desk, match),
    )


def _buttons(desk: Desk, match: FileMatch) -> Iterator[Button]:
    if match.takes_actions and match.form.asked:
        yield Button(say("Actions"), opener(ACTIONS, "o"))
    if any(match.own(player).secrets for player in match.present if match.script.deals_roles):
        yield Button(say("Who has looked"), opener(WHO_HAS_LOOKED, "="))


def _pads(desk: Desk, match: FileMatch) -> Iterator[tuple[Pad, Offer | None]]:
    """For each tapped column, its pad and marked offer. An optional one has it only if marked."""
    asked = {topic[0]: it for topic, it in match.form.asked.items()}
    rows = iter(_KEYS[not all(it.is_tapped for it in asked.values()) :])
    for column, it in asked.items():
        offers = desk.offers.of(type(it.blank), (column,)) if it.is_tapped else []
        marked = desk.panel.marked(offers)
        if not (offer := marked or next(iter(offers), None)):
            continue
        if not (marked or (it.required and not it.after)):
            continue
        title = say("{what}: all are in", what=match.script.label(column))
        if marked:
            what = match.script.title(offer.entry.topic)
            title = say("{who}: {answer}", who=seat_name(offer.player), answer=what)
        ask, keys = offer.asks["given"], next(rows, "")
        if isinstance(ask, Pick) and match.script.columns[column].kind == "player":
            ask = replace(
                ask, among=tuple(sorted(ask.among, key=lambda who: desk.show.seat(who.player)))
            )
        for_next = replace(offer, entry=offer.filled(player=NEXT, thing=None), asks={"given": ask})
        drawn = pad(
            desk.element_id(f"pad-{column}"),
            title,
            for_next,
            ARTWORK,
            FOR_WHOEVER_IS_NEXT,
            keyed=True,
            keys=keys,
            marks_allowed=desk.panel.peek or not it.blank.sealed,
            field=match.field_of(offer.entry.topic),
        )
        if keys.isalpha():  # Digits would be another pad's, or a field's.
            lettered = zip(drawn.options, [*keys, *[None] * len(drawn.options)], strict=False)
            options = [replace(o, control=replace(o.control, key=key)) for o, key in lettered]
            drawn = replace(drawn, options=options)
        question = match.form.question(offer.entry.topic)
        more = (
            list(extras(question, marked, offers if len(asked) == 1 else [marked]))
            if marked
            else []
        )
        yield replace(drawn, sealed=it.blank.sealed, at_desk=True, extras=more), marked


def _next_step(desk: Desk, match: FileMatch) -> View:
    """Where nothing is waited for, the key is not Enter: one too many would close the step."""
    if match.failure and match.waiting:
        return NextStep(match.waiting, Button(ByHand.title, form_opener(ByHand, "Enter")))
    if match.waiting and desk.offers.find(DrawLots):
        hint = say("Draw by lot, or tap what each player has drawn.")
        draw = DrawLots(shuffle=desk.session.revision)
        return NextStep(hint, Button(DrawLots.title, desk.control(draw, "Enter")))
    if match.takes_actions and match.is_settling and not (match.form.asked or desk.panel.preview):
        hint = say("Tap the names, and then what they do. Settle when the time is up.")
        settle = Button(say("Settle…"), Control(act=OpenPreview(), key="n"))
        return NextStep(hint, settle, is_due=False)
    if match.is_settling:
        return desk.settling(match)
    is_required = any(it.required and not it.after for it in match.form.asked.values())
    hint = say("Nobody has to answer. Go on when all have had their chance.")
    waiting = match.waiting or (None if is_required else hint)
    return NextStep(waiting, Button(say("Go on"), desk.control(GoOn(), "n")))

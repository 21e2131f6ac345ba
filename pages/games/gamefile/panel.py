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

from ...desk.context import Desk
from ...desk.openers import form_opener
from ...live.templating import View
from ...widgets.control import Button
from ...widgets.parts import PeekButton, PhoneLock
from ..answers import FOR_WHOEVER_IS_NEXT, extras
from ..pads import Pad, pad
from .grid import Grid
from .pictures import ARTWORK

#: For the options of each pad. The first row is left out where digits are typed.
_KEYS = "1234567890", "qweasdtg", "xcb"


class Explanation(View, frozen=True):
    heading: Phrase
    step: FileRound
    #: What is told to single players, and each formula with its numbers: only for the dealer.
    whispers: list[Phrase]
    workings: list[Worked]

    @classmethod
    def of(cls, heading: Phrase, step: FileRound, openly: bool) -> "Explanation":
        return cls(
            heading, step, step.whispers() if openly else [], step.workings() if openly else []
        )


class NextStep(View, frozen=True):
    waiting: Phrase
    button: Button


class TablePanel(View, frozen=True):
    title: Value
    phone_lock: PhoneLock
    peek: PeekButton
    #: What the room has been told in this round.
    told: list[Phrase]
    grid: Grid
    pads: list[Pad]
    explanation: Explanation | None
    is_preview: bool
    next_step: View


def table_panel(desk: Desk, match: FileMatch) -> TablePanel:
    is_preview, is_peeking = desk.panel.preview, desk.panel.peek
    drawn = {} if is_preview else dict(_pads(desk, match))
    keys = (option.control.key or "" for it in drawn.values() for option in it.options)
    explanation = None
    if is_preview:
        explanation = Explanation.of(say("Preview"), match.preview(), openly=True)
    elif match.steps:
        explanation = Explanation.of(say("Settled"), match.steps[-1], is_peeking)
    marked = [
        offer for column in drawn if (offer := desk.panel.marked(_offers(desk, match, column)))
    ]
    return TablePanel(
        title=match.progress,
        phone_lock=desk.phone_lock,
        peek=desk.peek(),
        told=[] if is_preview else [it.text for it in match.run.told_openly],
        grid=Grid.of(desk, match, marked, passes="p" + "".join(keys)),
        pads=list(drawn.values()),
        explanation=explanation,
        is_preview=is_preview,
        next_step=_next_step(desk, match),
    )


def _offers(desk: Desk, match: FileMatch, column: str) -> list[Offer]:
    blank = next(it.blank for topic, it in match.form.asked.items() if topic[0] == column)
    return desk.offers.of(type(blank), (column,))


def _pads(desk: Desk, match: FileMatch) -> Iterator[tuple[str, Pad]]:
    """One for each column that is tapped. An optional one has it only while it is marked."""
    asked = {topic[0]: it for topic, it in match.form.asked.items()}
    rows = iter(_KEYS[not all(it.is_tapped for it in asked.values()) :])
    for column, it in asked.items():
        offers = _offers(desk, match, column) if it.is_tapped else []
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
        yield column, replace(drawn, sealed=it.blank.sealed, at_desk=True, extras=more)


def _next_step(desk: Desk, match: FileMatch) -> View:
    """Going on has no preview, so it is not Enter: one too many would close a question unseen."""
    if match.failure and match.waiting:
        return NextStep(match.waiting, Button(ByHand.title, form_opener(ByHand, "Enter")))
    if match.waiting and desk.offers.find(DrawLots):
        hint = say("Draw by lot, or tap what each player has drawn.")
        return NextStep(hint, Button(DrawLots.title, desk.control(DrawLots(), "Enter")))
    if match.is_settling:
        return desk.settling(match)
    is_required = any(it.required and not it.after for it in match.form.asked.values())
    ready = (
        say("Everything is in.")
        if is_required
        else say("Nobody has to answer. Go on when all have had their chance.")
    )
    return NextStep(match.waiting or ready, Button(say("Go on"), desk.control(GoOn(), "n")))

"""The history, and the drawers in which a correction is put together."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry, Topic, tag_of
from engine.base.voice import Voice
from engine.base.words import Phrase, Refusal, say, say_n
from engine.log.corrections import Preview, find, insertable, misfits, preview, substitutes
from engine.log.differences import changed_fields
from engine.log.history import HistoryEvent, describe_entry, is_seen, place_of, search
from engine.log.records import Correction, Edit, kinds
from engine.log.replay import Amendment, Conflict
from engine.log.typed import as_typed
from engine.show.entries import Note
from engine.show.offers import offers
from engine.show.state import Show

from ...live.messages import Json
from ...live.templating import View
from ...widgets.control import Button, Control, partial_entry
from ...widgets.forms import Fields, unasked
from ...widgets.parts import Confirmation, EntryText, PeekButton
from ..actions import corrections as acts
from ..actions.view import Confirm
from ..context import Desk
from ..openers import CLOSE, form_opener, opener
from ..state import DraftDrawer, EditDrawer, HistoryDrawer, StaleView

_PAGE = 60


class AmendmentText(View, frozen=True):
    old: EntryText | None
    new: EntryText | None
    #: The fields that differ, where the two texts do not tell it all.
    changes: list[Phrase]
    #: The entry was kept unchanged, though it now has another effect.
    kept: bool = False

    @classmethod
    def of(cls, amendment: Amendment, before: Show | None, openly: bool) -> "AmendmentText":
        if amendment.substitute:
            return cls(None, None, [amendment.substitute.describe()])
        entries = amendment.old, amendment.new
        old, new = (EntryText.of(e, before, openly) if e else None for e in entries)
        if amendment.old is None or amendment.new is None or amendment.old == amendment.new:
            return cls(old, new, [], kept=amendment.old == amendment.new)
        changes = changed_fields(amendment.old, amendment.new)
        is_masked = not openly and any(e and e.secret() is not None for e in entries)
        return cls(old, new, changes if not is_masked and (old == new or changes[1:]) else [])


class Edits(Struct, frozen=True):
    """What can be done to one entry."""

    change: Control | None
    void: Control
    insert: Control


class HistoryItem(Struct, frozen=True):
    text: EntryText
    event: HistoryEvent
    #: A correction has amendments, and no edits.
    edits: Edits | None
    amendments: list[AmendmentText]
    announce: Control | None
    place: Phrase | None
    time: datetime | None


class History(View, frozen=True):
    drawer: HistoryDrawer
    peek: PeekButton
    events: list[HistoryItem]
    later: Control | None
    earlier: Control | None
    search: Control = opener(HistoryDrawer())
    note: Control = form_opener(Note)


class Misfit(Struct, frozen=True):
    text: EntryText
    conflict: Conflict
    edits: Edits
    #: Only for an entry that still fits, but would have another effect.
    keep: Control | None
    substitutes: list[Button]
    #: Voids the entry and those after it that would not fit either, if there are any.
    void_run: Button | None
    is_last: bool


class Draft(View, frozen=True):
    #: This id lasts as long as the draft, so that a typed reason outlives the forms of its edits.
    form_id: str
    #: Each with the control that drops it from the draft.
    amendments: list[tuple[AmendmentText, Control]]
    misfit: Misfit | None
    effects: list[Phrase]
    peek: PeekButton
    discard: Control = Control(act=Confirm())
    confirm: Control = Control(partial_entry(Correction), Confirm())


class Forgotten(View, frozen=True):
    before: Phrase
    place: Phrase
    kinds: list[Button]


class EditForm(View, frozen=True):
    id: str
    title: Phrase
    place: Phrase
    fields: Fields
    submit: Control
    back: Control = Control(act=acts.DropEdit())


def history_page(desk: Desk, drawer: HistoryDrawer, voice: Voice) -> History:
    def item(event: HistoryEvent) -> HistoryItem:
        return HistoryItem(
            text=desk.entry_text(event.entry, event.before),
            event=event,
            edits=_edits(event.id, event.entry) if event.before else None,
            amendments=list(map(amended, event.amendments)),
            announce=desk.announcement(event.id, event.entry),
            place=place_of(event.before, desk.show) if event.before else None,
            time=desk.session.time_of(event.id),
        )

    def amended(amendment: Amendment) -> AmendmentText:
        before = befores.get(amendment.id)
        seen = amendment.new is not None and is_seen(amendment.new, before, desk.show)
        return AmendmentText.of(amendment, before, desk.panel.peek or seen)

    befores = {applied.id: applied.before for applied in desk.session.applied}
    found, skip = search(desk.session, drawer.search, voice), drawer.skip
    shown = list(islice(found, skip, skip + _PAGE + 1))
    return History(
        drawer=drawer,
        peek=desk.peek(key=None),
        events=[item(event) for event in shown[:_PAGE]],
        later=opener(replace(drawer, skip=skip - _PAGE)) if skip else None,
        earlier=opener(replace(drawer, skip=skip + _PAGE)) if shown[_PAGE:] else None,
    )


def _edits(id: str, entry: Entry) -> Edits:
    return Edits(
        change=Control(act=acts.BeginEdit("change", id))
        if entry.declared(as_typed(entry), None)
        else None,
        void=Control(act=acts.DraftVoids((id,))),
        insert=Control(act=acts.BeginEdit("insert", id)),
    )


def draft(desk: Desk, drawer: DraftDrawer) -> Draft:
    try:
        drafted = preview(desk.session, drawer.edits)
    except Refusal as gone:
        raise StaleView from gone
    if not drafted.amendments:
        raise StaleView
    befores = {it.id: it.before for it in (*desk.session.applied, *drafted.applied)}
    return Draft(
        form_id=f"correct-{drawer.edits[0].target}",
        amendments=[
            (
                AmendmentText.of(amendment, befores.get(amendment.id), not desk.is_overlooked),
                Control(act=acts.Undraft(at)),
            )
            for at, amendment in enumerate(drafted.amendments)
        ],
        misfit=_misfit(desk, drafted, drawer.edits),
        effects=[say("Peek shows it, since players may be looking.")]
        if desk.is_overlooked
        else drafted.effects,
        peek=desk.peek(key=None),
    )


def _misfit(desk: Desk, drafted: Preview, edits: Sequence[Edit]) -> Misfit | None:
    if (conflict := drafted.conflict) is None:
        return None
    _, *after = run = misfits(drafted)
    label = say_n(
        "Void it and the {n} entry after it", "Void it and the {n} entries after it", len(after)
    )
    return Misfit(
        text=EntryText.of(conflict.entry, conflict.before, desk.panel.peek),
        conflict=conflict,
        edits=_edits(conflict.id, conflict.entry),
        keep=Control(act=acts.DraftKeep(conflict.id)) if conflict.shifted else None,
        substitutes=[
            Button(edit.describe(), Control(act=acts.DraftSubstitute(edit)))
            for edit in substitutes(desk.session, conflict, edits)
        ],
        void_run=Button(label, Control(act=acts.DraftVoids(tuple(run)))) if after else None,
        is_last=not drafted.unchecked,
    )


def discarding() -> Confirmation:
    return Confirmation(
        say("This correction is not confirmed yet. Discard it?"),
        about=None,
        yes=Button(say("Yes, discard it"), Control(act=Confirm(), key="y")),
        no=Button(say("No, go back"), CLOSE),
    )


def edit(desk: Desk, drawer: EditDrawer) -> Forgotten | EditForm:
    how, target = drawer.how, drawer.target
    try:
        entry, before = find(desk.session, drawer.edits, target)
    except Refusal as gone:
        raise StaleView from gone
    kind, values = type(entry), as_typed(entry)
    if how == "insert":
        if drawer.kind not in kinds():
            choices = [
                Button(title, Control(act=acts.BeginEdit(how, target, tag_of(choice), filled)))
                for choice in insertable(before)
                for title, filled in _forms_of(choice, before).items()
            ]
            return Forgotten(describe_entry(entry, before), place_of(before, desk.show), choices)
        kind, values = kinds()[drawer.kind], drawer.filled
    return EditForm(
        id=f"edit-{how}-{target}",
        title=_title(kind.topic_in(values), before) or kind.title,
        place=place_of(before, desk.show),
        fields=Fields.of(kind, values, "act.entry", before, focus=True),
        submit=Control(act=acts.DraftEntry(how, target, unasked(kind, values))),
    )


def _forms_of(kind: type[Entry], before: Show) -> dict[Phrase, Json]:
    """A game file's kinds have a form for each question that was open, and for each action."""
    if not kind.has_topics:
        return {kind.title: {}}
    topics = {offer.entry.topic: offer.entry for offer in offers(before).of(kind)}
    return {
        title: unasked(kind, as_typed(entry))
        for topic, entry in topics.items()
        if (title := _title(topic, before))
    }


def _title(topic: Topic, before: Show) -> Phrase | None:
    field = before.contest.field_of(topic) if before.contest else None
    return field.label if field else None

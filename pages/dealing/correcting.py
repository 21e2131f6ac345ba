"""The history, and the drawers in which a correction is put together."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from engine.entry import Entry, tag_of
from engine.fields import fields_of
from engine.log.corrections import DRAFT, find, insertable, preview
from engine.log.history import Happening, search
from engine.log.records import Correction, kinds
from engine.log.replay import Amendment
from engine.log.typed import as_typed
from engine.voice import Voice
from engine.words import Phrase, Refusal

from ..controls.acts import BeginEdit, Close, DraftEntry, DraftVoids, DropEdit
from ..controls.control import Button, Control, opener, unfinished
from ..controls.desk import Desk
from ..controls.forms import Fields, unasked
from ..controls.opened import DraftDrawer, EditDrawer, HistoryDrawer, StaleView
from ..controls.widgets import EntryText, PeekButton
from ..live.templating import View

_PAGE = 60
_CONFLICTS_SHOWN = 20


class AmendmentText(View, frozen=True):
    template = "amendment.html"

    old: EntryText | None
    new: EntryText | None

    @classmethod
    def of(cls, amendment: Amendment, openly: bool) -> "AmendmentText":
        entries = amendment.old, amendment.new
        return cls(*(EntryText.of(entry, openly) if entry else None for entry in entries))


class Edits(Struct, frozen=True):
    """What can be done to one entry."""

    change: Control | None
    void: Control
    insert: Control


class HistoryItem(Struct, frozen=True):
    text: EntryText
    #: A correction has amendments, and neither a place nor edits.
    place: Phrase | None
    edits: Edits | None
    corrected: bool
    amendments: list[AmendmentText]


class History(View, frozen=True):
    template = "history.html"

    sought: str
    skip: int
    search: Control
    peek: PeekButton
    happenings: list[HistoryItem]
    later: Control | None
    earlier: Control | None


class Misfit(Struct, frozen=True):
    text: EntryText
    place: Phrase
    reasons: tuple[Phrase, ...]
    #: None for one that the draft itself inserts.
    edits: Edits | None


class Draft(View, frozen=True):
    template = "draft.html"

    amendments: list[AmendmentText]
    conflicts: list[Misfit]
    more_conflicts: int
    effects: list[Phrase]
    peek: PeekButton
    undecided: int
    void_all: Control
    discard: Control
    confirm: Control


class Forgotten(View, frozen=True):
    template = "forgotten.html"

    before: Phrase
    place: Phrase
    kinds: list[Button]


class EditForm(View, frozen=True):
    template = "edit.html"

    id: str
    title: Phrase
    place: Phrase
    fields: Fields
    back: Control
    submit: Control


def history_page(desk: Desk, drawer: HistoryDrawer, voice: Voice) -> History:
    def item(happening: Happening) -> HistoryItem:
        before = happening.before
        return HistoryItem(
            text=desk.entry_text(happening.entry),
            place=before.place if before else None,
            edits=_edits(happening.id, happening.entry) if before else None,
            corrected=happening.corrected,
            amendments=[AmendmentText.of(made, desk.panel.peek) for made in happening.amendments],
        )

    found, skip = search(desk.session, drawer.search, voice), drawer.skip
    shown = list(islice(found, skip, skip + _PAGE + 1))
    return History(
        sought=drawer.search,
        skip=skip,
        search=opener(HistoryDrawer()),
        peek=desk.peek(),
        happenings=[item(happening) for happening in shown[:_PAGE]],
        later=opener(replace(drawer, skip=skip - _PAGE)) if skip else None,
        earlier=opener(replace(drawer, skip=skip + _PAGE)) if shown[_PAGE:] else None,
    )


def _edits(id: str, entry: Entry) -> Edits:
    kind: type = type(entry)
    return Edits(
        change=Control(act=BeginEdit("change", id)) if fields_of(kind) else None,
        void=Control(act=DraftVoids((id,))),
        insert=Control(act=BeginEdit("insert", id)),
    )


def draft(desk: Desk, drawer: DraftDrawer) -> Draft:
    try:
        drafted = preview(desk.session, drawer.edits)
    except Refusal as gone:
        raise StaleView from gone
    undecided = tuple(c.id for c in drafted.conflicts if not c.id.startswith(DRAFT))
    return Draft(
        amendments=[AmendmentText.of(amendment, openly=True) for amendment in drafted.amendments],
        conflicts=[
            Misfit(
                desk.entry_text(conflict.entry),
                conflict.before.place,
                conflict.reasons,
                _edits(conflict.id, conflict.entry) if conflict.id in undecided else None,
            )
            for conflict in drafted.conflicts[:_CONFLICTS_SHOWN]
        ],
        more_conflicts=len(drafted.conflicts[_CONFLICTS_SHOWN:]),
        effects=drafted.effects,
        peek=desk.peek(),
        undecided=len(undecided),
        void_all=Control(act=DraftVoids(undecided)),
        discard=opener(HistoryDrawer()),
        confirm=Control(unfinished(Correction), Close()),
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
                Button(choice.title, Control(act=BeginEdit(how, target, tag_of(choice))))
                for choice in insertable(before)
            ]
            return Forgotten(entry.describe(), before.place, choices)
        kind, values = kinds()[drawer.kind], {}
    return EditForm(
        id=f"edit-{how}-{target}",
        title=kind.title,
        place=before.place,
        fields=Fields.of(kind, values, "act.entry", before, focus=True),
        back=Control(act=DropEdit()),
        submit=Control(act=DraftEntry(how, target, unasked(kind, values))),
    )

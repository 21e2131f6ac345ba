"""Which view each drawer has, and the drawers that are no more than a form or a list of them."""

from engine.entry import Entry, tag_of
from engine.games import game_of
from engine.log.records import kinds
from engine.log.typed import read_entry
from engine.show.doubts import doubt
from engine.show.entries import Join, Note
from engine.show.rulings import RULINGS, Arrive, Reinstate, RuleDuel, RuleResult
from engine.show.state import Show
from engine.voice import Voice
from engine.words import Phrase, Refusal, say

from ..controls import opened
from ..controls.acts import Close, Insist, Open
from ..controls.control import CLOSE, Button, Control, form_button, keyed, opener
from ..controls.desk import Desk
from ..controls.forms import Fields, unasked
from ..controls.widgets import Question
from ..games import presenter_of
from ..live.messages import Json
from ..live.templating import View
from ..live.venue import Venue
from . import briefing, cast, correcting, duel_setup, duels, endings, gift, mission, purses, room


class Rulings(View, frozen=True):
    template = "ruling.html"

    forms: list[Button]


class EntryForm(View, frozen=True):
    template = "form.html"

    id: str
    title: Phrase
    fields: Fields
    record: Control


def drawer_view(desk: Desk, drawer: opened.Drawer, venue: Venue, voice: Voice) -> View:
    match drawer:
        case opened.GiftDrawer():
            return gift.gift(desk, drawer)
        case opened.SheetDrawer():
            return purses.sheet(desk, drawer)
        case opened.RulingDrawer():
            return _rulings(desk.show)
        case opened.CastDrawer():
            return cast.cast(desk)
        case opened.ArrivalDrawer():
            return cast.arrival(desk, voice)
        case opened.SeatingDrawer():
            return cast.seating(desk, drawer)
        case opened.StageDrawer():
            return room.stage(desk, drawer, venue)
        case opened.StepsDrawer():
            return room.steps(desk, drawer)
        case opened.BriefingDrawer():
            return briefing.slides(desk)
        case opened.NightDrawer():
            return endings.night(desk, voice)
        case opened.PhonesDrawer():
            return room.phones(desk, drawer, venue)
        case opened.HistoryDrawer():
            return correcting.history_page(desk, drawer, voice)
        case opened.EditDrawer():
            return correcting.edit(desk, drawer)
        case opened.DiscardDrawer():
            return correcting.discarding()
        case opened.DraftDrawer():
            return correcting.draft(desk, drawer)
        case opened.FormDrawer() if drawer.kind in kinds():
            return _entry_form(desk, kinds()[drawer.kind], drawer.filled)
        case opened.DuelDrawer():
            return duel_setup.duel_setup(desk, drawer)
        case opened.MissionDrawer():
            return mission.mission(desk, drawer)
        case opened.WinnerDrawer():
            return duels.winner(desk)
        case opened.QuestionDrawer():
            return _question(desk, drawer)
        case opened.GameDrawer() if contest := desk.show.contest:
            return presenter_of(game_of(contest).key).drawer(desk, contest, drawer)
    raise opened.StaleView


def drawer_id(drawer: opened.Drawer) -> str:
    """A drawer takes the focus when this changes."""
    match drawer:
        case opened.FormDrawer(name) | opened.GameDrawer(name):
            return f"drawer-{tag_of(drawer)}-{name}"
        case opened.EditDrawer():
            return f"drawer-edit-{drawer.kind}-{drawer.target}"
    return f"drawer-{tag_of(drawer)}"


def _rulings(show: Show) -> Rulings:
    filled = _as_things_stand(show)
    forms = [form_button(kind, filled.get(kind)) for kind in RULINGS if kind is not Arrive]
    return Rulings(keyed([*forms, cast.LATE_ARRIVAL, form_button(Note)]))


def _as_things_stand(show: Show) -> dict[type[Entry], Json]:
    """What the rulings that replace something open with."""
    if (episode := show.episode) is None:
        return {}
    return {
        RuleResult: {"winners": episode.winners, "candidates": episode.at_risk},
        RuleDuel: {"candidate": episode.candidate, "opponent": episode.opponent},
    }


def _question(desk: Desk, drawer: opened.QuestionDrawer) -> Question:
    try:
        entry = read_entry(drawer.entry, desk.show)
        question = doubt(desk.show, entry)
    except Refusal as moved_on:
        raise opened.StaleView from moved_on
    if question is None:
        raise opened.StaleView
    form = opener(opened.FormDrawer(tag_of(entry), drawer.entry), "Escape")
    return Question(
        question,
        about=desk.entry_text(entry),
        yes=Button(say("Yes, record it"), Control(entry, Insist(), "y")),
        no=Button(say("No, go back"), form if drawer.from_form else CLOSE),
    )


def _entry_form(desk: Desk, kind: type[Entry], filled: Json) -> EntryForm:
    fields = Fields.of(kind, filled, "entry", desk.show, focus=True)
    # Whoever comes in mid-match is either let into it next, or told why not.
    is_late = kind in (Join, Reinstate) and desk.show.contest and not desk.show.duel
    record = Control(unasked(kind, filled), Open(opened.ArrivalDrawer()) if is_late else Close())
    return EntryForm(f"form-{tag_of(kind)}", kind.title, fields, record)

"""Which view each drawer has, and the drawers that are no more than a form or a list of them."""

from engine.base.entry import Entry, tag_of
from engine.base.voice import Voice
from engine.base.words import Phrase, Refusal, say
from engine.games import game_of
from engine.games.contest.entries import Play
from engine.log.records import kinds
from engine.log.typed import read_entry
from engine.show.entries import Join, Note
from engine.show.rulings import RULINGS, Arrive, Reinstate, RuleDuel, RuleGarnets, RuleResult
from engine.show.state import Show

from ...games import presenter_of
from ...live.hosting import Hosting
from ...live.messages import Json
from ...live.templating import View
from ...widgets.control import Button, Control, keyed
from ...widgets.forms import Fields, unasked
from ...widgets.parts import Confirmation
from .. import state
from ..actions.view import Close, Confirm, Open
from ..confirming import question_before
from ..context import Desk
from ..openers import CLOSE, form_button, opener
from ..panels import duels, endings
from . import briefing, cast, corrections, duel_setup, garnets, joining, room, telling


class Rulings(View, frozen=True):
    forms: list[Button]


class EntryForm(View, frozen=True):
    id: str
    title: Phrase
    fields: Fields
    record: Control


def drawer_view(desk: Desk, drawer: state.Drawer, hosting: Hosting, voice: Voice) -> View:
    match drawer:
        case state.GiftDrawer():
            return garnets.gift(desk, drawer)
        case state.GarnetsDrawer():
            return garnets.sheet(desk, drawer)
        case state.RulingDrawer():
            return _rulings(desk.show)
        case state.CastDrawer():
            return cast.cast(desk)
        case state.ArrivalDrawer():
            return cast.arrival(desk, voice)
        case state.SeatingDrawer():
            return cast.seating(desk, drawer)
        case state.StageDrawer():
            return room.stage(desk, drawer, hosting)
        case state.StepsDrawer():
            return room.steps(desk, drawer)
        case state.BriefingDrawer():
            return briefing.slides(desk)
        case state.NightDrawer():
            return endings.night(desk, voice)
        case state.PhonesDrawer():
            return room.phones(desk, drawer, hosting)
        case state.JoinDrawer():
            return joining.admitting(desk, hosting)
        case state.TellDrawer():
            return telling.tell(desk, drawer)
        case state.HistoryDrawer():
            return corrections.history_page(desk, drawer, voice)
        case state.EditDrawer():
            return corrections.edit(desk, drawer)
        case state.DiscardDrawer():
            return corrections.discarding()
        case state.DraftDrawer():
            return corrections.draft(desk, drawer)
        case state.FormDrawer() if drawer.kind in kinds():
            return _entry_form(desk, kinds()[drawer.kind], drawer.filled)
        case state.DuelDrawer():
            return duel_setup.duel_setup(desk, drawer)
        case state.MissionDrawer():
            return duels.mission(desk, drawer)
        case state.WinnerDrawer():
            return duels.winner(desk)
        case state.ConfirmationDrawer():
            return _question(desk, drawer)
        case state.GameDrawer() if contest := desk.show.contest:
            return presenter_of(game_of(contest).screens).drawer(desk, contest, drawer)
    raise state.StaleView


def drawer_id(drawer: state.Drawer) -> str:
    """A drawer takes the focus when this changes."""
    match drawer:
        case state.FormDrawer(name) | state.GameDrawer(name) | state.TellDrawer(name):
            return f"drawer-{tag_of(drawer)}-{name}"
        case state.GiftDrawer(giver, taker):
            return f"drawer-gift-{giver}-{taker}"
        case state.EditDrawer():
            return f"drawer-edit-{drawer.kind}-{drawer.target}"
    return f"drawer-{tag_of(drawer)}"


def _rulings(show: Show) -> Rulings:
    filled = _as_things_stand(show)
    kinds = (kind for kind in RULINGS if kind not in (RuleGarnets, Arrive))
    forms = [form_button(kind, filled.get(kind)) for kind in kinds]
    return Rulings(keyed([form_button(Note), *forms, cast.LATE_ARRIVAL]))


def _as_things_stand(show: Show) -> dict[type[Entry], Json]:
    """The current result and duellists, to fill the forms of the rulings that replace them."""
    if (episode := show.episode) is None:
        return {}
    return {
        RuleResult: {"winners": episode.winners, "candidates": episode.at_risk},
        RuleDuel: {"candidate": episode.candidate, "opponent": episode.opponent},
    }


def _question(desk: Desk, drawer: state.ConfirmationDrawer) -> Confirmation:
    try:
        entry = read_entry(drawer.entry, desk.show)
        question = question_before(entry, desk.show, desk.panel)
    except Refusal as moved_on:
        raise state.StaleView from moved_on
    if question is None:
        raise state.StaleView
    form = opener(state.FormDrawer(tag_of(entry), drawer.entry), "Escape")
    return Confirmation(
        question,
        # Under a question, “Settled” would read as if it had been done.
        about=None if entry.decisive and isinstance(entry, Play) else desk.entry_text(entry),
        yes=Button(say("Yes, record it"), Control(entry, Confirm(), "y")),
        no=Button(say("No, go back"), form if drawer.from_form else CLOSE),
    )


def _entry_form(desk: Desk, kind: type[Entry], filled: Json) -> EntryForm:
    fields = Fields.of(kind, filled, "entry", desk.show, focus=True)
    # Whoever comes in mid-match is either let into it next, or told why not.
    is_late = kind in (Join, Reinstate) and desk.show.contest and not desk.show.duel
    record = Control(unasked(kind, filled), Open(state.ArrivalDrawer()) if is_late else Close())
    return EntryForm(f"form-{tag_of(kind)}", kind.title, fields, record)

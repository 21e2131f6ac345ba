"""Which view each drawer has, and the drawers that are no more than a form or a list of them."""

from engine.entry import Entry, tag_of
from engine.games import GAMES, game_of
from engine.log.records import kinds
from engine.log.typed import as_typed, read_entry
from engine.show.doubts import doubt
from engine.show.entries import Join, Rename, Terms
from engine.show.rulings import RULINGS, RuleDuel, RuleResult, Withdraw
from engine.show.state import Show
from engine.voice import Voice
from engine.words import Phrase, Refusal, say

from ..controls import opened
from ..controls.acts import Close, Insist
from ..controls.control import CLOSE, Button, Control, choice_key, form_opener, opener
from ..controls.desk import Desk
from ..controls.forms import Fields, unasked
from ..controls.widgets import Question
from ..games import presenter_of
from ..live.messages import Json
from ..live.templating import View
from ..live.venue import Venue
from . import correcting, duel_setup, duels, garnets, mission, room


class Rulings(View, frozen=True):
    template = "ruling.html"

    forms: list[Button]


class Cast(View, frozen=True):
    template = "cast.html"

    forms: list[Button]
    #: The games that have a scoresheet for this cast, by its address without an ending.
    sheets: dict[str, Phrase]


class EntryForm(View, frozen=True):
    template = "form.html"

    id: str
    title: Phrase
    fields: Fields
    record: Control


def drawer_view(desk: Desk, drawer: opened.Drawer, venue: Venue, voice: Voice) -> View:
    match drawer:
        case opened.GiftDrawer():
            return garnets.gift(desk, drawer)
        case opened.CountDrawer():
            return garnets.count(desk, drawer)
        case opened.RulingDrawer():
            return Rulings(_forms({kind: {} for kind in RULINGS} | _as_things_stand(desk.show)))
        case opened.CastDrawer():
            return _cast(desk)
        case opened.StageDrawer():
            return room.stage(desk, drawer, venue)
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


def _forms(filled: dict[type[Entry], Json]) -> list[Button]:
    return [
        Button(kind.title, form_opener(kind, choice_key(at), **values))
        for at, (kind, values) in enumerate(filled.items())
    ]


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


def _cast(desk: Desk) -> Cast:
    show = desk.show
    sheets = {
        f"/live/{desk.session.cover.id}/blank/{game.key}": game.name
        for game in GAMES.values()
        if game.sheet and (game.is_duel or len(show.active) in game.seats)
    }
    return Cast(_forms({Rename: {}, Join: {}, Withdraw: {}, Terms: as_typed(show.terms)}), sheets)


def _entry_form(desk: Desk, kind: type[Entry], filled: Json) -> EntryForm:
    fields = Fields.of(kind, filled, "entry", desk.show, focus=True)
    record = Control(unasked(kind, filled), Close())
    return EntryForm(f"form-{tag_of(kind)}", kind.title, fields, record)

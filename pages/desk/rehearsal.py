"""What a rehearsal adds beside the panel: its stage, what happens at the table, and Play on."""

from contextlib import suppress

from msgspec.structs import replace

from engine.base.words import Phrase, Refusal, say
from engine.games.contest.entries import Play
from engine.log.records import Undo
from engine.practice.rehearsal import StandIns

from ..live.templating import View
from ..widgets.control import Button, Control
from ..widgets.parts import EntryText
from .actions.practice import PlayOn
from .context import Desk
from .panels.endings import END_THE_NIGHT, ending_controls

_PLAY_ON, _TO_THE_END = say("Play on"), say("To the end")


class Rehearsing(View, frozen=True):
    #: What a player says or draws next. The host may tap it in, or leave that to `enter`.
    at_the_table: EntryText | None
    hint: Phrase | None
    #: The last is the next step.
    buttons: list[Button]
    enter: Control = Control(act=PlayOn("entry"), key="[", repeats="always")


class RehearsalOver(View, frozen=True):
    """Stands while the page goes back to the desk."""


def rehearsing(desk: Desk, stand_ins: StandIns) -> Rehearsing:
    session, show = desk.session, desk.show
    if ending := ending_controls(desk):
        over = say("The match is over. The stage gives out its ending part by part.")
        return Rehearsing(None, over, [Button(_PLAY_ON, replace(ending.next.control, key="]"))])
    entry, hint = None, None
    with suppress(Refusal):  # Play on tells it.
        entry = stand_ins.next_entry(session)
    if entry is None and show.contest is None:
        ends = [Button(say("End the night"), replace(END_THE_NIGHT, key="]"))]
        hint = say("Start another match, or end the rehearsal.")
        return Rehearsing(None, hint, ends if show.past and not desk.opened.drawer else [])
    if isinstance(session.records[-1].entry, Undo):
        hint = say("After Undo, the stand-ins wait for your next entry.")
    elif isinstance(entry, Play) and entry.personal:
        hint = say("Waiting for a real phone. Play on answers for it.")
    is_seen_by_all = isinstance(entry, Play) and not (entry.personal or entry.decisive)
    return Rehearsing(
        EntryText.of(session.completed(entry), show, True) if entry and is_seen_by_all else None,
        hint,
        [
            Button(_TO_THE_END, Control(act=PlayOn("end"), key="\\")),
            Button(_PLAY_ON, Control(act=PlayOn("settlement"), key="]")),
        ],
    )

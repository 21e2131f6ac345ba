"""What a rehearsal adds beside the panel: its stage, what happens at the table, and Play on."""

from msgspec.structs import replace

from engine.base.entry import player_of
from engine.base.words import Phrase, Refusal, say
from engine.games.contest.entries import Play, is_personal
from engine.games.gamefile.entries import DrawLots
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
    hint: Phrase
    #: The last is the next step.
    buttons: list[Button]
    enter: Control = Control(act=PlayOn("entry"), key="[", repeats="always")


class RehearsalOver(View, frozen=True):
    """It waits for a tap, so that no key meant for the rehearsal falls on the real show."""


def rehearsing(desk: Desk, stand_ins: StandIns) -> Rehearsing:
    session, show = desk.session, desk.show
    if ending := ending_controls(desk):
        over = say("The match is over. The stage gives out its ending part by part.")
        return Rehearsing(None, over, [Button(_PLAY_ON, replace(ending.next.control, key="]"))])
    try:
        entry = stand_ins.next_entry(session)
    except Refusal as refusal:
        return Rehearsing(None, refusal.phrases[0], [])
    if entry is None and show.contest:
        return Rehearsing(None, say("The stand-ins cannot go on. The next step is yours."), [])
    if entry is None:
        ends = [Button(say("End the night"), replace(END_THE_NIGHT, key="]"))]
        hint = say("Start another match, or end the rehearsal.")
        return Rehearsing(None, hint, ends if show.past and not desk.opened.drawer else [])
    told, hint = None, say("The next step is the dealer's. Take it, or let Play on.")
    if isinstance(session.records[-1].entry, Undo):
        hint = say("After Undo, the stand-ins wait for your next entry.")
    elif is_personal(entry) and player_of(entry) in desk.connected:
        hint = say("Waiting for a real phone. Play on answers for it.")
    elif isinstance(entry, Play) and not (entry.decisive or isinstance(entry, DrawLots)):
        told = EntryText.of(session.completed(entry), show, openly=True)
    return Rehearsing(
        told,
        hint,
        [
            Button(_TO_THE_END, Control(act=PlayOn("end"), key="\\")),
            Button(_PLAY_ON, Control(act=PlayOn("settlement"), key="]")),
        ],
    )

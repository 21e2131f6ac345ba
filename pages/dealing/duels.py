"""A duel at the desk: what stands around its game's own panel, and the naming of its winner."""

from engine.audience import DuelView, contest_view
from engine.contest.rounds import SealedRounds, Settle, TurnOver
from engine.games import game_of
from engine.show.duel import Duel
from engine.show.entries import VERDICT_ENTRIES, CloseEpisode, EndDuel
from engine.words import Phrase, Who, say

from ..controls.acts import Close
from ..controls.control import Button, Control, form_opener, opener
from ..controls.desk import Desk
from ..controls.opened import StaleView, WinnerDrawer
from ..controls.widgets import PeekButton, PhoneLock, Picker
from ..games import presenter_of
from ..live.templating import View
from .mission import mission_buttons


class DuelPanel(View, frozen=True):
    template = "duel.html"

    duel: DuelView
    #: What the room sees.
    board: View
    #: The game's own panel, until it is over.
    play: View | None
    peek: PeekButton | None
    phone_lock: PhoneLock | None
    #: The last is the next step, if `is_due`.
    buttons: list[Button]
    is_due: bool


class Winner(View, frozen=True):
    template = "winner.html"

    note: Phrase
    duellists: Picker
    other_ways: list[Button]


def duel_panel(desk: Desk, duel: Duel) -> DuelPanel:
    contest, game = duel.contest, game_of(duel.contest)
    presenter, seen = presenter_of(game.key), contest_view(contest, desk.cues, in_duel=True)
    has_secrets = not game.hosts_own and not contest.finished
    can_settle = desk.offers.find(Settle) is not None
    buttons = mission_buttons(desk)
    if not duel.earned:
        buttons.append(Button(say("Name the winner…"), opener(WinnerDrawer(), "n")))
    elif can_settle:
        buttons.append(_confirmation(duel, None))
    if desk.offers.find(TurnOver):
        buttons.append(Button(say("Turn one over"), Control(TurnOver(), key="o")))
    if duel.earned and not can_settle:
        buttons.append(_confirmation(duel, "Enter"))
    elif isinstance(contest, SealedRounds) and not contest.finished:
        buttons.append(Button(say("Give the verdict"), desk.control(Settle(), "Enter")))
    return DuelPanel(
        duel=DuelView.of(duel),
        board=presenter.scene(seen.board, seen),
        play=None if contest.finished else presenter.panel(desk, contest),
        peek=desk.peek() if has_secrets else None,
        phone_lock=desk.phone_lock if has_secrets else None,
        buttons=buttons,
        is_due=can_settle or bool(duel.earned),
    )


def _confirmation(duel: Duel, key: str | None) -> Button:
    assert duel.earned is not None
    label = say("Confirm: {who} wins", who=Who(duel.earned))
    return Button(label, Control(VERDICT_ENTRIES[duel.role](duel.earned), key=key))


def winner(desk: Desk) -> Winner:
    if (duel := desk.show.duel) is None or duel.earned:
        raise StaleView
    other_ways = []
    if duel.role == "death_match":
        other_ways.append(Button(say("Close another way…"), form_opener(CloseEpisode, "c")))
    elif duel.role == "alone":
        other_ways.append(
            Button(say("End it with no winner"), Control(EndDuel(None), Close(), "c"))
        )
    kind = VERDICT_ENTRIES[duel.role]
    return Winner(
        say("This ends the duel now, as a forfeit.")
        if duel.is_refereed
        else say("This ends the duel."),
        desk.picker(duel.contest.players, lambda p: Control(kind(p), Close()), purses=False),
        other_ways,
    )

"""A duel at the desk: the frame of its game's panel, naming a winner, and the Black Mission."""

from engine.audience import DuelView, contest_view
from engine.base.words import Phrase, PlayerId, Who, per_player, say
from engine.games import game_of
from engine.games.contest.duelling import score_line
from engine.games.contest.rounds import SealedRounds, Settle, TurnOver
from engine.games.contest.steps import Step
from engine.show.duel import Duel, Final
from engine.show.entries import VERDICT_ENTRIES, BlackMission, CloseEpisode, EndDuel
from engine.show.mission import PRICE

from ...games import presenter_of
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import PeekButton, PhoneLock, Picker
from ..actions.view import Close
from ..context import Desk
from ..openers import form_opener, opener
from ..state import MissionDrawer, StaleView, WinnerDrawer


class DuelPanel(View, frozen=True):
    duel: DuelView
    #: What the room sees.
    board: View
    #: The game's own panel, until it is over.
    play: View | None
    peek: PeekButton | None
    phone_lock: PhoneLock | None
    #: With Peek, what was played in the last round.
    peeked: Phrase | None
    #: In the final, its game and score.
    series: Phrase | None
    #: The last button is the next step, if `is_due`.
    buttons: list[Button]
    is_due: bool


class Winner(View, frozen=True):
    score: Phrase
    note: Phrase
    duellists: Picker
    other_ways: list[Button]


class Mission(View, frozen=True):
    player: PlayerId
    price: int
    replacements: Picker
    failed: Control


def duel_panel(desk: Desk, duel: Duel) -> DuelPanel:
    contest, game = duel.contest, game_of(duel.contest)
    presenter, seen = presenter_of(game.screens), contest_view(contest, desk.cues)
    final = desk.show.final if duel.role == "final" else None
    has_secrets = not game.hosts_own
    can_settle = desk.offers.find(Settle) is not None
    buttons = mission_buttons(desk)
    if not duel.earned:
        buttons.append(Button(say("Name the winner…"), opener(WinnerDrawer(), "n")))
    elif can_settle:
        buttons.append(_confirmation(duel))
    if desk.offers.find(TurnOver):
        buttons.append(Button(say("Turn one over"), Control(TurnOver(), key="o")))
    if duel.earned and not can_settle:
        buttons.append(_confirmation(duel))
    elif isinstance(contest, SealedRounds) and not contest.finished:
        buttons.append(Button(say("Give the verdict"), desk.control(Settle(), "Enter")))
    return DuelPanel(
        duel=DuelView.of(duel),
        board=presenter.scene(seen.board, seen),
        play=None if contest.finished else presenter.panel(desk, contest),
        peek=desk.peek() if has_secrets else None,
        phone_lock=desk.phone_lock if has_secrets else None,
        peeked=_played(contest.steps[-1]) if desk.panel.peek and contest.steps else None,
        series=_series(final) if final else None,
        buttons=buttons,
        is_due=can_settle or bool(duel.earned),
    )


def _series(final: Final) -> Phrase:
    game = say("The final, game {number}", number=len(final.verdicts) + 1)
    return say("{game} · {score}", game=game, score=final.standing)


def _played(step: Step) -> Phrase:
    moves = per_player((move.player, move.played) for move in step.moves() if move.played != "")
    return say("{label}: {value}.", label=step.label, value=moves)


def _confirmation(duel: Duel) -> Button:
    """Its key is not Enter, since a doubled Enter would sweep the last verdict off the stage."""
    assert duel.earned is not None
    label = say("Confirm: {who} wins", who=Who(duel.earned))
    return Button(label, Control(VERDICT_ENTRIES[duel.role](duel.earned), key="c"))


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
        score_line(duel.contest.scores),
        say("This ends the duel now, as a forfeit.")
        if duel.is_refereed
        else say("This ends the duel."),
        desk.picker(duel.contest.players, lambda p: Control(kind(p), Close()), purses=False),
        other_ways,
    )


def mission_buttons(desk: Desk) -> list[Button]:
    challengers = [offer.player for offer in desk.offers.of(BlackMission) if offer.player]
    return [
        Button(say("Black Mission: {who}", who=Who(player)), opener(MissionDrawer(player), key))
        for player, key in zip(challengers, "bg", strict=False)
    ]


def mission(desk: Desk, drawer: MissionDrawer) -> Mission:
    if (offer := desk.offers.find(BlackMission, drawer.player)) is None:
        raise StaleView
    passing = desk.picker(
        filter(None, offer.choices("replacement")),
        lambda player: Control(offer.filled(replacement=player), Close()),
    )
    return Mission(drawer.player, PRICE, passing, Control(offer.entry, Close(), "x"))

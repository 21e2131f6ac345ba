"""The desk during a round of any game of questions."""

from engine.base.words import Value
from engine.games.contest.rounds import SealedRounds

from ..desk.context import Desk
from ..live.templating import View
from ..widgets.control import Button
from ..widgets.parts import PeekButton, PhoneLock, Settlement
from .actions import action_buttons
from .answers import Answers, answers
from .pads import Artwork


class RoundPanel(View, frozen=True):
    title: Value
    #: What must come before the answers, if anything must.
    first: Button | None
    actions: list[Button]
    phone_lock: PhoneLock
    peek: PeekButton
    answers: Answers
    settlement: Settlement | None
    settling: View


def round_panel(desk: Desk, contest: SealedRounds, artwork: Artwork) -> View:
    asked = answers(desk, contest, artwork)
    if desk.show.duel:  # The duel's own panel stands around it.
        return asked
    prompts = (it.prompt for it in contest.questions() if it.is_open and it.prompt)
    return in_a_frame(desk, contest, asked, next(prompts, contest.progress), action_buttons(desk))


def in_a_frame(
    desk: Desk,
    contest: SealedRounds,
    asked: Answers,
    title: Value,
    actions: list[Button],
    first: Button | None = None,
) -> RoundPanel:
    return RoundPanel(
        title=title,
        first=first,
        actions=[] if desk.panel.preview else actions,
        phone_lock=desk.phone_lock,
        peek=desk.peek(),
        answers=asked,
        settlement=desk.settlement(contest),
        settling=desk.settling(contest),
    )

"""A sealed question on the desk: its form, its answers, and what they come to."""

from msgspec.structs import replace

from engine.base.words import Phrase, PlayerId, say
from engine.games.contest.questions import seat_name
from engine.games.contest.rounds import TurnOver
from engine.games.other.asking import KINDS, REVEALS, AskQuestion, CloseQuestion, Kind
from engine.games.other.board import PollBoard, poll_board
from engine.games.other.match import OtherMatch
from engine.games.other.poll import Poll
from engine.log.typed import as_typed

from ...desk.actions.view import Close
from ...desk.context import Desk
from ...desk.openers import opener
from ...desk.state import GameDrawer, StaleView
from ...live.templating import View
from ...widgets.control import Button, Control, choice_key, partial_entry
from ...widgets.forms import Fields
from ...widgets.parts import PeekButton, PhoneLock
from ..answers import Answers, answers
from ..pads import Artwork

#: The form before its kind is chosen. Nothing has the cursor then, so that a digit can choose.
ASK = GameDrawer("ask")
#: The form's fields, above who is asked. Letters that are typed go to the first.
_FIELDS: dict[Kind, tuple[str, ...]] = {
    "number": ("text", "low", "high"),
    "option": ("options", "text"),
    "player": ("text",),
}
#: None is Enter, so that one Enter too many after the last slip reveals nothing.
_CLOSINGS = [
    (say("Keep secret"), CloseQuestion("secret"), "s"),
    (say("Tally only"), CloseQuestion("tally"), "t"),
    (say("Reveal all"), CloseQuestion("all"), "a"),
]


class QuestionForm(View, frozen=True):
    id: str
    kinds: list[Button]
    fields: Fields
    #: Each ticks its players, and no others.
    groups: list[Button]
    ask: Control


class PollResult(View, frozen=True):
    """A question's answers, as far as they are revealed; or with Peek, all of them."""

    state: Phrase | None
    board: PollBoard

    @classmethod
    def of(cls, poll: Poll, peek: bool) -> "PollResult":
        state = REVEALS[poll.reveal] if poll.reveal else None
        if peek and poll.reveal != "all":
            state = say("Only you see this")
        return cls(state, poll_board(poll, private=peek))


class Answering(View, frozen=True):
    title: Phrase
    wanted: Phrase | None
    phone_lock: PhoneLock
    peek: PeekButton
    answers: Answers
    poll_results: list[PollResult]
    waiting: Phrase
    turn_over: Control
    closings: list[Button]


def question_form(desk: Desk, match: OtherMatch, drawer: GameDrawer) -> QuestionForm:
    if match.open_poll:
        raise StaleView
    last = match.polls[-1].ask.kind if match.polls else "number"
    kind = next((kind for kind in KINDS if kind == drawer.key), last)
    alike = [poll.ask for poll in match.polls if poll.ask.kind == kind]
    given = (as_typed(alike[-1]) if alike else {}) | {"text": "", "players": match.present}
    inputs = Fields.of(AskQuestion, given, "entry", desk.show, focus=True).by_field
    asked = inputs["players"]
    asked = replace(asked, options=[it for it in asked.options if it.player in match.present])
    first = None if drawer == ASK else _FIELDS[kind][0]
    groups: dict[Phrase, tuple[PlayerId, ...]] = {
        say("Everybody"): match.present,
        **{say("Team {team}", team=it.number): it.members for it in match.team_standings()},
        say("Nobody"): (),
    }
    return QuestionForm(
        id=desk.element_id("question"),
        kinds=[
            Button(label, opener(GameDrawer(other), choice_key(at), pressed=other == kind))
            for at, (other, label) in enumerate(KINDS.items())
        ],
        fields=Fields([replace(inputs[it], focus=it == first) for it in _FIELDS[kind]] + [asked]),
        groups=[
            Button(label, Control(page={"tick": {"only": it}})) for label, it in groups.items()
        ],
        ask=Control(partial_entry(AskQuestion, kind=kind), Close()),
    )


def answering(desk: Desk, match: OtherMatch, poll: Poll) -> Answering:
    peek, missing = desk.panel.peek, desk.show.in_seats(poll.question.missing)
    shown = match.polls_of_the_round if peek else [poll] * bool(poll.question.shown)
    return Answering(
        title=poll.title,
        wanted=poll.ask.wanted if poll.ask.text and poll.ask.kind == "number" else None,
        phone_lock=desk.phone_lock,
        peek=desk.peek(),
        answers=answers(desk, match, Artwork(), passes="astop"),
        poll_results=[PollResult.of(it, peek) for it in shown],
        waiting=say("Waiting for {what}.", what=tuple(map(seat_name, missing)))
        if missing
        else say("Everything is in."),
        turn_over=desk.control(TurnOver(), "o"),
        closings=[Button(label, Control(it, key=key)) for label, it, key in _CLOSINGS],
    )

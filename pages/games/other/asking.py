"""A sealed question on the desk: its form, its answers, and what they come to."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.words import Phrase, PlayerId, Who, everyone, say
from engine.games.contest.offers import Offer
from engine.games.contest.rounds import TurnOver
from engine.games.other.asking import ANSWERS, KINDS, REVEALS, AskQuestion, CloseQuestion, Kind
from engine.games.other.board import QuestionBoard, question_board
from engine.games.other.match import OtherMatch
from engine.games.other.question import Question
from engine.log.typed import NEXT, as_typed

from ...desk.actions.view import Close, PointAt
from ...desk.context import Desk
from ...desk.openers import opener
from ...desk.state import GameDrawer, StaleView
from ...live.templating import View
from ...widgets.control import Button, Control, choice_key, partial_entry
from ...widgets.forms import Fields
from ...widgets.parts import Amount, PeekButton, PhoneLock, first_takes_digits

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
    template = "asking.html"

    id: str
    kinds: list[Button]
    fields: Fields
    #: Each ticks its players, and no others.
    groups: dict[Phrase, tuple[PlayerId, ...]]
    ask: Control


class Reckoning(View, frozen=True):
    """A question's answers, as far as they are revealed; or with Peek, all of them."""

    template = "reckoning.html"

    state: Phrase | None
    board: QuestionBoard

    @classmethod
    def of(cls, question: Question, peek: bool) -> "Reckoning":
        state = REVEALS[question.reveal] if question.reveal else None
        if peek and question.reveal != "all":
            state = say("Only you see this")
        return cls(state, question_board(question, private=peek))


class Chooser(Struct, frozen=True):
    """Somebody who answers with an option or a player."""

    player: PlayerId
    point_at: Control
    is_in: bool
    by_phone: bool


class Choosing(View, frozen=True):
    """One pad for all, so that a glance sees no more than who has answered."""

    template = "choosing.html"

    choosers: list[Chooser]
    #: Whose answer the pad takes.
    marked: PlayerId | None
    choices: list[Button]
    skip: Control | None
    take_back: Control | None


class Answering(View, frozen=True):
    template = "answering.html"

    title: Phrase
    wanted: Phrase | None
    phone_lock: PhoneLock
    peek: PeekButton
    #: The answers are entered by one of these.
    numbers: list[Amount]
    choosing: Choosing | None
    reckoning: Reckoning | None
    waiting: Phrase
    turn_over: Control
    closings: list[Button]


def question_form(desk: Desk, match: OtherMatch, drawer: GameDrawer) -> QuestionForm:
    kind = next((kind for kind in KINDS if kind == drawer.key), None)
    if kind is None or match.open_question:
        raise StaleView
    alike = [question.ask for question in match.questions if question.ask.kind == kind]
    given = (as_typed(alike[-1]) if alike else {}) | {"text": "", "players": match.present}
    inputs = Fields.of(AskQuestion, given, "entry", desk.show, focus=True).by_field
    asked = inputs["players"]
    asked = replace(asked, options=[it for it in asked.options if it.player in match.present])
    return QuestionForm(
        id=desk.element_id("question"),
        kinds=[
            Button(label, opener(GameDrawer(other), choice_key(at), pressed=other == kind))
            for at, (other, label) in enumerate(KINDS.items())
        ],
        # Nothing has the cursor at first, so that a digit can choose the kind.
        fields=Fields([replace(inputs[name], focus=False) for name in _FIELDS[kind]] + [asked]),
        groups={
            say("Everybody"): match.present,
            **{say("Team {team}", team=it.number): it.members for it in match.team_standings()},
            say("Nobody"): (),
        },
        ask=Control(partial_entry(AskQuestion, kind=kind), Close()),
    )


def answering(desk: Desk, question: Question) -> Answering:
    offers, missing = desk.offers.of(ANSWERS[question.ask.kind]), question.missing
    is_number = question.ask.kind == "number"
    numbers = [
        desk.amount(offer, question.numbers.get(offer.player or ""), masked=True)
        for offer in offers
        if is_number
    ]
    peek = desk.panel.peek
    return Answering(
        title=question.title,
        wanted=question.ask.wanted if question.ask.text and is_number else None,
        phone_lock=desk.phone_lock,
        peek=desk.peek(),
        numbers=[replace(field, passes="astop") for field in first_takes_digits(numbers)],
        choosing=_choosing(desk, question, offers) if offers and not is_number else None,
        reckoning=Reckoning.of(question, peek) if peek or question.turned else None,
        waiting=say("Waiting for {what}.", what=everyone(desk.show.in_seats(missing)))
        if missing
        else say("Everything is in."),
        turn_over=desk.control(TurnOver(), "o", settles=True),
        closings=[
            Button(label, Control(it, key=key, settles=True)) for label, it, key in _CLOSINGS
        ],
    )


def _choosing(desk: Desk, question: Question, offers: list[Offer]) -> Choosing:
    kind, marked = type(offers[0].entry), desk.panel.marked(offers)
    *choices, nothing = offers[0].choices("choice")
    is_vote = question.ask.kind == "player"
    players = [offer.player for offer in offers if offer.player]
    after = players.index(marked) + 1 if marked else 0
    others = [p for p in players[after:] + players[:after] if p in question.missing and p != marked]
    return Choosing(
        choosers=[
            Chooser(
                player,
                Control(act=PointAt(player), pressed=player == marked),
                is_in=player in question.answers,
                by_phone=player in question.answers and desk.came_by_phone(kind, player),
            )
            for player in players
        ],
        marked=marked,
        choices=[
            Button(
                Who(choice) if is_vote else choice,
                Control(offers[0].filled(player=NEXT, choice=choice), key=choice_key(at)),
            )
            for at, choice in enumerate(desk.show.in_seats(choices) if is_vote else choices)
        ],
        skip=Control(act=PointAt(others[0]), key="k") if others else None,
        take_back=Control(offers[0].filled(player=marked, choice=nothing))
        if marked in question.answers
        else None,
    )

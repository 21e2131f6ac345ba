"""A game that the desk does not know, on the desk and the stage."""

from engine.audience import ContestView
from engine.contest.ranking import Scores
from engine.contest.rounds import Settle
from engine.games.other import GAME
from engine.games.other.entries import Declare, Finish, Score, StartOther
from engine.games.other.match import OtherBoard, OtherMatch
from engine.words import Phrase, PlayerId, Value

from ...controls.control import Control, form_opener, unfinished
from ...controls.desk import Desk
from ...controls.forms import Fields
from ...controls.widgets import Amount, Settlement
from ...live.templating import View
from ..presenter import Presenter, Setup


class Naming(View, frozen=True):
    template = "setup.html"

    fields: Fields


class Scoring(View, frozen=True):
    template = "desk.html"

    round: int
    scores: list[Amount]
    settlement: Settlement | None
    waiting: Phrase | None
    declare: Control
    finish: Control
    settle: Control


class LastRound(View, frozen=True):
    template = "stage.html"

    title: Value
    brief: list[Phrase]
    scores: Scores


class OtherPresenter(Presenter[OtherMatch, OtherBoard]):
    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        fields = Fields.of(
            StartOther, desk.opened.plan.filled(GAME), "entry", desk.show, focus=True
        )
        asked = Fields([input for input in fields.inputs if input.widget != "players"])
        return Setup(unfinished(StartOther, players=players), Naming(asked))

    def panel(self, desk: Desk, contest: OtherMatch) -> View:
        return Scoring(
            round=contest.round,
            scores=[
                desk.amount(offer, contest.entered.get(offer.player or ""))
                for offer in desk.offers.of(Score)
            ],
            settlement=desk.settlement(contest),
            waiting=contest.waiting,
            declare=form_opener(Declare, "n"),
            finish=desk.control(Finish(), "e", settles=True),
            settle=desk.control(Settle(), "Enter", settles=True),
        )

    def scene(self, board: OtherBoard, contest: ContestView) -> View:
        return LastRound(contest.title, contest.brief, board.last_round)


PRESENTER = OtherPresenter(GAME)

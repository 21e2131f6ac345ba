"""What the room and each player may see of the host's own game."""

from msgspec import Struct

from ...base.words import Phrase, PlayerId, Value
from ..contest.ranking import Scores, Tiers
from .asking import AskQuestion, Reveal
from .question import Question


class Slip(Struct, frozen=True):
    player: PlayerId
    handed_in: bool
    #: Only once it has been turned over.
    answer: "Value | None"


class QuestionBoard(Struct, frozen=True):
    ask: AskQuestion
    number: int
    title: Phrase
    slips: tuple[Slip, ...]
    #: None while it is open.
    reveal: Reveal | None
    #: These two are empty until the tally is revealed.
    tally: dict[Value, int]
    reckoning: list[Phrase]


class OtherBoard(Struct, frozen=True):
    teams: Tiers
    #: The host's rules, who wins, and the teams.
    brief: list[Phrase]
    last_round: Scores
    #: The latest, if it was asked in this round.
    question: QuestionBoard | None
    #: The candidates that a vote has named.
    voted: tuple[PlayerId, ...]


class OwnAnswer(Struct, frozen=True):
    """To the open question."""

    ask: AskQuestion
    answer: "Value | None"


def question_board(question: Question, private: bool = False) -> QuestionBoard:
    """With `private`, it is the dealer's: as if all had been revealed."""
    answers, shown = question.answers, question.asked if private else question.shown
    tallied, named = private or question.is_tallied, private or question.reveal == "all"
    return QuestionBoard(
        ask=question.ask,
        number=question.number,
        title=question.title,
        slips=tuple(
            Slip(player, player in answers, answers.get(player) if player in shown else None)
            for player in question.asked
        ),
        reveal=question.reveal,
        tally=question.tally() if tallied else {},
        reckoning=question.reckoning(named) if tallied else [],
    )

"""What a dealer records during a game that the desk does not know."""

from typing import Annotated, Literal

from ...base import limits
from ...base.fields import Choice, Lines, Number, Players, Teams, Text
from ...base.words import Phrase, PlayerId, say
from ..contest.entries import Play, Start, Wager
from ..contest.ranking import Tiers, announce
from .asking import AskQuestion

SCORE = Number(say("score"), -limits.AMOUNT, optional=True, sums=True)
BEST = {"high": say("the highest score"), "low": say("the lowest score")}


class StartOther(Start, frozen=True, tag="other.start"):
    title = say("Another game begins")
    sentence = say("{name} begins")

    name: Annotated[str, Text(say("name of the game"), required=True, length=limits.NAME_LENGTH)]
    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    best: Annotated[Literal["high", "low"], Choice(say("who wins"), BEST)] = "high"
    text: Annotated[str, Lines(say("rules, if wanted"), length=limits.NOTE_LENGTH)] = ""
    teams: Annotated[Tiers, Teams(say("teams"))] = ()
    #: Those that were asked when it was last played, to offer again. Whom they ask is left open.
    questions: tuple[AskQuestion, ...] = ()

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.players


class Score(Wager, frozen=True, tag="other.score"):
    title = say("Score")
    sentence = say("{who} scores {amount}")
    empty_sentence = say("Score of {who} cleared")
    noun, nouns = say("score"), say("scores")
    personal = sealed = turns_over = False


class ScoreTeam(Play, frozen=True, tag="other.team_score"):
    """Gives each of a team the same score for this round."""

    title = say("Score of a team")
    sentence = say("Each of team {team} scores {amount}")
    empty_sentence = say("Scores of team {team} cleared")

    team: Annotated[int, Number(say("team"), 1, limits.TEAMS)]
    amount: Annotated[int | None, SCORE]


class ZeroRest(Play, frozen=True, tag="other.zero_rest"):
    title = say("The rest score 0")


class Finish(Play, frozen=True, tag="other.finish"):
    title = say("Match decided by the scores")
    decisive = True


class Declare(Play, frozen=True, tag="other.declare"):
    title = say("Name winners and candidates")
    decisive = True

    winners: Annotated[tuple[PlayerId, ...], Players(say("winners"))]
    candidates: Annotated[tuple[PlayerId, ...], Players(say("candidates"))]

    def describe(self) -> Phrase:
        return announce(self.winners, self.candidates)

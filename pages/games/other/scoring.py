"""The desk during a round of the host's own game."""

from msgspec import UNSET, Struct
from msgspec.structs import replace

from engine.base.words import Phrase, PlayerId, everyone, say
from engine.games.contest.protocol import Team
from engine.games.contest.rounds import Settle
from engine.games.other.asking import CarryNumbers, CarryVote
from engine.games.other.entries import Declare, Finish, ScoreTeam, ZeroRest
from engine.games.other.match import OtherMatch

from ...desk.context import Desk
from ...desk.openers import form_opener, opener
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import PeekButton, Settlement
from ..answers import Slips
from .asking import ASK, PollResult

#: The keys that still work from inside a score's field.
_PASSES = "xqg"


class TeamField(Struct, frozen=True):
    id: str
    team: Team
    control: Control
    #: What all its members have been given, if that is the same.
    value: int | None


class Scoring(View, frozen=True):
    round: int
    teams: list[TeamField]
    scores: Slips
    zero_rest: Control
    ask: Control
    again: Control | None
    #: The other questions that this game has had.
    earlier: list[Button]
    #: The last question of this round; with Peek, all of them.
    poll_results: list[PollResult]
    peek: PeekButton | None
    carry: Button | None
    voted: tuple[PlayerId, ...]
    settlement: Settlement | None
    waiting: Phrase | None
    declare: Control
    finish: Control
    settle: Control


def scoring(desk: Desk, match: OtherMatch) -> Scoring:
    polls, again = match.polls_of_the_round, match.again
    *_, scores = match.questions()
    teams = [_team_field(desk, match, team) for team in match.team_standings()]
    return Scoring(
        round=match.round,
        teams=teams,
        scores=replace(Slips.of(desk, scores), passes=_PASSES, takes_digits=not teams),
        zero_rest=replace(desk.control(ZeroRest(), "x"), settles=True),
        ask=opener(ASK, "q"),
        again=desk.control(again, "g") if again else None,
        earlier=[
            Button(ask.text or ask.wanted, Control(replace(ask, players=match.present)))
            for ask in match.known_questions
            if not again or ask != replace(again, players=(), edition=UNSET)
        ],
        poll_results=[
            PollResult.of(it, desk.panel.peek) for it in polls[0 if desk.panel.peek else -1 :]
        ],
        peek=desk.peek() if polls[1:] or any(it.reveal != "all" for it in polls) else None,
        carry=_carry(desk, match),
        voted=match.nominated,
        settlement=desk.settlement(match),
        waiting=match.waiting,
        declare=replace(form_opener(Declare, "n", candidates=match.nominated), settles=True),
        finish=desk.control(Finish(), "e"),
        settle=desk.control(Settle(), "Enter"),
    )


def _team_field(desk: Desk, match: OtherMatch, team: Team) -> TeamField:
    first, *others = {match.entered.get(player) for player in team.members}
    id = f"{desk.element_id('team')}-{team.number}"
    return TeamField(id, team, Control(ScoreTeam(team.number, None)), None if others else first)


def _carry(desk: Desk, match: OtherMatch) -> Button | None:
    if desk.offers.find(CarryNumbers):
        return Button(say("Use as the round's scores"), Control(CarryNumbers(), key="c"))
    if desk.offers.find(CarryVote):
        label = say("Make candidate: {who}", who=everyone(match.most_voted))
        return Button(label, Control(CarryVote(), key="c"))
    return None

"""A match whose scores the dealer works out, and the desk adds up."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, Self

from msgspec.structs import replace

from ...base import limits
from ...base.entry import player_of
from ...base.fields import fields_of, tidy
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, everyone, refuse, say, signed
from ..contest.entries import Play, misplaced, written_rules
from ..contest.lineup import joined
from ..contest.offers import Offer, Several, Written
from ..contest.protocol import Contest, Outcome, Purse, Team
from ..contest.ranking import (
    Scores,
    Tiers,
    as_named,
    confirm_empty_result,
    excluding,
    flat,
    one_tier,
    require_apart,
    require_no_guest,
)
from ..contest.rounds import SealedRounds, TurnOver, noting
from ..contest.steps import Account, Move, Step
from .asking import KINDS, Answer, AnswerPlayer, AskQuestion, CarryNumbers, CarryVote, CloseQuestion
from .board import OtherBoard, OwnAnswer, question_board
from .entries import BEST, SCORE, Declare, Finish, Score, ScoreTeam, StartOther, ZeroRest
from .question import Question

_ANY_QUESTION = dict.fromkeys(fields_of(AskQuestion), Written())
_STILL_OPEN = say("A question is open. Reveal its answers, or keep them secret.")


class ScoredRound(Step, frozen=True, kw_only=True):
    def moves(self) -> list[Move]:
        return [Move(p, "", points, say("Scored")) for p, points in self.changes.items()]

    def explain(self) -> list[Phrase]:
        scored = tuple(
            say("{who} {amount}", who=Who(player), amount=signed(points))
            for player, points in self.changes.items()
        )
        return [say("As entered by the dealer: {scores}.", scores=scored)]


class OtherMatch(SealedRounds, frozen=True, kw_only=True):
    name: str
    best: Literal["high", "low"]
    text: str
    teams: Tiers
    entered: Scores
    #: Only the last can be open.
    questions: tuple[Question, ...] = ()
    #: The candidates by a vote, unless the dealer names others.
    voted: tuple[PlayerId, ...] = ()
    declared: Declare | None = None

    @classmethod
    def begin(cls, start: StartOther) -> Self:
        teamed = flat(start.teams)
        if len(set(teamed)) < len(teamed):
            raise refuse("A player is in two teams.")
        if len(start.teams) > limits.TEAMS:
            raise limits.past_limit(say("The number of teams"), limits.TEAMS)
        match = cls(
            players=start.players,
            scores=dict.fromkeys(start.players, 0),
            name=tidy(start.name),
            best=start.best,
            text=tidy(start.text),
            teams=start.teams,
            entered={},
        )
        match._require_all_present(teamed)
        return match

    # Where it stands

    @property
    def title(self) -> Value:
        return self.name

    @property
    def low_wins(self) -> bool:
        return self.best == "low"

    @property
    def shows_scores(self) -> bool:
        return bool(self.steps) or any(self.ruled.values())

    @property
    def open_question(self) -> Question | None:
        return next((last for last in self.questions[-1:] if last.reveal is None), None)

    @property
    def question(self) -> Question | None:
        """The latest of this round, open or closed."""
        return next((last for last in self.questions[-1:] if last.round == self.round), None)

    @property
    def moment(self) -> int:
        return len(self.steps) + 2 * len(self.questions) - bool(self.open_question)

    @property
    def progress(self) -> Phrase:
        if question := self.open_question:
            return say(
                "round {round} · question {number}", round=self.round, number=question.number
            )
        return say("round {round}", round=self.round)

    @property
    def unscored(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.present if player not in self.entered)

    @property
    def waiting(self) -> Phrase | None:
        if self.open_question:
            return _STILL_OPEN
        missing = self.unscored
        return say("Waiting for the score of {who}.", who=everyone(missing)) if missing else None

    @property
    def bars_arrivals(self) -> Phrase | None:
        return _STILL_OPEN if self.open_question else None

    @property
    def nominated(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.voted if player not in self.withdrawn)

    @property
    def outcome(self) -> Outcome:
        if named := self.declared:
            return Outcome(one_tier(named.winners), one_tier(named.candidates))
        if self.finished and self.nominated:
            return Outcome(self.ranking()[:1], one_tier(self.nominated))
        return super().outcome

    def ranking(self) -> Tiers:
        named = self.declared or Declare((), self.nominated)
        return as_named(super().ranking(), named.winners, named.candidates)

    def team_standings(self) -> tuple[Team, ...]:
        teams = ((number, self._members(number)) for number in range(1, len(self.teams) + 1))
        return tuple(Team(number, members, total=None) for number, members in teams if members)

    def _members(self, team: int) -> tuple[PlayerId, ...]:
        return flat(excluding(self.teams[team - 1 : team], self.withdrawn))

    def preview(self) -> ScoredRound:
        changes = {player: self.entered.get(player, 0) for player in self.present}
        return ScoredRound(round=self.round, changes=changes)

    # What the last question leads to

    @property
    def again(self) -> AskQuestion | None:
        """If it was put to everybody, it takes in whoever has arrived since."""
        for last in self.questions[-1:]:
            asked = tuple(player for player in last.asked if player not in self.withdrawn)
            if set(last.ask.players) == set(last.table):
                asked = tuple(dict.fromkeys((*asked, *self.present)))
            return replace(last.ask, players=asked) if asked else None
        return None

    @property
    def revealed_numbers(self) -> Scores:
        question = self.question
        numbers = question.numbers if question and question.reveal == "all" else {}
        return {player: n for player, n in numbers.items() if player not in self.withdrawn}

    @property
    def most_voted(self) -> tuple[PlayerId, ...]:
        """By a vote that the room has seen. A guest is passed over for the next most voted."""
        if self.question is None or not self.question.is_tallied:
            return ()
        return self.question.most_voted(tuple(p for p in self.present if p not in self.guests))

    # Entries

    def round_offers(self, purse: Purse) -> Iterator[Offer]:
        if question := self.open_question:
            yield from question.offers(self.present)
            return
        for player in self.present:
            yield Offer(Score(player, None), {"amount": SCORE}, due=player not in self.entered)
        for team in self.team_standings():
            yield Offer(ScoreTeam(team.number, None), {"amount": SCORE})
        if self.unscored:
            yield Offer(ZeroRest())
        if not (self.entered and self.unscored) and (self.steps or self.entered):
            yield Offer(Finish())
        at_stake = Several(tuple(player for player in self.present if player not in self.guests))
        yield Offer(Declare((), ()), {"winners": Several(self.present), "candidates": at_stake})
        yield from self._question_offers()

    def _question_offers(self) -> Iterator[Offer]:
        if len(self.questions) < limits.QUESTIONS:
            for kind in KINDS:
                example = AskQuestion(kind=kind, options=("O", "X"), players=self.present)
                yield Offer(example, _ANY_QUESTION)
        if not self.revealed_numbers.items() <= self.entered.items():
            yield Offer(CarryNumbers())
        if self.most_voted not in ((), self.nominated):
            yield Offer(CarryVote())

    def confirmation(self, entry: Play) -> Phrase | None:
        question = self.open_question
        match entry:
            case Declare(winners, candidates):
                return confirm_empty_result(winners, candidates)
            case CloseQuestion() | TurnOver() if question and question.missing:
                unanswered = say("No answer from {who}. Go on?", who=everyone(question.missing))
                return None if question.turned else unanswered
            case CarryNumbers():
                numbers = self.revealed_numbers
                if lost := [p for p, n in numbers.items() if self.entered.get(p, n) != n]:
                    return say(
                        "This replaces the score typed for {who}. Go on?", who=everyone(lost)
                    )
        return None

    @property
    def choice(self) -> Phrase | None:
        return (
            say("Candidates by the vote: {who}", who=everyone(self.voted)) if self.voted else None
        )

    def play(self, entry: Play, purse: Purse) -> Self:
        if isinstance(entry, Answer | TurnOver | CloseQuestion):
            return self._with_last(self._questioned(entry))
        return super().play(entry, purse)

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case Score(player, amount):
                self.require_present(player)
                return self._entering({player: amount})
            case ScoreTeam(team, amount):
                if not (members := self._members(team)):
                    raise refuse("This match has no team {team}.", team=team)
                return self._entering(dict.fromkeys(members, amount))
            case ZeroRest():
                return self._entering(dict.fromkeys(self.unscored, 0))
            case AskQuestion():
                return self._asking(entry)
            case CarryNumbers():
                if not self.revealed_numbers:
                    raise refuse("No numbers have been revealed in this round.")
                return self._entering(self.revealed_numbers)
            case CarryVote():
                if not self.most_voted:
                    raise refuse("No vote that names a candidate has been revealed in this round.")
                return replace(self, voted=self.most_voted)
            case Finish():
                if not self.steps and not self.entered:
                    raise refuse("There are no scores yet. Enter some, or name the winners.")
                if self.entered:
                    self.require_ready()
                return self._closing()
            case Declare(winners, candidates):
                self._require_all_present((*winners, *candidates))
                require_apart(winners, candidates)
                require_no_guest(candidates, self.guests)
                return replace(self, declared=entry)._closing()
        raise misplaced(entry)

    def settled(self) -> Self:
        return replace(self.scoring(self.preview()), entered={})

    def _entering(self, scores: Mapping[PlayerId, int | None]) -> Self:
        entered = self.entered
        for player, score in scores.items():
            entered = noting(entered, player, score)
        return replace(self, entered=entered)

    def _asking(self, ask: AskQuestion) -> Self:
        self._require_no_question()
        self._require_all_present(ask.players)
        number = len(self.questions) + 1
        limits.check_limit(say("The number of questions"), number, limits.QUESTIONS)
        question = Question.put(ask, number, self.round, self.present)
        return replace(self, questions=(*self.questions, question))

    def _questioned(self, entry: Answer | TurnOver | CloseQuestion) -> Question:
        if (question := self.open_question) is None:
            raise refuse("No question is open.")
        if isinstance(entry, CloseQuestion):
            return replace(question, reveal=entry.reveal)
        if isinstance(entry, AnswerPlayer) and entry.choice:
            self.require_present(entry.choice)
        return question.turning() if isinstance(entry, TurnOver) else question.answered(entry)

    def _with_last(self, question: Question) -> Self:
        turned = 0 if question.reveal else len(question.turned)
        return replace(self, questions=(*self.questions[:-1], question), turned=turned)

    def _closing(self) -> Self:
        """Scores typed for a last round count, without a separate Settle."""
        self._require_no_question()
        return (self.settled() if self.entered else self).finish()

    def finish(self) -> Self:
        """A ruling may end it under an open question, which then stays secret."""
        question = self.open_question
        closed = self._with_last(replace(question, reveal="secret")) if question else self
        return replace(closed, finished=True)

    def admit(self, player: PlayerId, team: int | None) -> Self:
        return replace(super().admit(player, team), teams=joined(self.teams, player, team))

    def withdraw(self, player: PlayerId) -> Self:
        question = self.open_question
        left = self._with_last(question.without(player)) if question else self
        return super(OtherMatch, left._entering({player: None})).withdraw(player)

    def _require_no_question(self) -> None:
        if self.open_question:
            raise Refusal(_STILL_OPEN)

    def _require_all_present(self, players: tuple[PlayerId, ...]) -> None:
        for player in players:
            self.require_present(player)

    # Audiences

    def has_shown(self, entry: Play, then: Contest) -> bool:
        assert isinstance(then, OtherMatch)
        asked = self.questions[len(then.questions) - 1 :][:1]
        return any(player_of(entry) in question.shown for question in asked)

    @property
    def lingers(self) -> bool:
        return bool(self.steps) and (self.finished or self.question is None)

    def public_without_scores(self) -> OtherBoard:
        return replace(self.public(), last_round={})

    def public(self) -> OtherBoard:
        question = None if self.lingers else self.question
        return OtherBoard(
            brief=self.brief(),
            teams=tuple(self._members(number) for number in range(1, len(self.teams) + 1)),
            last_round=self.steps[-1].changes if self.steps else {},
            question=question_board(question) if question else None,
            voted=self.nominated,
        )

    def own(self, player: PlayerId) -> OwnAnswer | None:
        question = self.open_question
        return OwnAnswer(question.ask, question.answers.get(player)) if question else None

    def accounts(self, private: bool) -> list[Account]:
        return [question.account(private) for question in self.questions]

    def recipe(self) -> dict[str, Any]:
        return {"name": self.name, "teams": len(self.teams), "best": self.best, "text": self.text}

    def brief(self) -> list[Phrase]:
        return [
            *written_rules(self.text),
            say("The winner has {best}.", best=BEST[self.best]),
            *(team.describe() for team in self.team_standings()),
        ]

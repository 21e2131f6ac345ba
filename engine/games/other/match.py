"""A match whose scores the dealer works out, and the desk adds up."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, Self

from msgspec import UNSET, to_builtins
from msgspec.structs import replace

from ...base import limits
from ...base.entry import player_of
from ...base.fields import check_fields, fields_of, tidy
from ...base.words import (
    Phrase,
    PlayerId,
    Refusal,
    everyone,
    per_player_signed,
    refuse,
    say,
)
from ..contest import ranking
from ..contest.boards import Own
from ..contest.entries import Answer, Play, written_rules
from ..contest.lineup import joined
from ..contest.offers import Offer, Purse, Several, Written
from ..contest.protocol import Outcome, Team, teams_without_totals
from ..contest.questions import Question, seat_name
from ..contest.ranking import Scores, Tiers, as_named, excluding, flat, one_tier
from ..contest.rounds import SealedRounds, TurnOver
from ..contest.steps import Account, Step
from .asking import KINDS, REVEALS, AskQuestion, CarryNumbers, CarryVote, CloseQuestion
from .board import OtherBoard, poll_board
from .entries import BEST, SCORE, Declare, Finish, Score, ScoreTeam, StartOther, ZeroRest
from .poll import Poll

_ANY_QUESTION = dict.fromkeys(fields_of(AskQuestion), Written())
_MOST_RECALLED = 8
_STILL_OPEN = say("A question is open. Reveal its answers, or keep them secret.")


class ScoredRound(Step, frozen=True, kw_only=True):
    def explain(self) -> list[Phrase]:
        scored = per_player_signed(self.changes.items())
        return [say("As entered by the dealer: {scores}.", scores=scored)]


class OtherMatch(SealedRounds, frozen=True, kw_only=True):
    shows_scores: bool = False
    text: str
    teams: Tiers
    #: Only the last question can be open.
    polls: tuple[Poll, ...] = ()
    #: The candidates by a vote, unless the dealer names others.
    voted: tuple[PlayerId, ...] = ()
    declared: Declare | None = None
    #: The questions of an earlier match of this game.
    recalled: tuple[AskQuestion, ...] = ()

    @classmethod
    def begin(cls, start: StartOther) -> Self:
        teamed = flat(start.teams)
        if len(set(teamed)) < len(teamed):
            raise refuse("A player is in two teams.")
        limits.check_limit(say("The number of teams"), len(start.teams), limits.TEAMS)
        match = cls(
            players=start.players,
            scores=dict.fromkeys(start.players, 0),
            title=tidy(start.name),
            low_wins=start.best == "low",
            text=tidy(start.text),
            teams=start.teams,
            recalled=start.questions[:_MOST_RECALLED],
        )
        for ask in match.recalled:
            check_fields(ask)
        match._require_all_present(teamed)
        return match

    # Where it stands

    @property
    def best(self) -> Literal["high", "low"]:
        return "low" if self.low_wins else "high"

    @property
    def entered(self) -> Scores:
        return self.said(Score)

    @property
    def open_poll(self) -> Poll | None:
        return self.polls[-1] if self.polls and self.polls[-1].reveal is None else None

    @property
    def poll(self) -> Poll | None:
        """This round's latest question, open or closed."""
        return next((last for last in self.polls[-1:] if last.round == self.round), None)

    @property
    def polls_of_the_round(self) -> list[Poll]:
        return [poll for poll in self.polls if poll.round == self.round]

    @property
    def moment(self) -> int:
        return len(self.steps) + 2 * len(self.polls) - bool(self.open_poll)

    @property
    def progress(self) -> Phrase:
        if poll := self.open_poll:
            return say("round {round} · question {number}", round=self.round, number=poll.number)
        return say("round {round}", round=self.round)

    @property
    def unscored(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.present if player not in self.entered)

    @property
    def waiting(self) -> Phrase | None:
        return _STILL_OPEN if self.open_poll else super().waiting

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
        return teams_without_totals(self.teams, self.withdrawn)

    def _members(self, team: int) -> tuple[PlayerId, ...]:
        return flat(excluding(self.teams[team - 1 : team], self.withdrawn))

    def preview(self) -> ScoredRound:
        changes = dict.fromkeys(self.present, 0) | self.entered
        return ScoredRound(round=self.round, changes=changes)

    # What the last question leads to

    @property
    def again(self) -> AskQuestion | None:
        """The last question, to ask again. If everybody was asked, late arrivals are added."""
        for last in self.polls[-1:]:
            asked = tuple(player for player in last.ask.players if player not in self.withdrawn)
            if set(last.ask.players) == set(last.table):
                asked = tuple(dict.fromkeys((*asked, *self.present)))
            return replace(last.ask, players=asked) if asked else None
        return None

    @property
    def known_questions(self) -> tuple[AskQuestion, ...]:
        """Those of this match, and of the one that it was set up from. They ask nobody."""
        asked = (*self.recalled, *(poll.ask for poll in self.polls))
        blanks = (replace(ask, players=(), edition=UNSET) for ask in asked)
        return tuple(dict.fromkeys(blanks))[-_MOST_RECALLED:]

    @property
    def revealed_numbers(self) -> Scores:
        poll = self.poll
        numbers = poll.numbers if poll and poll.reveal == "all" else {}
        return {player: n for player, n in numbers.items() if player not in self.withdrawn}

    @property
    def most_voted(self) -> tuple[PlayerId, ...]:
        """By a vote that the room has seen. A guest is passed over for the next most voted."""
        if self.poll is None or not self.poll.is_tallied:
            return ()
        return self.poll.most_voted(tuple(p for p in self.present if p not in self.guests))

    # Entries

    def questions(self) -> Iterator[Question]:
        if poll := self.open_poll:
            yield poll.question
        yield self.ask(Score("", None), self.present, {"amount": SCORE}, is_open=poll is None)

    def keeping(self, question: Question) -> Self:
        if isinstance(question.blank, Score):
            return super().keeping(question)
        return self._with_last(replace(self.polls[-1], question=question))

    def actions(self, purse: Purse) -> Iterator[Offer]:
        if poll := self.open_poll:
            # A question may be turned over and closed before everybody has answered.
            if poll.question.face_down:
                yield Offer(TurnOver())
            yield from (Offer(CloseQuestion(it), due=not poll.question.missing) for it in REVEALS)
            return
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
        if len(self.polls) < limits.QUESTIONS:
            for kind in KINDS:
                example = AskQuestion(kind=kind, options=("O", "X"), players=self.present)
                yield Offer(example, _ANY_QUESTION)
        if not self.revealed_numbers.items() <= self.entered.items():
            yield Offer(CarryNumbers())
        if self.most_voted not in ((), self.nominated):
            yield Offer(CarryVote())

    def confirmation(self, entry: Play) -> Phrase | None:
        poll = self.open_poll
        match entry:
            case Declare(winners, candidates):
                return ranking.confirm_empty_result(winners, candidates)
            case CloseQuestion() | TurnOver() if poll and not poll.question.shown:
                if missing := poll.question.missing:
                    return say("No answer from {who}. Go on?", who=tuple(map(seat_name, missing)))
            case CarryNumbers():
                numbers = self.revealed_numbers
                if lost := [p for p, n in numbers.items() if self.entered.get(p, n) != n]:
                    return say(
                        "This replaces the score typed for {who}. Go on?", who=everyone(lost)
                    )
        return None

    def play(self, entry: Play, purse: Purse) -> Self:
        if isinstance(entry, Score) or not isinstance(entry, (Answer, TurnOver, CloseQuestion)):
            return super().play(entry, purse)
        if (poll := self.open_poll) is None:
            raise refuse("No question is open.")
        if isinstance(entry, CloseQuestion):
            return self._with_last(replace(poll, reveal=entry.reveal))
        if isinstance(entry, TurnOver):
            return self.turning()
        return self.take(poll.normalised(entry), purse)

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case ScoreTeam(team, amount):
                if not (members := self._members(team)):
                    raise refuse("This match has no team {team}.", team=team)
                return self._with_scores(dict.fromkeys(members, amount))
            case ZeroRest():
                return self._with_scores(dict.fromkeys(self.unscored, 0))
            case AskQuestion():
                return self._asking(entry)
            case CarryNumbers():
                if not self.revealed_numbers:
                    raise refuse("No numbers have been revealed in this round.")
                return self._with_scores(self.revealed_numbers)
            case CarryVote():
                if not self.most_voted:
                    raise refuse("No vote that names a candidate has been revealed in this round.")
                decision = say("Candidates by the vote: {who}", who=everyone(self.most_voted))
                return replace(self, voted=self.most_voted, decision=decision)
            case Finish():
                if not self.steps and not self.entered:
                    raise refuse("There are no scores yet. Enter some, or name the winners.")
                if self.entered:
                    self.require_ready()
                return self._closing()
            case Declare(winners, candidates):
                self._require_all_present((*winners, *candidates))
                ranking.require_apart(winners, candidates)
                ranking.require_no_guest(candidates, self.guests)
                return replace(self, declared=entry)._closing()
        return super().take(entry, purse)

    def _with_scores(self, scores: Mapping[PlayerId, int | None]) -> Self:
        *_, question = self.questions()
        for player, score in scores.items():
            question = question.answered(Score(player, score), lambda player: 0)
        return self.keeping(question)

    def _asking(self, ask: AskQuestion) -> Self:
        self._require_no_question()
        self._require_all_present(ask.players)
        number = len(self.polls) + 1
        limits.check_limit(say("The number of questions"), number, limits.QUESTIONS)
        poll = Poll.put(ask, number, self.round, self.present)
        return replace(self, polls=(*self.polls, poll))

    def _with_last(self, poll: Poll) -> Self:
        return replace(self, polls=(*self.polls[:-1], poll))

    def _closing(self) -> Self:
        """Scores typed for a last round count, without a separate Settle."""
        self._require_no_question()
        return (self.settled() if self.entered else self).finish()

    def finish(self) -> Self:
        """A ruling may end the match while a question is open. Its answers then stay secret."""
        poll = self.open_poll
        closed = self._with_last(replace(poll, reveal="secret")) if poll else self
        return super(OtherMatch, closed).finish()

    def admit(self, player: PlayerId, team: int | None) -> Self:
        self._require_no_question()
        teams, scores = joined(self.teams, player, team), {**self.scores, player: 0}
        return replace(self, players=(*self.players, player), scores=scores, teams=teams)

    def withdraw(self, player: PlayerId) -> Self:
        poll, left = self.open_poll, super().withdraw(player)
        return left._with_last(left.polls[-1].among(left.present)) if poll else left

    def _require_no_question(self) -> None:
        if self.open_poll:
            raise Refusal(_STILL_OPEN)

    def _require_all_present(self, players: tuple[PlayerId, ...]) -> None:
        for player in players:
            self.require_present(player)

    # Audiences

    def has_shown(self, entry: Play, then: SealedRounds) -> bool:
        assert isinstance(then, OtherMatch)
        asked = self.polls[len(then.polls) - 1 :][:1]
        return any(player_of(entry) in poll.shown for poll in asked)

    def public(self) -> OtherBoard:
        shows_last_step = bool(self.steps) and (self.finished or self.poll is None)
        return OtherBoard(
            shows_last_step=shows_last_step,
            brief=self.brief(),
            teams=tuple(self._members(number) for number in range(1, len(self.teams) + 1)),
            last_round=self.steps[-1].changes if self.steps else {},
            poll=poll_board(self.poll) if self.poll and not shows_last_step else None,
            voted=self.nominated,
        )

    def own(self, player: PlayerId) -> Own:
        if (poll := self.open_poll) is None:
            return Own()
        if player not in poll.question.asked:
            return Own(note=say("This question is not for you."))
        return Own([answer] if (answer := poll.question.answers.get(player)) else [])

    def accounts(self, private: bool) -> list[Account]:
        return [
            poll.account(private, OtherBoard(teams=(), brief=[], poll=poll_board(poll), voted=()))
            for poll in self.polls
        ]

    def saved_setup(self) -> dict[str, Any]:
        own = {"name": self.title, "teams": len(self.teams), "best": self.best, "text": self.text}
        return own | {"questions": to_builtins(self.known_questions)}

    def brief(self) -> list[Phrase]:
        return [
            *written_rules(self.text),
            say("The winner has {best}.", best=BEST[self.best]),
            *(team.describe() for team in self.team_standings()),
        ]

"""A match that is played from a game file."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import starmap
from random import Random
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from ...base import limits
from ...base.entry import Topic, player_of
from ...base.fields import Field, Number, check_fields
from ...base.words import Phrase, PlayerId, Value, Who, refuse, say
from ..contest.boards import Own
from ..contest.entries import Play, misplaced
from ..contest.offers import Offer, Purse, Written, allows
from ..contest.protocol import Outcome, Team, teams_without_totals
from ..contest.questions import Question, Seat, not_allowed, seat_name
from ..contest.ranking import Scores, Tiers, as_named, flat
from ..contest.rounds import SealedRounds, Settle, TurnOver, waiting_for
from ..contest.steps import Payment
from . import acting
from .board import FileBoard, asking_board, settled_board
from .declarations import answers_to, declaration
from .ending import decided
from .entries import ByHand, Cell, DrawLots, GoOn, StartFile, TakeAction
from .form import Form, form_of
from .formulas import Failure, Place
from .own import own_view
from .reading import at_a_table_of, read_script
from .running import Run, advance
from .script import Script
from .settlement import FileRound
from .source import unknown
from .table import GARNETS, Values
from .work import spend

_MOST_NAMED = 5


class Ahead(NamedTuple):
    """Where closing the open questions leads."""

    run: Run
    ends_the_match: bool = False
    fault: Phrase | None = None


class FileMatch(SealedRounds, frozen=True, kw_only=True, gc=True, dict=True):
    steps: tuple[FileRound, ...] = ()
    script: Script
    run: Run
    teams: Tiers
    lot: int
    #: What each brought, for a scoresheet. It is empty until the show has told the purses.
    brought: Values
    #: Why the round could not get as far as its questions.
    fault: Phrase | None = None
    verdict: Outcome = Outcome()

    @classmethod
    def begin(cls, start: StartFile) -> Self:
        script, players, teamed = read_script(start.source), start.players, flat(start.teams)
        for name in start.rules.keys() - script.defaults.keys():
            raise unknown(name, script.defaults)
        if (teamed or "team" in script.reads) and sorted(teamed) != sorted(players):
            raise refuse("Each player must be in one team.")
        given = {name: value for name, value in start.rules.items() if value is not None}
        check_fields(rules := script.rules(**usual_rules(script, len(players)) | given))
        cells: dict[Topic, Values] = {(it,): {None: getattr(rules, it)} for it in script.defaults}
        for name, (words, how_many) in script.things.items():
            count = max(1, at_a_table_of(len(players), how_many)) if how_many else None
            cells[name,] = {None: words[:count]}
        cells["player",] = {player: Who(player) for player in players}
        cells["team",] = {p: number for number, team in enumerate(start.teams, 1) for p in team}
        return cls(
            title=script.name,
            players=players,
            scores=dict.fromkeys(players, 0),
            score_name=script.score_name,
            low_wins=script.ending.low_wins,
            rules=rules,
            script=script,
            run=Run(cells, players, 0).seated(players, 1),
            teams=start.teams,
            lot=start.lot,
            brought={},
        )

    # Where it stands

    @property
    def form(self) -> Form:
        return self.run.form

    @property
    def moment(self) -> int:
        return len(self.steps) * len(self.script.steps) + self.run.at

    @property
    def progress(self) -> Phrase:
        last = getattr(self.rules, "rounds", 0)
        round = say("round {round}", round=self.round)
        if self.round <= last:
            round = say("round {round} of {rounds}", round=self.round, rounds=last)
        asking = self.script.asking_title(self.run.at)
        return say("{place} · {game}", place=round, game=asking) if asking else round

    @property
    def has_turns(self) -> bool:
        return bool(self.form.turns)

    @property
    def has_visitors(self) -> bool:
        return bool(self.script.actions)

    @property
    def has_prospects(self) -> bool:
        return not self.script.ends_in_secret

    @property
    def takes_actions(self) -> bool:
        is_in_a_round = self.run.at >= self.script.round_at and not (self.fault or self.form.shown)
        return is_in_a_round and bool(self.script.actions)

    @cached_property
    def tried_actions(self) -> tuple[Offer | Failure, ...]:
        return tuple(acting.action_offers(self.script, self.run)) if self.takes_actions else ()

    @property
    def action_offers(self) -> list[Offer]:
        return [it for it in self.tried_actions if not isinstance(it, Failure)]

    @property
    def _opening_scores(self) -> Scores:
        """Without what this round's actions have scored, which its step is to have."""
        scored = acting.scored(self.script, self.run)
        return {player: score - scored[player] for player, score in self.scores.items()}

    @property
    def is_settling(self) -> bool:
        """Whether closing the open questions settles the round."""
        return self.run.at == self.script.last_asking

    @cached_property
    def ahead(self) -> Ahead:
        if self.fault:
            return Ahead(self.run, fault=self.fault)
        closed = self.run.closed(self.script)
        try:
            run = advance(self.script, closed)
            return Ahead(run, self.is_settling and self._is_last(run))
        except Failure as failure:
            return Ahead(closed, fault=failure.reason)

    def _is_last(self, run: Run) -> bool:
        return self._meets_its_end(run) or self.round >= limits.GAME_ROUNDS

    def _meets_its_end(self, run: Run) -> bool:
        return bool(self.script.ending.when.at(Place(run.cells, run.rows)))

    @property
    def was_cut_off(self) -> bool:
        """Whether only the limit on rounds has ended it."""
        return len(self.steps) >= limits.GAME_ROUNDS and not self._meets_its_end(self.steps[-1].run)

    @cached_property
    def awaited(self) -> Phrase | None:
        for topic in filter(self.form.overdrawn, self.form.asked):
            return say(
                "The deal has to have {cards}, so another player's has to change too.",
                cards=self.script.tally(self.form.asked[topic].how_many),
            )
        by_column: dict[str, dict[Seat, None]] = {}
        for topic, seats in self.form.missing.items():
            by_column.setdefault(topic[0], {}).update(dict.fromkeys(seats))

        def part(name: str, seats: dict[Seat, None]) -> Value:
            who = tuple(seat_name(seat) for seat in (None, *self.players) if seat in seats)
            what = self.script.label(name)
            if who[_MOST_NAMED:]:
                return say("{what} from {count} players", what=what, count=len(who))
            return say("{what} from {who}", what=what, who=who)

        return waiting_for(list(starmap(part, by_column.items())))

    @property
    def failure(self) -> Phrase | None:
        """Why the round has to be settled by hand."""
        return None if self.awaited else self.ahead.fault

    @property
    def waiting(self) -> Phrase | None:
        if fault := self.failure:
            return say("A formula has failed, in {fault} Settle this round by hand.", fault=fault)
        return self.awaited

    @property
    def outcome(self) -> Outcome:
        return self.verdict

    def ranking(self) -> Tiers:
        return as_named(
            super().ranking(), flat(self.verdict.winners), flat(self.verdict.candidates)
        )

    def team_standings(self) -> tuple[Team, ...]:
        return teams_without_totals(self.teams, self.withdrawn)

    def preview(self) -> FileRound:
        return self._step(self.ahead.run)

    def _step(self, run: Run, by_hand: bool = False) -> FileRound:
        changes = dict.fromkeys(self.present, 0)
        if (score := self.script.score) != GARNETS:
            opening = self._opening_scores
            changes = {p: run.cells.get(score, {}).get(p, 0) - opening[p] for p in changes}
        for payment in run.payments if score == GARNETS else ():
            if payment.player in changes and not payment.private:
                changes[payment.player] += payment.amount
        return FileRound(
            round=self.round, changes=changes, script=self.script, run=run, by_hand=by_hand
        )

    # Entries

    def questions(self) -> Iterator[Question]:
        return map(self.form.question, self.form.asked)

    def offers(self, purse: Purse) -> Iterator[Offer]:
        seats = {player: at for at, player in enumerate(self.form.turns or self.players)}
        yield from sorted(self.form.offers(), key=lambda offer: seats.get(offer.player or "", -1))
        yield from self.action_offers
        if self.awaited:
            if any(asked.is_dealt for asked in self.form.asked.values()):
                yield Offer(DrawLots(), {"shuffle": Written()}, due=True)
        elif self.failure:
            yield Offer(ByHand(), {"changes": Written()}, due=True)
        else:
            if self.face_down:
                yield Offer(TurnOver())
            yield Offer(Settle() if self.is_settling else GoOn(), due=True)

    def complete(self, entry: Play) -> Play:
        if isinstance(entry, DrawLots) and not entry.players:
            return self.form.drawn(Random(f"{self.lot} {self.moment} {entry.shuffle}"))
        return entry

    def play(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case Cell():
                return self._answering(entry)
            case DrawLots(players, hands):
                return self._drawing(players, hands)
            case TakeAction():
                return self._acting(entry)
            case ByHand(changes):
                return self._by_hand(dict(changes))
            case Settle() | TurnOver() | GoOn():
                self.require_ready()
                if self.is_settling == isinstance(entry, GoOn):
                    raise refuse("{entry}: that cannot be entered now.", entry=entry.title)
                if isinstance(entry, TurnOver):
                    return self.turning()
                after = self._taking(self.ahead.run)
                if isinstance(entry, GoOn):
                    return after
                return after._settled(self.preview(), self.ahead.ends_the_match)
        raise misplaced(entry)

    def _answering(self, answer: Cell) -> Self:
        topic, seat, value = answer.topic, answer.player, answer.value
        if seat:
            self.require_present(seat)
        ask = self.form.allowed(topic, seat)
        if ask is None or type(answer) is not type(self.form.asked[topic].blank):
            what = self.script.title(topic)
            raise refuse("{who} is not asked for this now: {what}.", who=seat_name(seat), what=what)
        if not allows(ask, value):
            what, word = self.script.title(topic), self.script.worded(value)
            wrong = say("{what} cannot be {value}", what=what, value=word)
            raise not_allowed(seat, ask, value, wrong)
        return replace(self, run=replace(self.run, form=self.form.answered(answer)))

    def _drawing(self, players: tuple[PlayerId, ...], hands: tuple[Any, ...]) -> Self:
        dealt = {topic[0]: it.blank for topic, it in self.form.asked.items() if it.is_dealt}
        drawn = [(p, *card) for p, hand in zip(players, hands, strict=False) for card in hand]
        if not drawn or len(players) != len(hands) or any(it not in dealt for _, it, _ in drawn):
            raise refuse("{entry}: that cannot be entered now.", entry=DrawLots.title)
        match = self
        for player, column, word in drawn:
            match = match._answering(replace(dealt[column], player=player, given=word))
        return match

    def _acting(self, entry: TakeAction) -> Self:
        if not self.takes_actions:
            raise refuse("{entry}: that cannot be entered now.", entry=entry.title)
        for player in entry.by_player:
            self.require_present(player)
        try:
            run = acting.taken(self.script, self.run, entry)
        except Failure as failure:
            raise failure.refusal from None
        scored = acting.scored(self.script, run)
        scores = {player: it + scored[player] for player, it in self._opening_scores.items()}
        after = replace(self, scores=scores)._taking(run)._asked_anew()
        for topic, seat in after._unfit() - self._unfit():
            raise refuse(
                "That would spoil an answer of {who} in this round: {what}. Change that first.",
                who=seat_name(seat),
                what=self.script.title(topic),
            )
        return after

    def keeping(self, question: Question) -> Self:
        """Only turning over comes this way."""
        shown = {**self.form.shown, question.blank.topic: question.shown}
        return replace(self, run=replace(self.run, form=replace(self.form, shown=shown)))

    def _taking(self, run: Run) -> Self:
        """The state with the round this far, and with what it has paid on the way."""
        taken = replace(self.paying(*run.payments[len(self.run.payments) :]), run=run)
        return taken._rescored(run.cells[GARNETS])

    def _rescored(self, held: Values) -> Self:
        if self.script.score != GARNETS:
            return self
        own = {player: held[player] + self.ruled.get(player, 0) for player in self.present}
        return replace(self, scores={**self.scores, **own})

    def _settled(self, step: FileRound, is_last: bool) -> Self:
        scored = replace(self, scores=self._opening_scores, fault=None).scoring(step)
        scored = scored._rescored(step.run.cells[GARNETS])
        if is_last:
            return scored._ended(step.run)
        return replace(scored, run=step.run.next_round(self.script, scored.round))._going_on()

    def _going_on(self, until: int | None = None) -> Self:
        try:
            return self._taking(advance(self.script, self.run, until))
        except Failure as failure:
            return replace(self, fault=failure.reason)

    def _by_hand(self, changes: dict[PlayerId, int]) -> Self:
        """The answers are kept, and the rest of the round's steps are left out."""
        for player in changes:
            self.require_present(player)
        run, score = self.run.closed(self.script), self.script.score
        was = run.cells[GARNETS] if score == GARNETS else self.scores
        run = run.with_cells(score, {p: was[p] + changes.get(p, 0) for p in self.present})
        if score == GARNETS:
            paid = (
                Payment(p, it, ByHand.title, is_award=False, is_winnings=it > 0)
                for p, it in changes.items()
            )
            run = replace(run, payments=(*run.payments, *paid))
        is_last = self.round >= limits.GAME_ROUNDS
        with suppress(Failure):
            is_last = self._is_last(run)
        return self._taking(run)._settled(self._step(run, by_hand=True), is_last)

    # What the show does to it

    def holding(self, purse: Purse) -> Self:
        held: Values = {player: purse(player) for player in self.present}
        if not self.brought:
            return replace(self, brought=held, run=self.run.with_cells(GARNETS, held))._opened()
        if held.items() <= self.run.cells[GARNETS].items():
            return self
        after = replace(self, run=self.run.with_cells(GARNETS, held))._rescored(held)
        if "garnets" not in self.script.reads:
            return after
        for topic, seat in (after := after._asked_anew())._unfit() - self._unfit():
            raise refuse(
                "{who} needs those garnets for an answer in this round: {what}. Change that first.",
                who=seat_name(seat),
                what=self.script.title(topic),
            )
        return after

    def _opened(self) -> Self:
        """The scores are those that the start leaves, or has got to by its first question."""
        begun = self._going_on(until=self.script.round_at)
        opening = begun.run.cells.get(self.script.score, {})
        scores = {player: int(opening.get(player, 0)) for player in self.players}
        return replace(begun, scores=scores)._going_on()

    def _asked_anew(self) -> Self:
        if self.fault:
            return self
        spend(self.script.steps[self.run.at].cost)
        try:
            form = form_of(self.script, self.run.at, self.run.cells, self.run.rows)
        except Failure as failure:
            return replace(self, fault=failure.reason)
        form = replace(form, answers=self.form.answers, shown=self.form.shown)
        return replace(self, run=replace(self.run, form=form))

    def _unfit(self) -> set[tuple[Topic, Seat]]:
        """The answers that would be refused if they were given now."""
        form = self.form
        return {
            (topic, seat)
            for topic, answers in form.answers.items()
            for seat, answer in answers.items()
            if not ((ask := form.allowed(topic, seat)) and allows(ask, answer.value))
        }

    def adjust(self, player: PlayerId, points: int) -> Self:
        """Formulas see the score as it has been ruled. Garnets have rulings of their own."""
        after, score = super().adjust(player, points), self.script.score
        if score == GARNETS:
            return after
        ruled: Values = {player: self.run.cells.get(score, {}).get(player, 0) + points}
        return replace(after, run=self.run.with_cells(score, ruled))._asked_anew()

    def withdraw(self, player: PlayerId) -> Self:
        """The others' answers stay: to ask again would show what they were."""
        left = replace(self, withdrawn=self.withdrawn | {player})
        if not left.present[1:]:
            return left.finish()
        form = self.form.without({(topic, player) for topic in self.form.answers})
        run = replace(self.run, form=form).seated(left.present, self.round)
        return replace(left, run=run)._asked_anew()

    def finish(self) -> Self:
        """Of a round under way, only its payments and its actions count.

        A round of actions that is waiting for nothing else is settled first.
        """
        if self.finished:
            return self
        if self.run.deeds and self.is_settling and not self.waiting:
            return self._taking(self.ahead.run)._settled(self.preview(), is_last=True)
        last = self.steps[-1].run if self.steps else self.run
        return self._ended(
            replace(last, cells={**last.cells, **self.run.cells}) if self.run.deeds else last
        )

    def _ended(self, last: Run) -> Self:
        over = replace(self, finished=True, run=replace(self.run, form=Form()), fault=None)
        table = last.seated(self.present, len(self.steps))
        table = table.with_cells(GARNETS, self.run.cells[GARNETS])
        if (score := self.script.score) != GARNETS:
            table = table.with_cells(score, dict(self.scores.items()))
        try:
            verdict, prizes = decided(self.script.ending, over, table)
        except Failure as failure:
            why = say(
                "A formula has failed, in {fault} The scores decide, and no prize is paid.",
                fault=failure.reason,
            )
            verdict, prizes = replace(Outcome.by_rank(over), remarks=(why,)), []
        return replace(over, verdict=verdict).paying(*prizes)

    # Audiences

    def field_of(self, topic: Topic, seat: Seat = None) -> Field | None:
        """With the seat's own bounds, if it is being asked for a number."""
        if topic and topic[0] in self.script.actions:
            return answers_to(self.script, topic[0], of_the_other=False)
        ask = self.form.allowed(topic, seat)
        return ask if isinstance(ask, Number) else declaration(self.script, topic, self.run.cells)

    def describe(self, entry: Play) -> "tuple[Phrase, Value | None]":
        if isinstance(entry, TakeAction):
            return acting.described(self.script, entry)
        if not isinstance(entry, Cell):
            return super().describe(entry)
        word = None if entry.value is None else self.script.worded(entry.value)
        if entry.sealed and entry.player and not entry.personal and word is not None:
            # The dealer may enter only the few who drew a role, so the name is a secret too.
            return self.script.title(entry.topic), say(
                "{who} {amount}", who=Who(entry.player), amount=word
            )
        return entry.worded(self.script.title(entry.topic), word), word if entry.sealed else None

    def has_shown(self, entry: Play, then: SealedRounds) -> bool:
        run = next((step.run for step in self.steps[len(then.steps) :]), self.run)
        seen = (*run.revealed.get(entry.topic, ()), *run.form.shown.get(entry.topic, ()))
        return player_of(entry) in seen

    def public(self) -> FileBoard:
        """The last settlement stays up until the next round is under way."""
        is_begun = self.form.answers or self.run.answers or self.run.at > self.script.first_asking
        is_begun = is_begun or any(deed.told_openly for deed in self.run.deeds)
        if self.steps and (self.finished or not is_begun):
            return settled_board(self.steps[-1], None if self.finished else self.run)
        return asking_board(self.script, self.run)

    def own(self, player: PlayerId) -> Own:
        last = self.steps[-1].run if self.steps else None
        return own_view(self.script, self.run, last, player, self.moment)

    def as_seen(self, purse: Purse, is_secret: Callable[[Payment], bool]) -> Self:
        seen = replace(self, payments=tuple(it for it in self.payments if not is_secret(it)))
        if self.script.ending.score.seen_by == "room":
            return seen if self.finished else seen._rescored({p: purse(p) for p in self.present})
        seen = replace(seen, veiled=True, steps=tuple(replace(it, changes={}) for it in self.steps))
        if self.finished:
            return seen
        return replace(seen, scores=dict.fromkeys(self.players, 0), ruled={}, shows_scores=False)


def usual_rules(script: Script, players: int) -> dict[str, int]:
    """For a table that the game cannot seat, those of the nearest that it can."""
    count = script.nearest_table(players)
    return {name: at_a_table_of(count, default) for name, default in script.defaults.items()}

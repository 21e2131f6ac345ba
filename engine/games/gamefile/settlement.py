"""A settled round, and how each of its figures came about."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...base.entry import Topic
from ...base.words import Phrase, PlayerId, Value, Who, everyone, literally, own_phrase, say
from ..contest.questions import Seat
from ..contest.steps import Move, Step
from .acting import in_full
from .formulas import Formula, Place, Term
from .running import Run, Worker
from .script import Asking, Pay, Script, Set, Working, joined


class Worked(NamedTuple):
    """One formula, as it was filled down."""

    what: Phrase
    formula: str
    #: With the numbers put in. Players with the same ones share a line.
    lines: list[Phrase]


class FileRound(Step, frozen=True, kw_only=True):
    script: Script
    run: Run
    by_hand: bool = False

    def explain(self) -> list[Phrase]:
        told = [it.text for it in self.run.told_openly]
        return [*told, say("The dealer settled this round by hand.")] if self.by_hand else told

    def secrets(self) -> list[Phrase]:
        return [
            *self.notes(),
            *(
                say("{what} = {formula}: {lines}.", what=what, formula=formula, lines=joined(lines))
                for what, formula, lines in self.workings()
            ),
            *self.whispers(),
        ]

    def notes(self, only: Topic | None = None) -> list[Phrase]:
        """The round's actions in their order, and what the file notes for the dealer."""
        noted = [it for it in self.run.told if it.is_note]
        return [
            *(it.text for it in noted if it.is_aside),
            *(in_full(self.script, deed, only) for deed in self.run.deeds),
            *(it.text for it in noted if not it.is_aside),
        ]

    def whispers(self) -> list[Phrase]:
        told = sorted((it for it in self.run.told if it.to), key=lambda it: it.is_aside)
        return [say("To {who} alone: {text}", who=Who(it.to or ""), text=it.text) for it in told]

    def moves(self) -> list[Move]:
        return [
            Move(player, self._played(player), change, say("Scored"), self._wager(player))
            for player, change in self.changes.items()
        ]

    def _played(self, player: PlayerId) -> Value:
        script = self.script
        answers = [it for it in self.run.answers.items() if not script.is_dealt_openly(it[0][0])]
        said = [
            (script.title(t), script.worded(own[player])) for t, own in answers if player in own
        ]
        done = Counter(it.entry.action for it in self.run.deeds if player in it.entry.by_player)
        said += ((script.label(name), f"×{times}") for name, times in done.items())
        return joined([say("{who} {amount}", who=what, amount=it) for what, it in said], ", ")

    def _wager(self, player: PlayerId) -> int | None:
        """What they spent of a budget, or else the average of their secret numbers."""
        for step in (it for it in self.script.steps if isinstance(it, Asking)):
            secret = {it.column.name for it in step.fields if it.by == "player" and not it.is_open}
            answers = (own.get(player) for t, own in self.run.answers.items() if t[0] in secret)
            if numbers := [it for it in answers if isinstance(it, int)]:
                return sum(numbers) // (1 if step.budget else len(numbers))
        return None

    def workings(self) -> list[Worked]:
        """The settlement's first, and then those that led up to it."""
        found: list[Worked] = []

        def watch(step: Working, part: Set | Pay, place: Place, seats: Sequence[Seat]) -> None:
            if (step.when or part.formula.reads) and not step.is_start:
                worked = _worked(self.script, part, place, seats)
                is_last = steps.stop == len(self.script.steps)
                found.append(
                    worked
                    if is_last
                    else worked._replace(what=say("earlier: {what}", what=worked.what))
                )

        for cells, rows, steps in reversed(self.run.legs):
            worker = Worker(self.script, cells, rows, {}, watch)
            for step in map(self.script.steps.__getitem__, steps):
                if isinstance(step, Working):
                    worker.work(step)
        return found


def _worked(script: Script, part: Set | Pay, place: Place, seats: Sequence[Seat]) -> Worked:
    if isinstance(part, Set):
        what = script.title((part.column.name, *filter(None, [place.thing])))
    else:
        what = say("garnets paid") if part.sign > 0 else say("garnets charged, if held")
    alike: defaultdict[Value, list[Seat]] = defaultdict(list)
    for seat in seats:
        alike[_with_numbers(script, part.formula, place, seat)].append(seat)
    lines = [
        say("{line}", line=line)
        if own == [None]
        else say("{who}: {answer}", who=_those(own, place), answer=line)
        for line, own in alike.items()
    ]
    return Worked(what, part.formula.text, lines)


def _those(seats: list[Seat], place: Place) -> Value:
    return say("Everybody") if len(seats) == len(place.rows) else everyone(filter(None, seats))


def _with_numbers(script: Script, formula: Formula, place: Place, seat: Seat) -> Value:
    result = script.worded(formula.at(place, seat), formula.kind)
    is_one_term = formula.pieces[::2] == ("", "")
    # A chain of choices is harder to read with its numbers in than beside the table.
    is_a_chain = formula.text.count(" else ") > 2
    if is_one_term or is_a_chain or not any(isinstance(piece, Term) for piece in formula.pieces):
        return result
    template, values = "", {}
    for at, piece in enumerate(formula.pieces):
        if isinstance(piece, str):
            template += literally(piece.replace("*", "×").replace("/", "÷").replace("-", "−"))
        else:
            template += f"{{v{at}}}"
            values[f"v{at}"] = _figure(script, piece, place, seat)
    return own_phrase({"en": f"{template} → {{result}}"}, result=result, **values)


def _figure(script: Script, term: Term, place: Place, seat: Seat) -> Value:
    """The branch of a choice that was not taken may hold a number that is too large."""
    place.row = place.my = seat
    try:
        return script.worded(term.work(place), term.kind)
    except OverflowError:
        return "…"

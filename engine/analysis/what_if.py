"""A match replayed with one entry changed, beside the real one at the same point."""

from collections.abc import Sequence
from typing import NamedTuple

from ..base.entry import Entry, Slot, slot_of
from ..base.fields import fields_of
from ..base.words import Phrase, everyone, say, say_n
from ..games.contest.entries import Play, Start, Wager
from ..log.differences import differences, result_differences, score_differences
from ..log.records import Change
from ..log.replay import AppliedEntry, Conflict, play_on
from ..log.session import Session
from ..show.referee import apply
from ..show.result import Result
from ..show.state import Show


class Alternative(NamedTuple):
    """Both are at their ends; or, if the changed match does not reach one, at the same entry."""

    real: Result
    supposed: Result
    #: Where the changed match has got to.
    show: Show
    #: The entries that no longer fit, and that play went on without.
    passed: list[Conflict]
    #: Those that kept a dig or round from being settled.
    fatal: list[Conflict]


class Supposition(NamedTuple):
    real: Result
    supposed: Result
    effects: list[Phrase]
    #: What was left out of the comparison, and why.
    caveats: list[Phrase]


def match_lines(session: Session, index: int) -> list[AppliedEntry]:
    """From the start of an episode's match to the entry that ends it."""
    start, *later = session.episode_lines(index)
    return [start, *(line for line in later if line.before.contest and not line.before.duel)]


def open_questions(lines: Sequence[AppliedEntry]) -> dict[str, tuple[Phrase, list[AppliedEntry]]]:
    """What might have been otherwise in a match: by the number of its step, and then its rules."""
    match = _result(lines[-1].after).contest
    last_words: dict[int, dict[Slot, AppliedEntry]] = {}
    for line in lines[1:]:
        entry, at = line.entry, len(_result(line.before).contest.steps)
        is_choice = isinstance(entry, Wager) or entry.secret() is not None
        if is_choice and isinstance(entry, Play) and entry.supposable and at < len(match.steps):
            last_words.setdefault(at, {})[slot_of(entry)] = line
    questions = {
        str(at + 1): (match.steps[at].label, list(found.values()))
        for at, found in last_words.items()
    }
    rules: type = type(match.rules)
    if isinstance(lines[0].entry, Start) and fields_of(rules):
        questions["rules"] = say("House rules"), [lines[0]]
    return questions


def replayed(lines: Sequence[AppliedEntry], entry: Entry) -> Alternative:
    """The rest of a match, with this entry for the first line's. That one must fit."""
    first, *rest = lines
    start = apply(first.before, Change.of(first.id, first.entry, entry).entry)
    played, conflicts = play_on(start, rest)
    show, real = played[-1].after if played else start, lines[-1].after
    stop = next((at for at, conflict in enumerate(conflicts) if conflict.entry.decisive), None)
    if stop is not None:
        conflicts, show = conflicts[: stop + 1], conflicts[stop].before
        if not _result(show).finished:
            real = next(line.before for line in rest if line.id == conflicts[-1].id)
    passed = [c for c in conflicts if c.before.moment != show.moment]
    return Alternative(_result(real), _result(show), show, passed, conflicts[len(passed) :])


def suppose(session: Session, index: int, line: AppliedEntry, entry: Entry) -> Supposition:
    lines = match_lines(session, index)
    other = replayed(lines[_position(lines, line) :], entry)
    real, supposed, caveats = other.real, other.supposed, _caveats(other)
    if real.finished != supposed.finished:  # Only the one has paid its prizes and named a winner.
        return Supposition(real, supposed, list(score_differences(real, supposed)), caveats)
    effects = result_differences(real, supposed)
    if not other.fatal:
        later = session.applied[_position(session.applied, lines[-1]) + 1 :]
        played, conflicts = play_on(other.show, later)
        if conflicts:
            caveats.append(_misfit(say("After the match, the entries no longer fit"), conflicts[0]))
        else:
            shows = session.show, played[-1].after if played else other.show
            real, supposed = (show.episodes[index].result for show in shows)
            effects = list(differences(*shows))
    if session.show.episodes[index].overruled:
        caveats.append(say("The dealer overruled this match's result afterwards."))
    return Supposition(real, supposed, effects, caveats)


def ending(result: Result) -> Phrase:
    """How a match came out, or how far it got."""
    if result.finished:
        return result.describe()
    if not (steps := result.contest.steps):
        return say("Nothing is settled")
    return say(
        "Unfinished after {step}. Winners so far: {winners}",
        step=steps[-1].label,
        winners=everyone(result.winners),
    )


def _caveats(other: Alternative) -> list[Phrase]:
    caveats = []
    if other.passed:
        lead = say_n(
            "{n} entry no longer fits, and is passed over",
            "{n} entries no longer fit, and are passed over. The first",
            len(other.passed),
        )
        caveats.append(_misfit(lead, other.passed[0]))
    if other.supposed.finished:
        if other.fatal:
            caveats.append(
                say("The match would have ended sooner. Its later entries are left out.")
            )
    elif other.fatal:
        cause, stop = other.fatal[0], other.fatal[-1]
        caveats.append(_misfit(say("From here on the entries no longer fit"), cause))
        if stop is not cause:
            caveats += stop.reasons
        caveats.append(say("Both sides are shown as they stood at that point."))
    elif other.real.finished:
        caveats.append(say("The match would have gone on, but the entries end here."))
    return caveats


def _misfit(lead: Phrase, conflict: Conflict) -> Phrase:
    return say(
        "{lead}: {place}, at “{entry}”. {reason}",
        lead=lead,
        place=conflict.before.place,
        entry=conflict.entry.describe(),
        reason=conflict.reasons,
    )


def _position(lines: Sequence[AppliedEntry], line: AppliedEntry) -> int:
    return next(at for at, other in enumerate(lines) if other.id == line.id)


def _result(show: Show) -> Result:
    return show.episodes[-1].result

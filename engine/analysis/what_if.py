"""A match replayed with one entry changed, beside the real one at the same point."""

from collections.abc import Sequence
from typing import NamedTuple

from ..base.entry import Entry, Slot, slot_of
from ..base.fields import fields_of
from ..base.words import Phrase, everyone, say, say_n
from ..games.contest.entries import Answer, Play, Start
from ..log.contest_refs import ContestRef
from ..log.differences import differences, result_differences, score_differences
from ..log.history import describe_entry
from ..log.records import Change
from ..log.replay import AppliedEntry, Conflict, play_on
from ..log.session import Session
from ..show.referee import apply
from ..show.result import Result
from ..show.state import Show


class Alternative(NamedTuple):
    """The real and the changed match: at their ends, or where the changed one had to stop."""

    real: Result
    supposed: Result
    #: Where the changed match has got to.
    show: Show
    #: The entries that no longer fit, and that play went on without.
    passed: list[Conflict]
    #: The entries that kept a dig or round from being settled.
    fatal: list[Conflict]


class Supposition(NamedTuple):
    real: Result
    supposed: Result
    effects: list[Phrase]
    #: What was left out of the comparison, and why.
    caveats: list[Phrase]


def match_entries(session: Session, index: int) -> list[AppliedEntry]:
    """From the start of an episode's match to the entry that ends it."""
    start, *later = ContestRef(index).applied(session)
    return [start, *(it for it in later if it.before.contest and not it.before.duel)]


def changeable_entries(
    entries: Sequence[AppliedEntry],
) -> dict[str, tuple[Phrase, list[AppliedEntry]]]:
    """The entries that What if can change: by the number of their step, and then the rules."""
    match = _result(entries[-1].after).contest
    latest: dict[int, dict[Slot, AppliedEntry]] = {}
    for applied in entries[1:]:
        entry, at = applied.entry, len(_result(applied.before).contest.steps)
        is_choice = isinstance(entry, Answer) or entry.secret() is not None
        if is_choice and isinstance(entry, Play) and entry.supposable and at < len(match.steps):
            latest.setdefault(at, {})[slot_of(entry)] = applied
    questions = {
        str(at + 1): (match.steps[at].label, standing)
        for at, found in latest.items()
        if (standing := [it for it in found.values() if not _is_taken_back(it.entry)])
    }
    rules: type = type(match.rules)
    if isinstance(entries[0].entry, Start) and fields_of(rules):
        questions["rules"] = say("House rules"), [entries[0]]
    return questions


def _is_taken_back(entry: Entry) -> bool:
    return isinstance(entry, Answer) and entry.is_empty


def replayed(entries: Sequence[AppliedEntry], entry: Entry) -> Alternative:
    """Replay the rest of a match with `entry` in place of the first. `entry` itself must fit."""
    first, *rest = entries
    start = apply(first.before, Change.of(first.id, first.entry, entry).entry)
    played, conflicts = play_on(start, rest)
    show, real = played[-1].after if played else start, entries[-1].after
    stop = next((at for at, conflict in enumerate(conflicts) if conflict.entry.decisive), None)
    if stop is not None:
        conflicts, show = conflicts[: stop + 1], conflicts[stop].before
        if not _result(show).finished:
            real = next(it.before for it in rest if it.id == conflicts[-1].id)
    passed = [c for c in conflicts if c.before.moment != show.moment]
    return Alternative(_result(real), _result(show), show, passed, conflicts[len(passed) :])


def suppose(session: Session, index: int, applied: AppliedEntry, entry: Entry) -> Supposition:
    entries = match_entries(session, index)
    other = replayed(entries[_position(entries, applied) :], entry)
    real, supposed, caveats = other.real, other.supposed, _caveats(other)
    if real.finished != supposed.finished:  # Only one has prizes and a winner to compare.
        return Supposition(real, supposed, list(score_differences(real, supposed)), caveats)
    effects = result_differences(real, supposed)
    if not other.fatal:
        later = session.applied[_position(session.applied, entries[-1]) + 1 :]
        played, conflicts = play_on(other.show, later)
        if conflicts:
            caveats.append(say("What followed would have differed, so only the match is compared."))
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
    if other.fatal and other.supposed.finished:
        caveats.append(say("The match would have ended sooner. Its later entries are left out."))
    elif other.fatal:
        cause, stop = other.fatal[0], other.fatal[-1]
        caveats.append(_misfit(say("From here on the entries no longer fit"), cause))
        if stop is not cause:
            caveats += stop.reasons
        caveats.append(say("Both sides are shown as they stood at that point."))
    elif other.real.finished and not other.supposed.finished:
        caveats.append(say("The match would have gone on, but the entries end here."))
    return caveats


def _misfit(lead: Phrase, conflict: Conflict) -> Phrase:
    return say(
        "{lead}: {place}, at “{entry}”. {reason}",
        lead=lead,
        place=conflict.before.place,
        entry=describe_entry(conflict.entry, conflict.before),
        reason=conflict.reasons,
    )


def _position(entries: Sequence[AppliedEntry], applied: AppliedEntry) -> int:
    return [other.id for other in entries].index(applied.id)


def _result(show: Show) -> Result:
    return show.episodes[-1].result

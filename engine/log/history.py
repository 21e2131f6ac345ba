"""The log as a dealer reads it."""

import re
from collections.abc import Iterator
from itertools import pairwise, starmap

from msgspec import Struct

from ..base.entry import Entry
from ..base.fields import fold
from ..base.voice import Voice
from ..base.words import Phrase, Value, say
from ..games.contest.entries import Play, Role, Start
from ..games.contest.protocol import Contest
from ..games.contest.rounds import SealedRounds, Settle
from ..show.entries import Rename
from ..show.referee import apply
from ..show.state import Show
from .contest_refs import current_ref
from .records import Correction, Record, Redo, Undo
from .replay import Amendment, AppliedEntry
from .session import Session


class HistoryEvent(Struct, frozen=True):
    id: str
    entry: Entry
    #: The show as it stood. A correction has none: it is shown where it was made.
    before: Show | None
    corrected: bool = False
    amendments: tuple[Amendment, ...] = ()


def describe_entry(entry: Entry, before: Show | None) -> Phrase:
    """The entry in plain words, with what only the show as it stood can add."""
    if before and isinstance(entry, Rename) and entry.player in before.names:
        return say("{old} is renamed {name}", old=before.names[entry.player], name=entry.name)
    return with_secret(entry, before)[0]


def with_secret(entry: Entry, before: Show | None) -> "tuple[Phrase, Value | None]":
    """An entry and its secret, in the words of the contest that it was made in."""
    if before and before.contest and isinstance(entry, Play):
        return before.contest.describe(entry)
    return entry.describe(), entry.secret()


def is_seen(entry: Entry, before: Show | None, show: Show) -> bool:
    """Whether the room has by now been shown the secret of an entry made in `before`."""
    then = before.contest if before else None
    if before is None or then is None or not (isinstance(entry, Play) and entry.turns_over):
        return False
    now = _as_it_stands(before, show)
    if not (isinstance(now, SealedRounds) and isinstance(then, SealedRounds)):
        return False
    return now.players[: len(then.players)] == then.players and now.has_shown(entry, then)


def is_after_play(before: Show, show: Show) -> bool:
    """Whether the round that was at hand in `before` never came to be played."""
    then, now = before.contest, _as_it_stands(before, show)
    if then is None or now is None or now is show.contest:
        return False
    return (then.moment, len(then.steps)) == (now.moment, len(now.steps))


def place_of(before: Show, show: Show) -> Phrase:
    """Where an entry that was made in `before` falls, now that `show` tells what followed."""
    if (then := before.contest) is None or not is_after_play(before, show):
        return before.place
    if then.steps:
        return before.placed(then.title, say("after: {step}", step=then.steps[-1].label))
    return say("{place} · {game}", place=before.chapter, game=then.title)


def _as_it_stands(before: Show, show: Show) -> Contest | None:
    """The contest that was on the table in `before`. None if it was dropped before a move."""
    ref = current_ref(before)
    if ref is None or not (show.duels if ref.is_duel else show.episodes)[ref.index :]:
        return None
    return ref.result(show).contest


def undo_text(session: Session, record: Record) -> Phrase:
    """What Undo takes back. A settlement is named by its dig or round."""
    if isinstance(record.entry, Correction):
        return record.entry.describe()
    applied = next(it for it in reversed(session.applied) if it.id == record.id)
    if isinstance(applied.entry, Settle):
        return _settled(applied.after)
    return describe_entry(applied.entry, applied.before)


def redo_text(session: Session, record: Record) -> Phrase:
    if isinstance(record.entry, Settle):
        return _settled(apply(session.show, record.entry))
    return describe_entry(record.entry, session.show)


def _settled(show: Show) -> Phrase:
    assert show.on_the_table is not None
    return say("{step} settled", step=show.on_the_table.steps[-1].label)


def undone_start(session: Session, role: Role) -> Start | None:
    """The start in this role that was last undone, unless one has been made since."""
    for record in reversed(session.records):
        entry = record.entry
        subject = session.record_of(entry.target) if isinstance(entry, Undo | Redo) else record
        if subject and isinstance(subject.entry, Start) and subject.entry.role == role:
            return subject.entry if isinstance(entry, Undo) else None
    return None


def history(session: Session) -> Iterator[HistoryEvent]:
    """The entries in force and the corrections made to them, latest first."""
    amendments = [amendment for made in session.amendments.values() for amendment in made]
    corrected = {amendment.id for amendment in amendments if amendment.new != amendment.old}
    voided = {amendment.id for amendment in amendments if amendment.new is None}

    def event(applied: AppliedEntry) -> HistoryEvent:
        return HistoryEvent(applied.id, applied.entry, applied.before, applied.id in corrected)

    unread = reversed(session.applied)
    for record in reversed(session.done):
        if isinstance(record.entry, Correction):
            made = tuple(session.amendments[record.id])
            yield HistoryEvent(record.id, record.entry, None, amendments=made)
        elif record.id not in voided:
            # Inserted entries have no record of their own, and come out with their neighbours.
            for applied in unread:
                yield event(applied)
                if applied.id == record.id:
                    break
    yield from map(event, unread)


def search(session: Session, text: str, voice: Voice) -> Iterator[HistoryEvent]:
    """The part of the history that mentions every word of this text."""
    sought, names = _words(text), set(_words(" ".join(voice.names.values())))

    def is_sought(event: HistoryEvent) -> bool:
        return _mentions(_words(" ".join(map(voice, _said(event, session.show)))), sought, names)

    return filter(is_sought, history(session)) if sought else history(session)


def _said(event: HistoryEvent, show: Show) -> Iterator[Value]:
    """A private gift is found by what it holds. A search must not find out a bid."""
    entry, before = event.entry, event.before
    yield from (
        entry.title,
        describe_entry(entry, before),
        place_of(before, show) if before else "",
    )
    if entry.aside:
        yield entry.secret() or ""


def _mentions(said: list[str], sought: list[str], names: set[str]) -> bool:
    """Each word sought begins one that is said. A name, a letter or a number must be all of one.

    Korean joins a family name and particles to a name, so there any part of a word will do.
    """

    def is_said(word: str) -> bool:
        if re.fullmatch("[가-힣]{2,}", word):
            return any(word in other for other in said)
        whole = len(word) == 1 or word.isdecimal() or word in names
        return word in said if whole else any(other.startswith(word) for other in said)

    def counts_otherwise(word: str, number: str) -> bool:
        """`round 1` is not found in `episode 1, round 2`."""
        numbers = [after for other, after in pairwise(said) if other == word and after.isdecimal()]
        return number.isdecimal() and bool(numbers) and number not in numbers

    return all(map(is_said, sought)) and not any(starmap(counts_otherwise, pairwise(sought)))


def _words(text: str) -> list[str]:
    """`1/5라운드` is taken as `라운드 1`, so that a number follows its word in both languages."""
    text = re.sub(r"(\d+)(?:/\d+)?([가-힣]+)", r" \2 \1", fold(text))
    return re.sub("[,:()“”\u2068\u2069]", " ", text).split()

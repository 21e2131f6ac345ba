"""Whom an entry for whoever is next goes to: the player who has the mark on the desk."""

from collections.abc import Callable, Container
from datetime import UTC, datetime, timedelta

from engine.base.entry import Entry, Topic, slot_of
from engine.base.words import PlayerId, Who, refuse
from engine.games.contest.entries import is_in_turn, is_personal
from engine.log.records import kinds, sender_of
from engine.log.replay import end_of, replay, with_ids
from engine.log.session import Session, now
from engine.log.typed import NEXT, as_typed
from engine.show.offers import offers

from ..live.messages import Json, Tap
from .state import Panel

#: For this long, a dealer is still aiming at the mark that a phone has moved. Records are
#: stamped in whole seconds, so it may be up to one less.
_AIMING = timedelta(seconds=2.5)
#: The fields that the mark supplies.
_WHOSE = "player", "thing"


def for_next_player(
    session: Session, panel: Panel, typed: Json, connected: Callable[[], Container[PlayerId]]
) -> Json:
    kind = kinds().get(str(typed.get("type")))
    if kind is None or typed.get("player") != NEXT:
        return typed
    topic = kind.topic_in(typed)
    if not panel.insisted:
        _require_steady_mark(session, panel, kind, topic)
    own = offers(session.show).of(kind, topic)
    if (marked := panel.marked(own)) is None:
        return typed
    players = [offer.player for offer in own]
    # The dealer's own offer has no player, and nobody has pointed at that.
    later = set(players[own.index(marked) :][1:]) - {None}
    has_wrapped = panel.pointed in later and marked.player != panel.pointed
    may_yet_answer = is_personal(marked.entry) and not panel.insists_on(marked)
    if has_wrapped and may_yet_answer and marked.player in connected():
        raise refuse(
            "Not recorded: the mark has come round to {who}, who has a phone. To answer for them, "
            "tap them first.",
            who=Who(marked.player or ""),
        )
    return typed | {name: it for name, it in as_typed(marked.entry).items() if name in _WHOSE}


def has_missed_a_move(session: Session, panel: Panel, entry: Entry, tap: Tap) -> bool:
    """Whether the mark would be elsewhere but for entries that the tap's screen had not seen."""
    kind, since = type(entry), session.records[tap.seen :]
    missed = {it.id: type(it.entry) for it in since if sender_of(it.id) != sender_of(tap.id)}
    if kind not in missed.values():  # Only an entry of its own kind makes the tap stale.
        return False
    known = [it for it in with_ids(session.applied) if it[0] not in missed]
    as_seen, conflict = replay(known, session.applied)
    marked = panel.marked(offers(end_of(as_seen)).of(kind, kind.topic_in(tap.entry or {})))
    return bool(conflict) or marked is None or slot_of(marked.entry) != slot_of(entry)


def _require_steady_mark(session: Session, panel: Panel, kind: type[Entry], topic: Topic) -> None:
    since = (datetime.now(UTC) - _AIMING).isoformat()
    for line in reversed(session.applied):
        record = session.record_of(line.id)
        if record is None or record.by is None or not since < record.at <= now():
            return
        marked = panel.marked(offers(line.before).of(kind, topic))
        if marked and slot_of(marked.entry) == slot_of(line.entry) and not is_in_turn(line.entry):
            raise refuse(
                "Not recorded: {who} has just answered by phone, and the mark has moved on.",
                who=Who(record.by),
            )

"""Whom an entry for whoever is next goes to: the player who has the mark on the desk."""

from datetime import UTC, datetime, timedelta

from engine.base.entry import Entry, player_of
from engine.base.words import Who, refuse
from engine.games.contest.entries import is_in_turn
from engine.log.records import kinds
from engine.log.session import Session, now
from engine.log.typed import NEXT
from engine.show.offers import offers

from ..live.messages import Json
from .state import Panel

#: For this long, a dealer is still aiming at the mark that a phone has moved. Records are
#: stamped in whole seconds, so it may be up to one less.
_AIMING = timedelta(seconds=2.5)


def for_next_player(session: Session, panel: Panel, typed: Json) -> Json:
    kind = kinds().get(str(typed.get("type")))
    if kind is None or typed.get("player") != NEXT:
        return typed
    if not panel.insists:
        _require_steady_mark(session, panel, kind)
    marked = panel.marked(offers(session.show).of(kind))
    return {**typed, "player": marked.player} if marked else typed


def _require_steady_mark(session: Session, panel: Panel, kind: type[Entry]) -> None:
    since = (datetime.now(UTC) - _AIMING).isoformat()
    for line in reversed(session.applied):
        record = session.record_of(line.id)
        if record is None or record.by is None or not since < record.at <= now():
            return
        marked = panel.marked(offers(line.before).of(kind))
        was_marked = marked is not None and marked.player == player_of(line.entry)
        if type(line.entry) is kind and was_marked and not is_in_turn(line.entry):
            raise refuse(
                "Not recorded: {who} has just answered by phone, and the mark has moved on.",
                who=Who(record.by),
            )

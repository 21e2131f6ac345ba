"""A match as a scoresheet, in CSV or as a workbook."""

import csv
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..entry import Entry
from ..games.base import Match, Play, Rules, Settle, Start
from ..games.house_rules import write_rules
from ..log.session import Session
from ..sheets.grid import guard
from ..sheets.reader import LAYOUTS
from ..sheets.sheet import Cell
from ..show.entries import Join, Rename, Terms
from ..show.episode import Episode
from ..voice import Voice
from ..words import Phrase, refuse, say


class Scoresheet(NamedTuple):
    episode: Episode
    rows: list[list[Cell]]
    #: What the session has and the sheet cannot hold.
    notices: list[Phrase]


def scoresheet(session: Session, number: int | None) -> Scoresheet:
    """`number` counts the session's matches from 1."""
    index = _match_index(session.show.matches, number)
    whole = session.show.matches[index]
    if whole.game not in LAYOUTS:
        raise refuse("{game} has no scoresheet. Export the session as JSON.", game=whole.title)
    # A sheet cannot hold a ruling, so it ends before the first.
    lines = session.episode_lines(index)
    states = (line.after.matches[index] for line in reversed(lines))
    match = next(state for state in states if state.ruled_at is None)
    rows = LAYOUTS[match.game].write(match, session.show.names)

    notices = []
    if whole.ruled_at is not None:
        cut = say("A ruling changed the match, so the sheet stops before it. JSON holds it all.")
        notices.append(cut)
    left_out: list[Phrase] = [say("opening balances")]
    left_out += (line.entry.title for line in session.lines if _beyond_a_sheet(line.entry))
    if len(session.show.matches) > 1:
        left_out.append(say("the other matches"))
    plays = [line.entry for line in lines if isinstance(line.entry, Play)]
    if not whole.finished and plays and not isinstance(plays[-1], Settle):
        left_out.append(say("the dig or round in progress"))
    kinds = tuple(dict.fromkeys(left_out))
    notices.append(say("The scoresheet leaves out: {kinds}. JSON holds it all.", kinds=kinds))
    return Scoresheet(session.show.episodes[index], [_rules_row(match.rules), *rows], notices)


def _rules_row(rules: Rules) -> list[Cell]:
    return ["rules", *write_rules(rules)]


def _beyond_a_sheet(entry: Entry) -> bool:
    return not isinstance(entry, Play | Start | Join | Rename | Terms)


def _match_index(matches: Sequence[Match], number: int | None) -> int:
    if not matches:
        raise refuse("The session has no match yet.")
    if number is None and len(matches) == 1:
        return 0
    if number is None or not 1 <= number <= len(matches):
        raise refuse("Say which match, with --match 1 to {count}.", count=len(matches))
    return number - 1


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Without the mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def as_workbook(session: Session, sheet: Scoresheet, voice: Voice, private: bool) -> bytes:
    from ..analysis import tables  # pandas and openpyxl are slow to load, and CSV needs neither.
    from ..sheets.workbook import write_workbook

    def rows(frame: Any) -> list[Sequence[Any]]:
        cells = frame.astype(object).where(frame.notna(), None)
        return [list(frame.columns), *cells.to_numpy().tolist()]

    sheets = {
        voice.text("Scoresheet"): list[Sequence[Any]](sheet.rows),
        voice.text("Standings"): rows(tables.match_standings(sheet.episode, voice)),
        voice.text("Ledger"): rows(tables.ledger(tables.bookings(session, private), voice)),
    }
    return write_workbook(sheets, headers=(2, 1, 1))


def blank_sheet(game: str, names: Sequence[str]) -> list[list[Cell]]:
    layout = LAYOUTS[game]
    if len(names) not in layout.game.seats:
        raise layout.game.wrong_count(len(names))
    return [_rules_row(layout.game.rules()), *layout.blank(names)]

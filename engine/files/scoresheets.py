"""A match as a scoresheet, in CSV or as a workbook."""

import csv
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..contest.entries import Play, Rules, Start
from ..entry import Entry
from ..games import GAMES, game_of
from ..games.house_rules import write_rules
from ..log.session import Session
from ..sheets.grid import guard
from ..sheets.sheet import Cell, Layout
from ..show.entries import Join, Rename, Terms
from ..show.rulings import Ruling
from ..voice import Voice
from ..words import Phrase, Value, quoted, refuse, say

#: What a workbook holds besides the scoresheet.
COMPANION_SHEETS = say("Standings"), say("Ledger")


class Scoresheet(NamedTuple):
    #: Of its episode in the show.
    index_in_show: int
    rows: list[list[Cell]]
    #: What the session has and the sheet cannot hold.
    notices: list[Phrase]


def scoresheet(session: Session, number: int | None) -> Scoresheet:
    """`number` counts the session's matches from 1."""
    episodes = session.show.episodes
    index = _match_index(len(episodes), number)
    whole = episodes[index].match
    layout = _layout(game_of(whole).key, whole.title)
    # A sheet cannot hold a ruling, so it ends before the first that touches the match.
    lines = session.episode_lines(index)
    ruled = [
        line.before.episodes[index].match
        for line in lines
        if isinstance(line.entry, Ruling)
        and line.before.episodes[index].match != line.after.episodes[index].match
    ]
    match = ruled[0] if ruled else whole
    rows = layout.write(match, session.show.names)

    notices = []
    if ruled:
        cut = say("A ruling changed the match, so the sheet stops before it. JSON holds it all.")
        notices.append(cut)
    left_out: list[Phrase] = [say("opening balances")]
    left_out += (line.entry.title for line in lines if _beyond_a_sheet(line.entry))
    if len(episodes) > 1:
        left_out.append(say("the other matches"))
    plays = [line for line in lines if isinstance(line.entry, Play)]
    if not whole.finished and plays and plays[-1].before.episodes[index].match.steps == whole.steps:
        left_out.append(say("the dig or round in progress"))
    kinds = tuple(dict.fromkeys(left_out))
    notices.append(say("The scoresheet leaves out: {kinds}. JSON holds it all.", kinds=kinds))
    return Scoresheet(index, [_rules_row(match.rules), *rows], notices)


def _layout(key: str, title: Value) -> Layout:
    if key not in GAMES or (layout := GAMES[key].sheet) is None:
        raise refuse("{game} has no scoresheet. Export the session as JSON.", game=title)
    return layout


def _rules_row(rules: Rules) -> list[Cell]:
    return ["rules", *write_rules(rules)]


def _beyond_a_sheet(entry: Entry) -> bool:
    return not isinstance(entry, Play | Start | Join | Rename | Terms)


def _match_index(matches: int, number: int | None) -> int:
    if not matches:
        raise refuse("The session has no match yet.")
    if number is None and matches == 1:
        return 0
    if number is None or not 1 <= number <= matches:
        raise refuse("Say which match, with --match 1 to {count}.", count=matches)
    return number - 1


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Without the mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def as_workbook(session: Session, sheet: Scoresheet, voice: Voice, private: bool) -> bytes:
    # pandas and openpyxl are slow to load, and CSV needs neither.
    from ..analysis import accounts, tables
    from ..sheets.workbook import write_workbook

    def rows(frame: Any) -> list[Sequence[Any]]:
        cells = frame.astype(object).where(frame.notna(), None)
        return [list(frame.columns), *cells.to_numpy().tolist()]

    standings = tables.match_standings(session.show, sheet.index_in_show, voice)
    ledger = accounts.ledger(accounts.bookings(session, private), voice)
    sheets = {voice.text("Scoresheet"): list[Sequence[Any]](sheet.rows)}
    sheets |= zip(map(voice, COMPANION_SHEETS), map(rows, (standings, ledger)), strict=True)
    return write_workbook(sheets, headers=(2, 1, 1))


def blank_sheet(key: str, names: Sequence[str]) -> list[list[Cell]]:
    layout = _layout(key, GAMES[key].name if key in GAMES else quoted(key))
    game = GAMES[key]
    if len(names) not in game.seats:
        raise game.wrong_count(len(names))
    return [_rules_row(game.rules()), *layout.blank(names)]

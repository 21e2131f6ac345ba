"""A match or a duel as a scoresheet, in CSV or as a workbook."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..base.entry import Entry
from ..base.voice import Voice
from ..base.words import Phrase, PlayerId, Value, Who, refuse, say
from ..games import game_of
from ..games.contest.entries import Play, Rules, Start
from ..games.contest.protocol import Contest
from ..games.game import Game
from ..games.house_rules import write_rules
from ..games.scoresheet import NUMBERING, Cell, Layout, header_for
from ..log.contest_refs import ContestRef, contest_refs
from ..log.session import Session
from ..show.entries import Join, Rename, Terms
from ..show.rulings import Ruling
from ..show.state import Show
from .spreadsheets.grid import guard

#: House rules can ask for far more rows than anybody would fill in.
BLANK_ROWS = 1_000
_ON_A_SHEET = Play | Start | Join | Rename | Terms
#: What a workbook holds besides the scoresheet.
COMPANION_SHEETS = say("Standings"), say("Ledger")


class Scoresheet(NamedTuple):
    #: The rows above the header, which name the duel and the house rules.
    heading: list[list[Cell]]
    #: The header, and the rows below it.
    table: list[list[Cell]]
    #: What the session has and the sheet cannot hold.
    notices: Sequence[Phrase] = ()

    @property
    def rows(self) -> list[list[Cell]]:
        return [*self.heading, *self.table]


def chosen(show: Show, match: int | None, duel: int | None) -> ContestRef:
    """`match` and `duel` count from 1. Neither is needed if the session has only one."""
    if match is not None and duel is not None:
        raise refuse("A scoresheet holds a match or a duel, not both.")
    is_duel = duel is not None or (match is None and bool(show.duels) and not show.episodes)
    number, count = (duel, len(show.duels)) if is_duel else (match, len(show.episodes))
    if number is None and count == 1:
        return ContestRef(0, is_duel)
    if number is not None and 1 <= number <= count:
        return ContestRef(number - 1, is_duel)
    if is_duel and not count:
        raise refuse("The session has no duel that was played at the desk.")
    if is_duel:
        raise refuse("Say which duel, with --duel 1 to {count}.", count=count)
    if not count:
        raise refuse("The session has no match yet.")
    raise refuse("Say which match, with --match 1 to {count}.", count=count)


def scoresheet(session: Session, ref: ContestRef) -> Scoresheet:
    def contest_in(show: Show) -> Contest:
        return ref.result(show).contest

    show, entries = session.show, ref.applied(session)
    whole = contest_in(show)
    game = game_of(whole)
    # The sheet ends before the first entry that touches the contest, and that it cannot hold.
    ruled = [
        contest_in(it.before)
        for it in entries[1:]
        if _is_beyond_a_sheet(it.entry, game) and contest_in(it.before) != contest_in(it.after)
    ]
    contest = ruled[0] if ruled else whole

    left_out = [] if game.follows_purses else [say("opening balances")]
    left_out += (it.entry.title for it in entries if not isinstance(it.entry, _ON_A_SHEET))
    others = [other for other in contest_refs(show) if other != ref]
    left_out += (say("other duels") if o.is_duel else say("the other matches") for o in others)
    own = (it for it in entries if bool(it.before.duel) == game.is_duel)
    plays = [it for it in own if isinstance(it.entry, Play)]
    if not whole.finished and plays and contest_in(plays[-1].before).steps == whole.steps:
        left_out.append(say("the dig or round in progress"))
    kinds = tuple(dict.fromkeys(left_out))
    lacks = say("The scoresheet leaves out: {kinds}. A session file holds it all.", kinds=kinds)
    cut = say("A ruling changed the match, so the sheet stops before it. A session file has it.")
    if game.follows_purses:
        cut = say("A ruling or a gift changed the match, so the sheet stops before it.")
    notices = [notice for notice, applies in ((cut, ruled), (lacks, kinds)) if applies]
    return sheet_of(contest, show.names)._replace(notices=notices)


def sheet_of(contest: Contest, names: Mapping[PlayerId, str]) -> Scoresheet:
    rows = _layout(contest).write(contest, names)
    return Scoresheet(_heading(game_of(contest), contest.rules), rows)


def _is_beyond_a_sheet(entry: Entry, game: Game) -> bool:
    """A ruling; and where play depends on the purses, a gift too."""
    if isinstance(entry, Play):
        return not entry.on_a_sheet
    return game.follows_purses or isinstance(entry, Ruling)


def _heading(game: Game, rules: Rules) -> list[list[Cell]]:
    rows: list[list[Cell]] = [["game", Voice()(game.name)]] if game.is_duel or game.source else []
    return [*rows, ["rules", *written]] if (written := write_rules(rules)) else rows


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Without the mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def as_workbook(session: Session, ref: ContestRef, sheet: Scoresheet, voice: Voice) -> bytes:
    # pandas and openpyxl are slow to load, and CSV needs neither.
    from ..analysis import accounts, tables
    from .spreadsheets.workbook import write_workbook

    def rows(frame: Any) -> list[Sequence[Any]]:
        cells = frame.astype(object).where(frame.notna(), None)
        return [list(frame.columns), *cells.to_numpy().tolist()]

    if ref.is_duel:
        standings = tables.duel_standings(ref.result(session.show), voice)
    else:
        standings = tables.match_standings(session.show, ref.index, voice)
    ledger = accounts.ledger(accounts.bookings(session), voice)
    sheets = {voice.text("Scoresheet"): list[Sequence[Any]](sheet.rows)}
    sheets |= zip(map(voice, COMPANION_SHEETS), map(rows, (standings, ledger)), strict=True)
    return write_workbook(sheets, headers=(len(sheet.heading) + 1, 1, 1))


def blank_sheet(contest: Contest, names: Mapping[PlayerId, str]) -> Scoresheet:
    """The kit's scoresheet, to type into. Its words are English, as the import reads them."""
    game, english = game_of(contest), Voice(names=names)
    blank, reserved = game.teaching.kit(contest).sheet, {*_layout(contest).words, *NUMBERING}

    def cell(value: Value) -> Cell:
        if isinstance(value, Phrase):
            return english(value).removeprefix("the ")  # The import knows “dealer” alone.
        return value if isinstance(value, int) else english(value)

    header = [
        header_for(english(it), reserved) if isinstance(it, Who) else cell(it)
        for it in blank.columns
    ]
    rows = [list(map(cell, row)) for row in blank.rows[:BLANK_ROWS]]
    return Scoresheet(_heading(game, contest.rules), [header, *rows])


def _layout(contest: Contest) -> Layout:
    if (layout := game_of(contest).sheet) is None:
        raise refuse("{game} has no scoresheet. Export the session as JSON.", game=contest.title)
    return layout

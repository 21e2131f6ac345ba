"""Both Black and White games' scoresheet: a row for each round, a column for each duellist."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...base.fields import Number, fold, whole_number
from ...base.words import PlayerId, quoted, refuse, say
from ..contest.duelling import StartDuel, not_a_duellist
from ..contest.entries import Play
from ..contest.rounds import Settle
from ..scoresheet.columns import header_for, is_marked, is_notes, name_in
from ..scoresheet.sheet import ROUND_WORDS, Cell, Layout, Row, Sheet, cell_of, vocabulary
from .bouts import Bouts

WORDS = vocabulary(
    round=ROUND_WORDS, leads=("leads", "lead", "leader", "leaders", "선", "선공", "선 플레이어")
)


class _Reader(NamedTuple):
    start: type[StartDuel]
    move: Callable[[PlayerId, int], Play]
    number: Number

    def read(self, sheet: Sheet) -> None:
        columns = sheet.columns(WORDS)
        sheet.require_columns(columns, "round")
        others = [at for at in range(sheet.width) if at not in columns.values()]
        found = _duellists(sheet, others)
        laid_out = sheet.trim(columns["round"], lambda row: any(cell_of(row, at) for at in found))
        players = _seat(sheet, others, found)
        rounds = sheet.rounds(sheet.rows, columns["round"])
        numbers = [self._numbers(sheet, row, players) for row in sheet.rows]
        pair = _pair(sheet, [*sheet.rows, *laid_out], columns.get("leads"), players)
        sheet.require_sound()

        sheet.recorder.record(self.start(*pair, role="alone"))
        for row, round, laid in zip(sheet.rows, rounds, numbers, strict=True):
            sheet.require_round(row, columns["round"], round)
            duel = sheet.contest
            assert isinstance(duel, Bouts)
            _check_lead(sheet, row, columns.get("leads"), duel.leader)
            for player in duel.order:
                sheet.record(row, players[player], self.move(player, laid[player]))
            sheet.require_sound()
            sheet.recorder.record(Settle())
        for player, at in players.items():
            spent = sum(laid[player] for laid in numbers)
            sheet.check_total(at, sheet.contest.scores[player], spent)

    def _numbers(self, sheet: Sheet, row: Row, players: dict[PlayerId, int]) -> dict[PlayerId, int]:
        numbers = {}
        for player, at in players.items():
            with sheet.at(row, at):
                numbers[player] = self.number.read(cell_of(row, at)) or 0
        return numbers


def _duellists(sheet: Sheet, columns: Sequence[int]) -> list[int]:
    """Of the columns that have a heading, two are the duellists'. Any others hold no numbers."""

    def holds_numbers(at: int) -> bool:
        return any(whole_number(cell_of(row, at)) is not None for row in sheet.rows)

    named = [at for at in columns if not is_notes(cell_of(sheet.header, at))]
    marked = [at for at in named if holds_numbers(at) or is_marked(cell_of(sheet.header, at))]
    return marked if len(named) > 2 and len(marked) > 1 else named


def _seat(sheet: Sheet, columns: Sequence[int], found: Sequence[int]) -> dict[PlayerId, int]:
    with sheet.at(sheet.header):
        if len(found) != 2:
            raise refuse(
                "expected a column for each of 2 duellists, and found {count}: {names}",
                count=len(found),
                names=", ".join(quoted(sheet.label(at)) for at in found) or "–",
            )
    sheet.require_sound()
    for at in columns:
        if at not in found:
            sheet.skip_column(at)
    players = {sheet.seat(sheet.header, at, name_in(cell_of(sheet.header, at))): at for at in found}
    sheet.require_sound()
    return players


def _pair(
    sheet: Sheet, rows: Sequence[Row], column: int | None, players: Mapping[PlayerId, int]
) -> list[PlayerId]:
    """The first leader, and then the other."""
    if not (rows and (written := cell_of(rows[0], column))):
        return list(players)
    with sheet.at(rows[0], column):
        if not any(_is_called(sheet, player, written) for player in players):
            raise not_a_duellist(written, players)
    return sorted(players, key=lambda player: not _is_called(sheet, player, written))


def _is_called(sheet: Sheet, player: PlayerId, written: str) -> bool:
    return fold(sheet.recorder.names[player]) == fold(written)


def _check_lead(sheet: Sheet, row: Row, column: int | None, leader: PlayerId) -> None:
    if (written := cell_of(row, column)) and not _is_called(sheet, leader, written):
        sheet.notices.append(
            say(
                "Row {row} says that {written} leads, but by the rules {name} does.",
                row=row.number,
                written=quoted(written),
                name=sheet.recorder.names[leader],
            )
        )


def write(duel: Bouts, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    players = [player for player in names if player in duel.players]
    rows: list[list[Cell]] = [
        [bout.round, names[next(iter(bout.numbers))], *(bout.numbers[p] for p in players)]
        for bout in duel.steps
    ]
    return [_header([names[p] for p in players]), *(rows or [[1, names[duel.leader], "", ""]])]


def _header(names: Sequence[str]) -> list[Cell]:
    return ["round", "leads", *(header_for(name, WORDS) for name in names)]


def layout(start: type[StartDuel], move: Callable[[PlayerId, int], Play], number: Number) -> Layout:
    return Layout(
        WORDS,
        expected=say("round and the two duellists"),
        read=_Reader(start, move, number).read,
        write=write,
    )

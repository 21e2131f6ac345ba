"""Both Black and White games' scoresheet: a row for each round, a column for each duellist."""

from collections.abc import Callable, Mapping, Sequence

from ...base.fields import Number, fold, whole_number
from ...base.words import PlayerId, quoted, refuse, say
from ..contest.duelling import StartDuel, not_a_duellist
from ..contest.entries import Play
from ..contest.rounds import Settle
from ..scoresheet import (
    ROUND_WORDS,
    Cell,
    Layout,
    Row,
    Sheet,
    header_for,
    is_marked,
    is_notes,
    name_in,
    vocabulary,
)
from .bouts import Bouts

WORDS = vocabulary(
    round=ROUND_WORDS, leads=("leads", "lead", "leader", "leaders", "선", "선공", "선 플레이어")
)


def layout(start: type[StartDuel], move: Callable[[PlayerId, int], Play], number: Number) -> Layout:
    """`number` reads a tile or a bid, and `move` makes its entry."""

    def read(sheet: Sheet) -> None:
        sheet.find_columns(WORDS, "round")
        others = sheet.other_columns()
        found = _duellists(sheet, others)
        laid_out = sheet.trim(lambda row: any(sheet.cell(row, at) for at in found))
        players = _seat(sheet, others, found)
        rounds = sheet.rounds(sheet.rows)
        numbers = [sheet.numbers(row, players, number) for row in sheet.rows]
        pair = _pair(sheet, [*sheet.rows, *laid_out])
        sheet.stop_on_problems()

        sheet.play(start(*pair, role="alone"))
        for row, round, laid in zip(sheet.rows, rounds, numbers, strict=True):
            sheet.require_round(row, round)
            duel = sheet.contest
            assert isinstance(duel, Bouts)
            _check_lead(sheet, row, duel.leader)
            for player in duel.order:
                sheet.record(row, players[player], move(player, laid[player]))
            sheet.stop_on_problems()
            sheet.play(Settle())
        for player, at in players.items():
            spent = sum(laid[player] for laid in numbers)
            sheet.check_total(at, sheet.contest.scores[player], spent)

    return Layout(WORDS, say("round and the two duellists"), read, write)


def _duellists(sheet: Sheet, columns: Sequence[int]) -> list[int]:
    """Of the columns that have a heading, two are the duellists'. Any others hold no numbers."""

    def holds_numbers(at: int) -> bool:
        return any(whole_number(sheet.cell(row, at)) is not None for row in sheet.rows)

    named = [at for at in columns if not is_notes(sheet.title(at))]
    marked = [at for at in named if holds_numbers(at) or is_marked(sheet.title(at))]
    return marked if len(named) > 2 and len(marked) > 1 else named


def _seat(sheet: Sheet, columns: Sequence[int], found: Sequence[int]) -> dict[PlayerId, int]:
    with sheet.at(sheet.header):
        if len(found) != 2:
            raise refuse(
                "expected a column for each of 2 duellists, and found {count}: {names}",
                count=len(found),
                names=", ".join(quoted(sheet.label(at)) for at in found) or "–",
            )
    sheet.stop_on_problems()
    for at in columns:
        if at not in found:
            sheet.skip_column(at)
    players = {sheet.seat(sheet.header, at, name_in(sheet.title(at))): at for at in found}
    sheet.stop_on_problems()
    return players


def _pair(sheet: Sheet, rows: Sequence[Row]) -> list[PlayerId]:
    """The first leader, and then the other."""
    if not (rows and (written := sheet.cell(rows[0], "leads"))):
        return list(sheet.names)
    with sheet.at(rows[0], "leads"):
        if fold(written) not in sheet.players:
            raise not_a_duellist(written, sheet.names)
    return sorted(sheet.names, key=lambda player: player != sheet.players.get(fold(written)))


def _check_lead(sheet: Sheet, row: Row, leader: PlayerId) -> None:
    if (written := sheet.cell(row, "leads")) and sheet.players.get(fold(written)) != leader:
        notice = say(
            "Row {row} says that {written} leads, but by the rules {name} does.",
            row=row.number,
            written=quoted(written),
            name=sheet.names[leader],
        )
        sheet.notices.append(notice)


def write(duel: Bouts, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    players = [player for player in names if player in duel.players]
    rows: list[list[Cell]] = [
        [bout.round, names[next(iter(bout.numbers))], *(bout.numbers[p] for p in players)]
        for bout in duel.steps
    ]
    header: list[Cell] = ["round", "leads", *(header_for(names[p], WORDS) for p in players)]
    return [header, *(rows or [[1, names[duel.leader], "", ""]])]

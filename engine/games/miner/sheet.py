"""The Miner Game's scoresheet: a row for each dig, a column for each player."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...base.fields import Number, fields_of, whole_number
from ...base.words import PlayerId, everyone, quoted, refuse, say
from ..contest.lineup import suggest_teams
from ..contest.ranking import Scores, Tiers
from ..contest.rounds import Settle
from ..scoresheet import (
    NUMBERING,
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
    word,
)
from .bag import PIECES, Pile
from .entries import Bid, Counts, Haul, StartMiner
from .match import MinerMatch

WORDS = vocabulary(
    round=ROUND_WORDS,
    gold=("gold", "golds", "금"),
    silver=("silver", "silvers", "은"),
    bronze=("bronze", "bronzes", "동"),
    diamond=("diamond", "diamonds", "다이아", "다이아몬드"),
    bomb=("bomb", "bombs", "폭탄"),
    haul=("haul", "hauls", "points", "승점"),
)
_MINE = frozenset({"mine", "mines", "miner", "miners", "광부"})
_BUST = frozenset({"bust", "busts", "busted", "실패"})
_RESERVED = {*WORDS, *NUMBERING}


class _Dig(NamedTuple):
    row: Row
    round: int
    miners: tuple[PlayerId, ...]
    bids: Scores
    #: None if it is still to be dug.
    result: Counts | Haul | None


def read(sheet: Sheet) -> None:
    _find_columns(sheet)
    named = sheet.columns.values()

    def played(row: Row) -> bool:
        return any(
            cell if at in named else whole_number(cell) is not None
            for at, cell in enumerate(row.cells)
            if at != sheet.columns["round"] and word(sheet.title(at)) not in NUMBERING
        )

    laid_out = sheet.trim(played)
    rounds = sheet.rounds(sheet.rows)
    players = _seat_players(sheet, laid_out, all_have_mined=max(rounds, default=1) > 1)
    digs = [_dig(sheet, row, n, players) for row, n in zip(sheet.rows, rounds, strict=True)]
    teams = _teams(sheet, digs, [_miners(sheet, row, players) for row in laid_out], players)
    sheet.stop_on_problems()

    sheet.record(sheet.header, None, StartMiner(teams, sheet.rules))
    for dig in digs:
        sheet.stop_on_problems()
        sheet.require_round(dig.row, dig.round)
        _play(sheet, dig, teams.index(dig.miners) + 1)
    sheet.stop_on_problems()
    for player, column in players.items():
        sheet.check_total(column, sheet.contest.scores[player])


def _find_columns(sheet: Sheet) -> None:
    sheet.find_columns(WORDS)
    columns = sheet.columns
    counted = [piece for piece in PIECES if piece in columns]
    for name, at in columns.items():
        stray = "haul" in columns and counted == [name]
        if stray or any(word(sheet.cell(row, at)) in _MINE for row in sheet.rows):
            ambiguous = say(
                "a player called {name} cannot be told from the column; write “player: {bare}”",
                name=quoted(sheet.label(at)),
                bare=sheet.label(at),
            )
            sheet.problem(sheet.header, at, ambiguous)
    sheet.stop_on_problems()
    sheet.require_columns("round", *(PIECES if counted or "haul" not in columns else ()))


def _seat_players(sheet: Sheet, laid_out: list[Row], all_have_mined: bool) -> dict[PlayerId, int]:
    players = {}
    for at in sheet.other_columns():
        header, cells = sheet.title(at), [sheet.cell(row, at) for row in sheet.rows]
        mines = any(word(sheet.cell(row, at)) in _MINE for row in (*sheet.rows, *laid_out))
        if not (mines or is_marked(header)) and _is_notes(header, cells, all_have_mined):
            sheet.skip_column(at)
            continue
        players[sheet.seat(sheet.header, at, name_in(header))] = at
        if all_have_mined and None not in map(whole_number, cells):
            sheet.problem(sheet.header, at, say("it holds bids but never mine; expected both"))
    sheet.stop_on_problems()
    return players


def _is_notes(header: str, cells: list[str], all_have_mined: bool) -> bool:
    numbers = sum(whole_number(cell) is not None for cell in cells)
    texts = sum(map(bool, cells)) - numbers
    if word(header) in NUMBERING:
        return True
    if is_notes(header):
        return all_have_mined or not numbers or numbers < len(cells)
    return texts > numbers or (all_have_mined and numbers < len(cells) / 2)


def _miners(sheet: Sheet, row: Row, players: Mapping[PlayerId, int]) -> tuple[PlayerId, ...]:
    return tuple(player for player, at in players.items() if word(sheet.cell(row, at)) in _MINE)


def _dig(sheet: Sheet, row: Row, round: int, players: Mapping[PlayerId, int]) -> _Dig:
    miners, result = _miners(sheet, row, players), _result(sheet, row)
    # A dig that is still to be dug may be waiting for some bids.
    bidders = {
        player: at
        for player, at in players.items()
        if player not in miners and (sheet.cell(row, at) or result is not None)
    }
    bids = sheet.numbers(row, bidders, Number(say("bid"), 1, sheet.rules.max_bid))
    return _Dig(row, round, miners, bids, result)


def _result(sheet: Sheet, row: Row) -> Counts | Haul | None:
    if any(sheet.cell(row, name) for name in (*PIECES, "haul")):
        return _as_written(sheet, row)
    if row is sheet.rows[-1]:
        notice = say("Row {row} has bids and no pieces: it is still to be dug.", row=row.number)
        sheet.notices.append(notice)
        return None
    sheet.problem(row, None, say("it has neither pieces nor a haul; for a haul of 0, write 0"))
    return Counts()


def _as_written(sheet: Sheet, row: Row) -> Counts | Haul:
    """A sheet may have both the counts and the haul. Where a row gives both, they must agree."""
    counts = {}
    for piece in PIECES:
        if text := sheet.cell(row, piece):
            with sheet.at(row, piece):
                counts[piece] = fields_of(Counts)[piece].read(text)
    pile, text = Pile(**counts), sheet.cell(row, "haul")
    if not text:
        return Counts(*pile)
    with sheet.at(row, "haul"):
        haul = Haul(bust=True) if word(text) in _BUST else Haul(fields_of(Haul)["haul"].read(text))
        if not counts:
            return haul
        bust = pile.bomb >= sheet.rules.bombs_to_bust
        if haul not in ((Haul(bust=True), Haul(0)) if bust else (Haul(pile.haul),)):
            raise refuse(
                "haul {value} disagrees with the counts; expected {expected}",
                value=quoted(text),
                expected="bust" if bust else pile.haul,
            )
    return Counts(*pile)


def _teams(
    sheet: Sheet,
    digs: list[_Dig],
    planned: list[tuple[PlayerId, ...]],
    players: Mapping[PlayerId, int],
) -> Tiers:
    teams: list[tuple[PlayerId, ...]] = []

    def overlapping(miners: tuple[PlayerId, ...]) -> tuple[PlayerId, ...] | None:
        return next((team for team in teams if set(team) & set(miners)), None)

    for dig in digs:
        cells = (sheet.cell(dig.row, at) for at in players.values())
        if any(_is_misspelt(cell) for cell in cells if cell or dig.result is not None):
            continue  # That is reported already, and may have been meant for mine.
        team, who = overlapping(dig.miners), everyone(dig.miners)
        if len(dig.miners) < 2:
            too_few = say("mine is written for {who}; expected 2 or more", who=who)
            sheet.problem(dig.row, None, too_few)
        elif team is None:
            teams.append(dig.miners)
        elif team != dig.miners:
            mixed = say("{who} mine together, but the team is {team}", who=who, team=everyone(team))
            sheet.problem(dig.row, None, mixed)
    for miners in planned:
        if len(miners) >= 2 and not overlapping(miners):
            teams.append(miners)
    every = suggest_teams(list(players), tuple(teams))
    if guessed := every[len(teams) :]:
        worded = tuple(
            say("team {team} ({who})", team=number, who=tuple(sheet.names[p] for p in team))
            for number, team in enumerate(guessed, len(teams) + 1)
        )
        notice = say(
            "Guessed from the order of the columns: {teams}. To set a team, add a row with its "
            "round, and “mine” under its players.",
            teams=worded,
        )
        sheet.notices.append(notice)
    return every


def _is_misspelt(cell: str) -> bool:
    return word(cell) not in _MINE and whole_number(cell) is None


def _play(sheet: Sheet, dig: _Dig, team: int) -> None:
    with sheet.at(dig.row):
        for player, amount in dig.bids.items():
            sheet.play(Bid(player, amount, team))
        if dig.result is not None:
            sheet.play(dig.result)
            sheet.play(Settle())


def write(match: MinerMatch, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    piles = [step.dig.pile for step in match.steps]
    with_counts, with_haul = any(piles) or not piles, None in piles
    players = [player for player in names if player in match.players]
    header = ["round", *(PIECES if with_counts else ()), *(["haul"] if with_haul else ())]
    rows: list[list[Cell]] = [[*header, *(header_for(names[p], _RESERVED) for p in players)]]
    for step in match.steps:
        dig = step.dig
        counts: Sequence[Cell] = (dig.pile or [""] * len(PIECES)) if with_counts else ()
        haul: list[Cell] = ["bust" if dig.bust else dig.haul] if with_haul else []
        rows.append([step.round, *counts, *haul, *(step.bids.get(p, "mine") for p in players)])
    # Teams that have not dug yet are laid out, so that they read back as they were drawn.
    dug = {step.dig.team for step in match.steps}
    for number, team in enumerate(match.teams, 1):
        if number not in dug:
            marks = ["mine" if player in team else "" for player in players]
            rows.append([1, *[""] * (len(header) - 1), *marks])
    return rows


LAYOUT = Layout(
    WORDS,
    telling=frozenset({"gold", "bomb", "haul"}),
    entries=_MINE,
    expected=say("round, gold, silver, bronze, diamond, bomb and the players"),
    read=read,
    write=write,
)

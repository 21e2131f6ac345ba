"""The Miner Game's scoresheet: a row for each dig, a column for each player."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...base.fields import Number, fields_of, whole_number
from ...base.words import Phrase, PlayerId, everyone, quoted, refuse, say
from ..contest.lineup import suggest_teams
from ..contest.ranking import Scores, Tiers
from ..contest.rounds import Settle
from ..scoresheet.columns import NUMBERING, header_for, is_marked, is_notes, name_in
from ..scoresheet.sheet import ROUND_WORDS, Cell, Layout, Row, Sheet, cell_of, vocabulary, word
from .bag import PIECES, Pile
from .entries import Bid, Counts, Haul, StartMiner
from .match import MinerMatch
from .rules import MinerRules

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
    assert isinstance(sheet.rules, MinerRules)
    columns = _named_columns(sheet)

    def played(row: Row) -> bool:
        return any(
            cell if at in columns.values() else whole_number(cell) is not None
            for at, cell in enumerate(row.cells)
            if at != columns["round"] and word(cell_of(sheet.header, at)) not in NUMBERING
        )

    laid_out = sheet.trim(columns["round"], played)
    rounds = sheet.rounds(sheet.rows, columns["round"])
    players = _seat_players(sheet, set(columns.values()), laid_out, max(rounds, default=1) > 1)
    digs = [
        _Dig(row, number, _miners(row, players), _bids(sheet, row, players, result), result)
        for row, number in zip(sheet.rows, rounds, strict=True)
        for result in [_result(sheet, row, columns)]
    ]
    teams = _teams(sheet, digs, [_miners(row, players) for row in laid_out], players)
    sheet.require_sound()

    sheet.record(sheet.header, None, StartMiner(teams, sheet.rules))
    for dig in digs:
        sheet.require_sound()
        sheet.require_round(dig.row, columns["round"], dig.round)
        _play(sheet, dig, teams.index(dig.miners) + 1)
    sheet.require_sound()
    for player, column in players.items():
        sheet.check_total(column, sheet.contest.scores[player])


def _named_columns(sheet: Sheet) -> dict[str, int]:
    columns = sheet.columns(WORDS)
    counted = [piece for piece in PIECES if piece in columns]
    for name, at in columns.items():
        stray = "haul" in columns and counted == [name]
        if stray or any(word(cell_of(row, at)) in _MINE for row in sheet.rows):
            ambiguous = say(
                "a player called {name} cannot be told from the column; write “player: {bare}”",
                name=quoted(sheet.label(at)),
                bare=sheet.label(at),
            )
            sheet.problem(sheet.header, at, ambiguous)
    sheet.require_sound()
    sheet.require_columns(columns, "round", *(PIECES if counted or "haul" not in columns else ()))
    return columns


def _seat_players(
    sheet: Sheet, named: set[int], laid_out: list[Row], all_have_mined: bool
) -> dict[PlayerId, int]:
    players = {}
    for at in range(sheet.width):
        if at in named:
            continue
        header, cells = cell_of(sheet.header, at), [cell_of(row, at) for row in sheet.rows]
        mines = any(word(cell_of(row, at)) in _MINE for row in (*sheet.rows, *laid_out))
        if not (mines or is_marked(header)) and _is_notes(header, cells, all_have_mined):
            sheet.skip_column(at)
            continue
        players[sheet.seat(sheet.header, at, name_in(header))] = at
        if all_have_mined and None not in map(whole_number, cells):
            sheet.problem(sheet.header, at, say("it holds bids but never mine; expected both"))
    sheet.require_sound()
    return players


def _is_notes(header: str, cells: list[str], all_have_mined: bool) -> bool:
    numbers = sum(whole_number(cell) is not None for cell in cells)
    texts = sum(map(bool, cells)) - numbers
    if word(header) in NUMBERING:
        return True
    if is_notes(header):
        return all_have_mined or not numbers or numbers < len(cells)
    return texts > numbers or (all_have_mined and numbers < len(cells) / 2)


def _miners(row: Row, players: Mapping[PlayerId, int]) -> tuple[PlayerId, ...]:
    return tuple(player for player, at in players.items() if word(cell_of(row, at)) in _MINE)


def _bids(
    sheet: Sheet, row: Row, players: Mapping[PlayerId, int], result: Counts | Haul | None
) -> Scores:
    """A dig that is still to be dug may be waiting for some."""
    assert isinstance(sheet.rules, MinerRules)
    bid, bids = Number(say("bid"), 1, sheet.rules.max_bid), {}
    for player, at in players.items():
        text = cell_of(row, at)
        if word(text) not in _MINE and (text or result is not None):
            with sheet.at(row, at):
                bids[player] = bid.read(text) or 0
    return bids


def _result(sheet: Sheet, row: Row, columns: Mapping[str, int]) -> Counts | Haul | None:
    if any(cell_of(row, columns.get(name)) for name in (*PIECES, "haul")):
        return _as_written(sheet, row, columns)
    if row is sheet.rows[-1]:
        notice = say("Row {row} has bids and no pieces: it is still to be dug.", row=row.number)
        sheet.notices.append(notice)
        return None
    sheet.problem(row, None, say("it has neither pieces nor a haul; for a haul of 0, write 0"))
    return Counts()


def _as_written(sheet: Sheet, row: Row, columns: Mapping[str, int]) -> Counts | Haul:
    """A sheet may have both the counts and the haul. Where a row gives both, they must agree."""
    counts = {}
    for piece in PIECES:
        if text := cell_of(row, columns.get(piece)):
            with sheet.at(row, columns[piece]):
                counts[piece] = fields_of(Counts)[piece].read(text)
    pile, text = Pile(**counts), cell_of(row, columns.get("haul"))
    if not text:
        return Counts(*pile)
    with sheet.at(row, columns["haul"]):
        haul = Haul(bust=True) if word(text) in _BUST else Haul(fields_of(Haul)["haul"].read(text))
        if not counts:
            return haul
        assert isinstance(sheet.rules, MinerRules)
        bust = pile.bomb >= sheet.rules.bombs_to_bust
        if haul not in ((Haul(bust=True), Haul(0)) if bust else (Haul(pile.haul),)):
            expected = "bust" if bust else pile.haul
            raise refuse(
                "haul {value} disagrees with the counts; expected {expected}",
                value=quoted(text),
                expected=expected,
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
        cells = (cell_of(dig.row, at) for at in players.values())
        if any(_is_misspelt(cell) for cell in cells if cell or dig.result is not None):
            continue  # That is reported already, and may have been meant for mine.
        team = overlapping(dig.miners)
        who = everyone(dig.miners)
        with sheet.at(dig.row):
            if len(dig.miners) < 2:
                raise refuse("mine is written for {who}; expected 2 or more", who=who)
            if team is None:
                teams.append(dig.miners)
            elif team != dig.miners:
                raise refuse(
                    "{who} mine together, but the team is {team}", who=who, team=everyone(team)
                )
    for miners in planned:
        if len(miners) >= 2 and not overlapping(miners):
            teams.append(miners)
    every = suggest_teams(list(players), tuple(teams))
    if guessed := every[len(teams) :]:
        sheet.notices.append(_guessing(guessed, len(teams) + 1, sheet.recorder.names))
    return every


def _guessing(teams: Tiers, first: int, names: Mapping[PlayerId, str]) -> Phrase:
    worded = tuple(
        say("team {team} ({who})", team=number, who=tuple(names[player] for player in team))
        for number, team in enumerate(teams, first)
    )
    return say(
        "Guessed from the order of the columns: {teams}. To set a team, add a row with its "
        "round, and “mine” under its players.",
        teams=worded,
    )


def _is_misspelt(cell: str) -> bool:
    return word(cell) not in _MINE and whole_number(cell) is None


def _play(sheet: Sheet, dig: _Dig, team: int) -> None:
    with sheet.at(dig.row):
        for player, amount in dig.bids.items():
            sheet.recorder.record(Bid(player, amount, team))
        if dig.result is not None:
            sheet.recorder.record(dig.result)
            sheet.recorder.record(Settle())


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

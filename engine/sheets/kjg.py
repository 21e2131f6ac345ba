"""KJG's scoresheet: a row for each player in each round."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ..fields import Number, fold
from ..games import kjg
from ..games.base import Settle
from ..games.kjg.cards import Card, read_card
from ..games.kjg.entries import Buy, PlayCard, Stake, StartKjg, TakeCentre
from ..games.kjg.match import KjgMatch
from ..games.kjg.rules import KjgRules
from ..show.cast import DEALER_WORDS
from ..words import PlayerId, Who, everyone, quoted, refuse, say
from .grid import Row
from .sheet import ROUND_WORDS, Cell, Layout, Sheet, cell_of, vocabulary, word

WORDS = vocabulary(
    round=ROUND_WORDS,
    player=("player", "players", "name", "names", "참가자", "이름"),
    card=("card", "cards", "카드"),
    stake=("stake", "stakes", "bet", "bets", "베팅", "배팅"),
    centre=("centre", "centres", "center", "centers", "중심"),
    paid=("paid", "price", "auction", "낙찰가", "경매"),
    buys=("buys", "buy", "bought", "구매"),
)
_HEADER: list[Cell] = ["round", "player", "card", "stake", "centre", "paid", "buys"]
_YES = frozenset({"yes", "y", "x", "o", "true", "1", "1.0", "예", "네", "○", "✓", "✔", "중심"})
_YES |= {"centre", "center"}
_NO = frozenset({"", "no", "n", "false", "0", "0.0", "-", "아니오", "아니요"})
_PRICE = Number(say("price"))


class _Line(NamedTuple):
    row: Row
    #: None is the dealer.
    player: PlayerId | None
    card: Card | None
    stake: int | None
    centre: bool
    paid: int
    buys: list[Card]


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.columns = sheet.columns(WORDS)
        sheet.require_columns(self.columns, "round", "player", "card", "stake", "centre")
        self.players: dict[str, PlayerId] = {}

    def cell(self, row: Row, name: str) -> str:
        return cell_of(row, self.columns.get(name))

    def played(self, row: Row) -> bool:
        return bool(self.cell(row, "card") or self.cell(row, "stake"))

    def read(self) -> None:
        sheet = self.sheet
        assert isinstance(sheet.rules, KjgRules)
        for at in set(range(sheet.width)) - set(self.columns.values()):
            sheet.skip_column(at)
        rounds = self._rounds()
        if not rounds:
            raise refuse("The sheet has no rows under its header. Round 1 names the players.")
        self._seat(rounds[0][1])
        while rounds and not any(map(self.played, rounds[-1][1])):
            self._pass_over(rounds.pop()[1])
        stake = Number(say("stake"), 0, sheet.rules.max_stake)
        lines = [(number, self._lines(rows, stake)) for number, rows in rounds]
        sheet.require_sound()

        sheet.record(sheet.header, None, StartKjg(tuple(self.players.values()), sheet.rules))
        sheet.require_sound()
        for number, round_lines in lines:
            sheet.require_round(round_lines[0].row, self.columns["round"], number)
            self._play(number, round_lines)
        every = [line for _, round_lines in lines for line in round_lines]
        sheet.check_total(self.columns["stake"], sum(line.stake or 0 for line in every))
        if "paid" in self.columns:
            sheet.check_total(self.columns["paid"], sum(line.paid for line in every))

    def _rounds(self) -> list[tuple[int, list[Row]]]:
        """The rows by round. They may be sorted by player, if each says its round."""
        sheet, column = self.sheet, self.columns["round"]
        laid_out = sheet.trim(column, self.played)
        rows = sheet.rows + [row for row in laid_out if self.cell(row, "player")]
        numbered = list(zip(sheet.rounds(rows, column), rows, strict=True))
        sheet.require_sound()
        numbered.sort(key=lambda pair: pair[0])
        return [
            (number, [row for _, row in pairs])
            for number, pairs in groupby(numbered, key=lambda pair: pair[0])
        ]

    def _seat(self, rows: list[Row]) -> None:
        for row in rows:
            name = self.cell(row, "player")
            if fold(name) not in DEALER_WORDS and (name or self.played(row)):
                self.players[fold(name)] = self.sheet.seat(row, self.columns["player"], name)
        self.sheet.require_sound()

    def _pass_over(self, rows: list[Row]) -> None:
        for row in rows:
            if self.cell(row, "buys") or self.cell(row, "paid"):
                unplayed = say("Row {row} is left out: its round was not played.", row=row.number)
                self.sheet.notices.append(unplayed)

    def _lines(self, rows: list[Row], stake: Number) -> list[_Line]:
        marks = [word(self.cell(row, "centre")) for row in rows]
        # In Korean sheets O is yes and X is no.
        crosses_deny = marks.count("o") == 1 and marks.count("x") == len(marks) - 1
        return [
            self._line(row, stake, "" if crosses_deny and mark == "x" else mark)
            for row, mark in zip(rows, marks, strict=True)
        ]

    def _line(self, row: Row, stake: Number, mark: str) -> _Line:
        at, columns, name = self.sheet.at, self.columns, self.cell(row, "player")
        is_dealer = fold(name) in DEALER_WORDS
        card, amount, paid, buys = None, None, 0, []
        with at(row, columns["player"]):
            if not is_dealer and fold(name) not in self.players and (name or self.played(row)):
                raise refuse("{name} is not among the players of round 1", name=quoted(name))
        if self.played(row):
            with at(row, columns["card"]):
                card = read_card(self.cell(row, "card"))
            with at(row, columns["stake"]):
                if not is_dealer:
                    amount = stake.read(self.cell(row, "stake"))
                elif word(self.cell(row, "stake")) not in ("", "0", "0.0", "-"):
                    raise refuse("the dealer stakes nothing, and no player may be called dealer")
        with at(row, columns["centre"]):
            if mark not in _YES | _NO:
                raise refuse("{value} is not yes or empty", value=quoted(self.cell(row, "centre")))
        with at(row, columns.get("paid")):
            if self.cell(row, "paid") not in ("", "-"):
                paid = _PRICE.read(self.cell(row, "paid")) or 0
            if paid and mark not in _YES:
                raise refuse("{paid} is paid, but only the centre pays", paid=paid)
        with at(row, columns.get("buys")):
            bought = re.findall(r"[^\s,;+/|&、-]+", fold(self.cell(row, "buys")))
            buys = [read_card(text) for text in bought]
            if buys and is_dealer:
                raise refuse("the dealer buys no cards")
        centre = mark in _YES or (is_dealer and card is not None)
        return _Line(row, self.players.get(fold(name)), card, amount, centre, paid, buys)

    def _play(self, number: int, lines: list[_Line]) -> None:
        sheet, first = self.sheet, lines[0].row
        assert isinstance(sheet.match, KjgMatch)
        # A sheet laid out in advance still has rows for those who have won and left.
        lines = [line for line in lines if line.card or line.centre or line.buys]
        seen = [line.player for line in lines]
        for at, line in enumerate(lines):
            with sheet.at(line.row, self.columns["player"]):
                if line.player in seen[:at]:
                    name = quoted(self.cell(line.row, "player"))
                    raise refuse("{name} has two rows in round {round}", name=name, round=number)
                if line.player:
                    sheet.match.require_present(line.player)
        with sheet.at(first):
            if missing := [player for player in sheet.match.playing if player not in seen]:
                raise refuse(
                    "round {round} lacks a card and stake for {who}",
                    round=number,
                    who=everyone(missing),
                )
        centres = [line for line in lines if line.centre]
        with sheet.at(centres[-1].row if centres else first, self.columns["centre"]):
            if len(centres) != 1:
                raise refuse(
                    "round {round} has {count} centres; expected 1",
                    round=number,
                    count=len(centres),
                )
        sheet.require_sound()
        self._record(lines, centres[0])

    def _record(self, lines: list[_Line], centre: _Line) -> None:
        sheet, columns = self.sheet, self.columns
        for line in lines:
            for card in line.buys:
                sheet.record(line.row, columns["buys"], Buy(line.player or "", card))
        sheet.record(centre.row, columns["centre"], TakeCentre(centre.player, centre.paid))
        sheet.require_sound()
        for line in lines:
            with sheet.at(line.row, columns["card"]):
                if line.card is None:
                    who = Who(line.player) if line.player else say("the dealer")
                    raise refuse("the card of {who} is missing", who=who)
                sheet.session.record(PlayCard(line.player, line.card))
            if line.player:
                sheet.record(line.row, columns["stake"], Stake(line.player, line.stake))
        sheet.require_sound()
        sheet.session.record(Settle())


def write(match: KjgMatch, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    rows = [_HEADER]
    for step in match.steps:
        table = step.table
        if table.centre is None:
            rows.append([step.round, "dealer", table.cards[None], "", "yes", "", ""])
        for player in step.changes:
            seat: list[Cell] = ["yes", table.price or ""] if player == table.centre else ["", ""]
            buys = " ".join(card for buyer, card in table.bought if buyer == player)
            played: list[Cell] = [table.cards[player], table.stakes[player]]
            rows.append([step.round, names[player], *played, *seat, buys])
    return rows if match.steps else [_HEADER, *_laid_out(1, [names[p] for p in match.players])]


def blank(names: Sequence[str]) -> list[list[Cell]]:
    rounds = range(1, KjgRules().rounds_per_player * len(names) + 1)
    return [_HEADER, *(row for number in rounds for row in _laid_out(number, [*names, "dealer"]))]


def _laid_out(number: int, names: Sequence[str]) -> list[list[Cell]]:
    return [[number, name, "", "", "", "", ""] for name in names]


LAYOUT = Layout(kjg.GAME, WORDS, lambda sheet: _Reader(sheet).read(), write, blank)

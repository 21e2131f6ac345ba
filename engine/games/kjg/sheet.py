"""KJG's scoresheet: a row for each player in each round."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...base.fields import DEALER_WORDS, Number, fold
from ...base.words import PlayerId, Who, everyone, quoted, refuse, say
from ..contest.rounds import Settle
from ..scoresheet.sheet import ROUND_WORDS, Cell, Layout, Row, Sheet, cell_of, vocabulary, word
from .cards import CARD_WORDS, Card, read_card
from .entries import Buy, PlayCard, Stake, StartKjg, TakeCentre
from .match import KjgMatch
from .rules import KjgRules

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


class _Turn(NamedTuple):
    """One seat's part in a round."""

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
        #: Those of the last round that was played, which may stop half way.
        self.open_rows: list[Row] = []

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
        self.open_rows = rounds[-1][1] if rounds else []
        turns = [(number, self._turns(rows, stake)) for number, rows in rounds]
        sheet.require_sound()

        sheet.record(sheet.header, None, StartKjg(tuple(self.players.values()), sheet.rules))
        sheet.require_sound()
        for number, round_turns in turns:
            sheet.require_round(round_turns[0].row, self.columns["round"], number)
            self._play(number, round_turns)
        every = [turn for _, round_turns in turns for turn in round_turns]
        sheet.check_total(self.columns["stake"], sum(turn.stake or 0 for turn in every))
        if "paid" in self.columns:
            sheet.check_total(self.columns["paid"], sum(turn.paid for turn in every))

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

    def _turns(self, rows: list[Row], stake: Number) -> list[_Turn]:
        marks = [word(self.cell(row, "centre")) for row in rows]
        # In Korean sheets O is yes and X is no.
        crosses_deny = marks.count("o") == 1 and marks.count("x") == len(marks) - 1
        return [
            self._turn(row, stake, "" if crosses_deny and mark == "x" else mark)
            for row, mark in zip(rows, marks, strict=True)
        ]

    def _turn(self, row: Row, stake: Number, mark: str) -> _Turn:
        at, columns, name = self.sheet.at, self.columns, self.cell(row, "player")
        is_dealer = fold(name) in DEALER_WORDS
        card, amount, paid, buys = None, None, 0, []
        with at(row, columns["player"]):
            if not is_dealer and fold(name) not in self.players and (name or self.played(row)):
                raise refuse("{name} is not among the players of round 1", name=quoted(name))
        may_lack = row in self.open_rows
        if self.played(row):
            with at(row, columns["card"]):
                if self.cell(row, "card") or not may_lack:
                    card = read_card(self.cell(row, "card"))
            with at(row, columns["stake"]):
                if not is_dealer:
                    amount = replace(stake, optional=may_lack).read(self.cell(row, "stake"))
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
        return _Turn(row, self.players.get(fold(name)), card, amount, centre, paid, buys)

    def _play(self, number: int, turns: list[_Turn]) -> None:
        sheet, first = self.sheet, turns[0].row
        # A sheet laid out in advance still has rows for those who have won and left.
        turns = [turn for turn in turns if self.played(turn.row) or turn.centre or turn.buys]
        seen = [turn.player for turn in turns]
        for at, turn in enumerate(turns):
            with sheet.at(turn.row, self.columns["player"]):
                if turn.player in seen[:at]:
                    name = quoted(self.cell(turn.row, "player"))
                    raise refuse("{name} has two rows in round {round}", name=name, round=number)
                if turn.player:
                    sheet.contest.require_present(turn.player)
        missing = [player for player in sheet.contest.playing if player not in seen]
        lacking = [it for it in turns if not it.card or (it.player and it.stake is None)]
        is_open = first in self.open_rows and bool(missing or lacking)
        with sheet.at(first):
            if missing and not is_open:
                raise refuse(
                    "round {round} lacks a card and stake for {who}",
                    round=number,
                    who=everyone(missing),
                )
        centres = [turn for turn in turns if turn.centre]
        with sheet.at(centres[-1].row if centres else first, self.columns["centre"]):
            if centres[1:] or not (centres or is_open):
                raise refuse(
                    "round {round} has {count} centres; expected 1",
                    round=number,
                    count=len(centres),
                )
        for turn in () if is_open else lacking:
            who = Who(turn.player) if turn.player else say("the dealer")
            with sheet.at(turn.row, self.columns["card"]):
                raise refuse("the card of {who} is missing", who=who)
        sheet.require_sound()
        self._record(turns, centres)
        if is_open:
            stops = say("Round {round} is half played: it goes on at the desk.", round=number)
            sheet.notices.append(stops)
        else:
            sheet.recorder.record(Settle())

    def _record(self, turns: list[_Turn], centres: list[_Turn]) -> None:
        sheet, columns = self.sheet, self.columns
        for turn in turns:
            for card in turn.buys:
                sheet.record(turn.row, columns["buys"], Buy(turn.player or "", card))
        for centre in centres:
            sheet.record(centre.row, columns["centre"], TakeCentre(centre.player, centre.paid))
        sheet.require_sound()
        for turn in turns:
            if turn.card:
                sheet.record(turn.row, columns["card"], PlayCard(turn.player, turn.card))
            if turn.player and turn.stake is not None:
                sheet.record(turn.row, columns["stake"], Stake(turn.player, turn.stake))
        sheet.require_sound()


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
    if not match.steps:
        rows += ([1, names[player], "", "", "", "", ""] for player in match.players)
    return rows


LAYOUT = Layout(
    WORDS,
    telling=frozenset({"card", "stake"}),
    entries=frozenset(CARD_WORDS),
    expected=say("round, player, card, stake, centre"),
    read=lambda sheet: _Reader(sheet).read(),
    write=write,
)

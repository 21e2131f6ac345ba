"""KJG's scoresheet: a row for each player in each round."""

import re
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from ...base.fields import DEALER_WORDS, Number, fold, whole_number
from ...base.words import PlayerId, everyone, quoted, refuse, say
from ..contest.questions import seat_name
from ..contest.rounds import Settle
from ..scoresheet import (
    PLAYER_WORDS,
    ROUND_WORDS,
    Cell,
    Layout,
    Row,
    Sheet,
    stranger,
    vocabulary,
    word,
)
from .cards import CARD_WORDS, Card, read_card
from .entries import Buy, PlayCard, Stake, StartKjg, TakeCentre
from .match import KjgMatch

WORDS = vocabulary(
    round=ROUND_WORDS,
    player=PLAYER_WORDS,
    card=("card", "cards", "카드"),
    stake=("stake", "stakes", "bet", "bets", "베팅", "배팅"),
    centre=("centre", "centres", "center", "centers", "중심"),
    paid=("paid", "price", "auction", "낙찰가", "경매"),
    buys=("buys", "buy", "bought", "구매"),
    reserve=("reserve", "reserves", "예비가넷"),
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


def read(sheet: Sheet) -> None:
    sheet.find_columns(WORDS, "round", "player", "card", "stake", "centre")
    for at in sheet.other_columns():
        sheet.skip_column(at)
    rounds = sheet.by_round(partial(_is_played, sheet))
    for row in rounds[min(rounds)]:
        name = sheet.cell(row, "player")
        if fold(name) not in DEALER_WORDS and (name or _is_played(sheet, row)):
            sheet.seat(row, "player", name)
    sheet.stop_on_problems()
    _drop_unplayed(sheet, rounds)
    # The last round that was played may stop half way.
    last = max(rounds, default=None)
    turns = {number: _turns(sheet, rows, number == last) for number, rows in rounds.items()}
    sheet.stop_on_problems()

    sheet.record(sheet.header, None, StartKjg(tuple(sheet.names), sheet.rules))
    sheet.stop_on_problems()
    for number, round_turns in turns.items():
        sheet.require_round(round_turns[0].row, number)
        _play(sheet, number, round_turns, may_stop=number == last)
        _check_reserves(sheet, number, round_turns)
    every = [turn for round_turns in turns.values() for turn in round_turns]
    sheet.check_total("stake", sum(turn.stake or 0 for turn in every))
    sheet.check_total("paid", sum(turn.paid for turn in every))


def _check_reserves(sheet: Sheet, number: int, turns: list[_Turn]) -> None:
    """The column is the dealer's own reckoning, so a slip in it is only pointed out."""
    for turn in turns if len(sheet.contest.steps) == number else ():
        theirs = whole_number(sheet.cell(turn.row, "reserve"))
        if turn.player and theirs not in (None, ours := sheet.contest.scores[turn.player]):
            sheet.notices.append(
                say(
                    "Row {row} has a reserve of {theirs}, but ours is {ours}.",
                    row=turn.row.number,
                    theirs=theirs or 0,
                    ours=ours,
                )
            )


def _is_played(sheet: Sheet, row: Row) -> bool:
    return bool(sheet.cell(row, "card") or sheet.cell(row, "stake"))


def _drop_unplayed(sheet: Sheet, rounds: dict[int, list[Row]]) -> None:
    for number in [*reversed(rounds)]:
        if any(_is_played(sheet, row) for row in rounds[number]):
            return
        for row in rounds.pop(number):
            if sheet.cell(row, "buys") or sheet.cell(row, "paid"):
                sheet.skip_unplayed(row)


def _turns(sheet: Sheet, rows: list[Row], may_stop: bool) -> list[_Turn]:
    marks = [word(sheet.cell(row, "centre")) for row in rows]
    if marks.count("o") == 1 and marks.count("x") == len(marks) - 1:  # In Korea, X is no.
        marks = ["" if mark == "x" else mark for mark in marks]
    return [_turn(sheet, row, mark, may_stop) for row, mark in zip(rows, marks, strict=True)]


def _turn(sheet: Sheet, row: Row, mark: str, may_stop: bool) -> _Turn:
    cell = partial(sheet.cell, row)
    name, is_played = cell("player"), _is_played(sheet, row)
    player, is_dealer = sheet.players.get(fold(name)), fold(name) in DEALER_WORDS
    card, stake, paid, buys = None, None, 0, []
    if not (player or is_dealer) and (name or is_played):
        sheet.problem(row, "player", stranger(name))
    if is_played:
        with sheet.at(row, "card"):
            if cell("card") or not may_stop:
                card = read_card(cell("card"))
        with sheet.at(row, "stake"):
            if not is_dealer:
                field = Number(say("stake"), 0, sheet.rules.max_stake, optional=may_stop)
                stake = field.read(cell("stake"))
            elif word(cell("stake")) not in ("", "0", "0.0", "-"):
                raise refuse("the dealer stakes nothing, and no player may be called dealer")
    if mark not in _YES | _NO:
        unclear = say("{value} is not yes or empty", value=quoted(cell("centre")))
        sheet.problem(row, "centre", unclear)
    with sheet.at(row, "paid"):
        if cell("paid") not in ("", "-"):
            paid = _PRICE.read(cell("paid")) or 0
        if paid and mark not in _YES:
            raise refuse("{paid} is paid, but only the centre pays", paid=paid)
    with sheet.at(row, "buys"):
        buys = [read_card(text) for text in re.findall(r"[^\s,;+/|&、-]+", fold(cell("buys")))]
        if buys and is_dealer:
            raise refuse("the dealer buys no cards")
    centre = mark in _YES or (is_dealer and card is not None)
    return _Turn(row, player, card, stake, centre, paid, buys)


def _play(sheet: Sheet, number: int, turns: list[_Turn], may_stop: bool) -> None:
    first = turns[0].row
    # A sheet laid out in advance still has rows for those who have won and left.
    turns = [turn for turn in turns if _is_played(sheet, turn.row) or turn.centre or turn.buys]
    seen = [turn.player for turn in turns]
    for at, turn in enumerate(turns):
        with sheet.at(turn.row, "player"):
            if turn.player in seen[:at]:
                name = quoted(sheet.cell(turn.row, "player"))
                raise refuse("{name} has two rows in round {round}", name=name, round=number)
            if turn.player:
                sheet.contest.require_present(turn.player)
    match = sheet.contest
    assert isinstance(match, KjgMatch)
    missing = [player for player in match.playing if player not in seen]
    lacking = [it for it in turns if not it.card or (it.player and it.stake is None)]
    is_open = may_stop and bool(missing or lacking)
    if missing and not is_open:
        who = everyone(missing)
        absent = say("round {round} lacks a card and stake for {who}", round=number, who=who)
        sheet.problem(first, None, absent)
    centres = [turn for turn in turns if turn.centre]
    if (count := len(centres)) > 1 or not (centres or is_open):
        wrong = say("round {round} has {count} centres; expected 1", round=number, count=count)
        sheet.problem(centres[-1].row if centres else first, "centre", wrong)
    for turn in () if is_open else lacking:
        no_card = say("the card of {who} is missing", who=seat_name(turn.player))
        sheet.problem(turn.row, "card", no_card)
    sheet.stop_on_problems()
    _record(sheet, turns, centres)
    if is_open:
        stops = say("Round {round} is half played: it goes on at the desk.", round=number)
        sheet.notices.append(stops)
    else:
        sheet.play(Settle())


def _record(sheet: Sheet, turns: list[_Turn], centres: list[_Turn]) -> None:
    for turn in turns:
        for card in turn.buys:
            sheet.record(turn.row, "buys", Buy(turn.player or "", card))
    for centre in centres:
        sheet.record(centre.row, "centre", TakeCentre(centre.player, centre.paid))
    sheet.stop_on_problems()
    for turn in turns:
        if turn.card:
            sheet.record(turn.row, "card", PlayCard(turn.player, turn.card))
        if turn.player and turn.stake is not None:
            sheet.record(turn.row, "stake", Stake(turn.player, turn.stake))
    sheet.stop_on_problems()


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
    read=read,
    write=write,
)

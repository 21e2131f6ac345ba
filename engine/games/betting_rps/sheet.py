"""The scoresheet: a row for each round."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from ...base.fields import Number, fold
from ...base.words import PlayerId, Who, quoted, refuse, say
from ..contest.duelling import not_a_duellist
from ..contest.rounds import Settle
from ..scoresheet import ROUND_WORDS, Cell, Layout, Row, Sheet, vocabulary, word
from .duel import RpsDuel
from .entries import STAKE, Bet, HandIn, MarkPublic, StartRps, TakePart, Throw
from .signs import SIGNS, Guess, Sign, chips

_T = TypeVar("_T")

WORDS = vocabulary(
    round=ROUND_WORDS,
    sign=("sign", "signs", "사인", "상대 손", "라운드의 손"),
    player=("player", "players", "name", "참가자", "이름", "플레이어"),
    throw=("throw", "throws", "낸 손", "손"),
    bettor=("bettor", "bettors", "better", "베팅자", "베팅한 사람"),
    stake=("stake", "stakes", "bet", "bets", "베팅", "배팅"),
    on=("on", "예상", "예측"),
)
_COLUMNS = ("round", "sign", "player", "throw", "bettor", "stake", "on")
_SIGN_WORDS: dict[str, Sign] = {
    word: sign for sign in SIGNS for word in (sign, f"{sign}s", sign[0])
}
_SIGN_WORDS |= {"scissor": "scissors", "가위": "scissors", "바위": "rock", "보": "paper"}
_GUESS_WORDS: dict[str, Guess] = {"win": "win", "wins": "win", "승": "win", "승리": "win"}
_GUESS_WORDS |= {"lose": "lose", "loses": "lose", "loss": "lose", "패": "lose", "패배": "lose"}
_GUESS_WORDS |= {"on a win": "win", "on a loss": "lose", "승에": "win", "패에": "lose"}
_GUESS_WORDS |= {"승리에 베팅": "win", "패배에 베팅": "lose"}
_STAKE = Number(STAKE.label, 0)


class _Round(NamedTuple):
    row: Row
    number: int
    sign: Sign
    throw: Throw
    #: 0 if there is none.
    stake: int
    on: Guess | None


def read(sheet: Sheet) -> None:
    sheet.find_columns(WORDS, *_COLUMNS)
    for at in sheet.other_columns():
        sheet.skip_column(at)
    laid_out = sheet.trim(lambda row: bool(sheet.cell(row, "throw") or _cell(sheet, row, "stake")))
    _seat(sheet, [*sheet.rows, *laid_out])
    numbered = zip(sheet.rows, sheet.rounds(sheet.rows), strict=True)
    rounds = [round for row, number in numbered if (round := _round(sheet, row, number))]
    sheet.stop_on_problems()

    first, second = sheet.names
    sheet.play(StartRps(first, second, sheet.rules, role="alone"))
    for round in rounds:
        sheet.require_round(round.row, round.number)
        _play(sheet, round)
    _hand_in(sheet, [row for row in laid_out if sheet.cell(row, "sign")])
    sheet.check_total("stake", sum(round.stake for round in rounds))


def _cell(sheet: Sheet, row: Row, column: str) -> str:
    text = sheet.cell(row, column)
    return "" if text in ("-", "–") and column in ("stake", "on") else text


def _seat(sheet: Sheet, rows: Sequence[Row]) -> None:
    """The sheet does not say who led, so the first round's player is taken to have."""
    for row, column in product(rows, ("player", "bettor")):
        if (name := sheet.cell(row, column)) and fold(name) not in sheet.players:
            with sheet.at(row, column):
                if len(sheet.players) == 2:
                    raise not_a_duellist(name, sheet.players.values())
                sheet.seat(row, column, name)
    sheet.stop_on_problems()
    if len(sheet.players) < 2:
        raise refuse("The sheet does not name both duellists, as player and bettor.")


def _word(sheet: Sheet, row: Row, column: str, words: Mapping[str, _T]) -> _T | None:
    text, options = _cell(sheet, row, column), ", ".join(map(str, dict.fromkeys(words.values())))
    if not text:
        sheet.problem(row, column, say("it is empty; expected one of: {options}", options=options))
    elif word(text) not in words:
        unknown = say("{value} is not one of: {options}", value=quoted(text), options=options)
        sheet.problem(row, column, unknown)
    return words.get(word(text))


def _round(sheet: Sheet, row: Row, number: int) -> _Round | None:
    sign, throw = (_word(sheet, row, column, _SIGN_WORDS) for column in ("sign", "throw"))
    player, bettor = (sheet.players.get(fold(sheet.cell(row, c))) for c in ("player", "bettor"))
    if player is None:
        sheet.problem(row, "player", say("{what} is empty", what=say("player")))
    elif player == bettor:
        sheet.problem(row, "bettor", say("{who} is both player and bettor", who=Who(player)))
    stake = 0
    with sheet.at(row, "stake"):
        stake = _STAKE.read(_cell(sheet, row, "stake") or "0") or 0
    on = _word(sheet, row, "on", _GUESS_WORDS) if stake else None
    if sign is None or throw is None or player is None:
        return None
    return _Round(row, number, sign, Throw(player, throw), stake, on)


def _play(sheet: Sheet, round: _Round) -> None:
    duel, player = sheet.contest, round.throw.player
    assert isinstance(duel, RpsDuel)
    bettor = duel.rival(player)
    sheet.play(HandIn(round.number, round.sign))
    sheet.play(TakePart(duel.leader, "play" if duel.leader == player else "bet"))
    sheet.play(round.throw)
    if round.on:
        sheet.record(round.row, "stake", Bet(bettor, round.stake, round.on))
    elif held := sheet.contest.scores[bettor]:
        must_bet = say("{who} holds {chips}, and must bet", who=Who(bettor), chips=chips(held))
        sheet.problem(round.row, "stake", must_bet)
    sheet.stop_on_problems()
    sheet.play(Settle())


def _hand_in(sheet: Sheet, rows: Sequence[Row]) -> None:
    """The signs of rounds that are still to be played. They are not for the stage."""
    for row, number in zip(rows, sheet.rounds(rows), strict=True):
        duel, sign = sheet.contest, _word(sheet, row, "sign", _SIGN_WORDS)
        assert isinstance(duel, RpsDuel)
        if duel.finished or number not in duel.schedule:
            sheet.skip_unplayed(row)
        elif sign:
            if not duel.is_tie_break:
                sheet.record(row, "round", MarkPublic(number, public=False))
            sheet.record(row, "round", HandIn(number, sign))
    sheet.stop_on_problems()


def write(duel: RpsDuel, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[*_COLUMNS]]
    for step in duel.steps:
        bet: list[Cell] = [step.bet.stake, step.bet.on] if step.bet else ["", ""]
        parts = names[step.throw.player], step.throw.sign, names[step.bettor]
        rows.append([step.round, step.sign, *parts, *bet])
    for plan in duel.to_come:
        if plan.round == 1:  # It has the names, so that a sheet with no round played reads back.
            one, other = (names[player] for player in duel.players)
            rows.append([1, plan.sign or "", one, "", other, "", ""])
        elif plan.sign:
            rows.append([plan.round, plan.sign, "", "", "", "", ""])
    return rows


LAYOUT = Layout(
    WORDS,
    expected=say("round, sign, player, throw, bettor, stake, on"),
    read=read,
    write=write,
)

"""The scoresheet: a row for each round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from ...base.fields import Number, fold
from ...base.words import PlayerId, Who, quoted, refuse, say
from ..contest.duelling import not_a_duellist
from ..contest.rounds import Settle
from ..scoresheet.sheet import ROUND_WORDS, Cell, Layout, Row, Sheet, cell_of, vocabulary, word
from .duel import RpsDuel
from .entries import STAKE, Bet, HandIn, MarkPublic, StartRps, TakePart, Throw
from .rules import RpsRules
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


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.columns = sheet.columns(WORDS)
        sheet.require_columns(self.columns, *_COLUMNS)
        self.players: dict[str, PlayerId] = {}

    def cell(self, row: Row, name: str) -> str:
        text = cell_of(row, self.columns[name])
        return "" if text in ("-", "–") and name in ("stake", "on") else text

    def read(self) -> None:
        sheet, column = self.sheet, self.columns["round"]
        assert isinstance(sheet.rules, RpsRules)
        for at in sorted(set(range(sheet.width)) - set(self.columns.values())):
            sheet.skip_column(at)
        laid_out = sheet.trim(
            column, lambda row: any(self.cell(row, c) for c in ("throw", "stake"))
        )
        self._seat([*sheet.rows, *laid_out])
        numbered = zip(sheet.rows, sheet.rounds(sheet.rows, column), strict=True)
        rounds = [round for row, number in numbered if (round := self._round(row, number))]
        sheet.require_sound()

        first, second = self.players.values()
        sheet.recorder.record(StartRps(first, second, sheet.rules, role="alone"))
        for round in rounds:
            sheet.require_round(round.row, column, round.number)
            self._play(round)
        self._hand_in([row for row in laid_out if self.cell(row, "sign")])
        sheet.check_total(self.columns["stake"], sum(round.stake for round in rounds))

    def _seat(self, rows: Sequence[Row]) -> None:
        """The sheet does not say who led, so the first round's player is taken to have."""
        for row in rows:
            for column in ("player", "bettor"):
                name, at = self.cell(row, column), self.columns[column]
                if not name or fold(name) in self.players:
                    continue
                with self.sheet.at(row, at):
                    if len(self.players) == 2:
                        raise not_a_duellist(name, self.players.values())
                    self.players[fold(name)] = self.sheet.seat(row, at, name)
        self.sheet.require_sound()
        if len(self.players) < 2:
            raise refuse("The sheet does not name both duellists, as player and bettor.")

    def _word(self, row: Row, column: str, words: Mapping[str, _T]) -> _T | None:
        text = self.cell(row, column)
        with self.sheet.at(row, self.columns[column]):
            if word(text) not in words:
                options = ", ".join(map(str, dict.fromkeys(words.values())))
                if not text:
                    raise refuse("it is empty; expected one of: {options}", options=options)
                raise refuse(
                    "{value} is not one of: {options}", value=quoted(text), options=options
                )
        return words.get(word(text))

    def _round(self, row: Row, number: int) -> _Round | None:
        at, stake = self.sheet.at, 0
        sign, throw = (self._word(row, column, _SIGN_WORDS) for column in ("sign", "throw"))
        player = self.players.get(fold(self.cell(row, "player")))
        with at(row, self.columns["player"]):
            if player is None:
                raise refuse("{what} is empty", what=say("player"))
        with at(row, self.columns["bettor"]):
            if player and player == self.players.get(fold(self.cell(row, "bettor"))):
                raise refuse("{who} is both player and bettor", who=Who(player))
        with at(row, self.columns["stake"]):
            stake = _STAKE.read(self.cell(row, "stake") or "0") or 0
        on = self._word(row, "on", _GUESS_WORDS) if stake else None
        if sign is None or throw is None or player is None:
            return None
        return _Round(row, number, sign, Throw(player, throw), stake, on)

    def _play(self, round: _Round) -> None:
        sheet, duel, player = self.sheet, self.sheet.contest, round.throw.player
        assert isinstance(duel, RpsDuel)
        bettor, record = duel.rival(player), sheet.recorder.record
        record(HandIn(round.number, round.sign))
        record(TakePart(duel.leader, "play" if duel.leader == player else "bet"))
        record(round.throw)
        with sheet.at(round.row, self.columns["stake"]):
            if round.on:
                record(Bet(bettor, round.stake, round.on))
            elif held := sheet.contest.scores[bettor]:
                raise refuse(
                    "{who} holds {chips}, and must bet", who=Who(bettor), chips=chips(held)
                )
        sheet.require_sound()
        record(Settle())

    def _hand_in(self, rows: Sequence[Row]) -> None:
        """The signs of rounds that are still to be played. They are not for the stage."""
        sheet, column = self.sheet, self.columns["round"]
        for row, number in zip(rows, sheet.rounds(rows, column), strict=True):
            duel, sign = sheet.contest, self._word(row, "sign", _SIGN_WORDS)
            assert isinstance(duel, RpsDuel)
            if duel.finished or number not in duel.schedule:
                unplayed = say("Row {row} is left out: its round was not played.", row=row.number)
                sheet.notices.append(unplayed)
            elif sign:
                if not duel.is_tie_break:
                    sheet.record(row, column, MarkPublic(number, public=False))
                sheet.record(row, column, HandIn(number, sign))
        sheet.require_sound()


def write(duel: RpsDuel, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[*_COLUMNS]]
    for step in duel.steps:
        bet: list[Cell] = [step.bet.stake, step.bet.on] if step.bet else ["", ""]
        parts = names[step.throw.player], step.throw.sign, names[step.bettor]
        rows.append([step.round, step.sign, *parts, *bet])
    for fixed in duel.to_come:
        if fixed.round == 1:
            rows.append(_laid_out(1, fixed.sign, *(names[player] for player in duel.players)))
        elif fixed.sign:
            rows.append(_laid_out(fixed.round, fixed.sign))
    return rows


def _laid_out(round: int, sign: Sign | None = None, one: str = "", other: str = "") -> list[Cell]:
    """A sheet with no round played has the names in its first, so that it reads back."""
    return [round, sign or "", one, "", other, "", ""]


LAYOUT = Layout(
    WORDS,
    expected=say("round, sign, player, throw, bettor, stake, on"),
    read=lambda sheet: _Reader(sheet).read(),
    write=write,
)

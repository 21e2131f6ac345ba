"""Reads a scoresheet's house rules, and plays it into a session."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .. import limits
from ..contest.protocol import Contest
from ..entry import Entry
from ..fields import fold
from ..games import GAMES
from ..games.game import Game
from ..games.house_rules import Overrides, is_rule, read_rule, rule_key
from ..log.session import Cover, Session
from ..sheets.grid import Row
from ..sheets.sheet import Sheet, word
from ..show.entries import Join
from ..words import Phrase, PlayerId, Refusal, quoted, refuse, say
from .headers import LAYOUTS, find_header

_RULES_WORDS = frozenset({"rules", "rule", "house rules", "규칙", "룰"})
_RULES_LEAD = re.compile(r"^(?:house )?(?:rules?|규칙|룰)\b:? *")


@dataclass
class _Recorder:
    session: Session
    #: The garnets that a player of this name opens with.
    opening: Callable[[str], int]

    @property
    def names(self) -> Mapping[PlayerId, str]:
        return self.session.show.names

    @property
    def contest(self) -> Contest:
        return _contest_of(self.session)

    def join(self, player: PlayerId, name: str) -> None:
        self.record(Join(player, name, self.opening(name)))

    def record(self, entry: Entry) -> None:
        self.session.record(entry)


def _contest_of(session: Session) -> Contest:
    contest = session.show.on_the_table
    assert contest is not None
    return contest


def read_sheet(
    rows: list[Row], title: str, overrides: Overrides, garnets: int | None, notices: list[Phrase]
) -> Session:
    """Without `garnets`, each player opens with 1 or the least that covers their payments."""
    if not rows:
        raise refuse("The file is empty.")
    key, at = find_header(rows)
    game, layout, header = GAMES[key], LAYOUTS[key], rows[at]
    rules = game.rules(**_house_rules(rows[:at], game) | overrides.for_game(game))

    def play(opening: Callable[[str], int], notices: list[Phrase]) -> Session:
        recorder = _Recorder(Session(Cover.new(title)), opening)
        layout.read(Sheet(header, rows[at + 1 :], rules, recorder, notices))
        return recorder.session

    if garnets is not None:
        return play(lambda name: garnets, notices)
    if game.is_duel:
        return play(lambda name: 1, notices)
    needs = _needs(play(lambda name: limits.AMOUNT, notices))
    held = tuple(say("{who} {amount}", who=name, amount=need) for name, need in needs.items())
    notices.append(say("The sheet holds no balances. Opening garnets: {held}.", held=held))
    return play(needs.__getitem__, [])


def _needs(session: Session) -> dict[str, int]:
    contest = _contest_of(session)
    net, needs = dict.fromkeys(contest.players, 0), dict.fromkeys(contest.players, 1)
    for payment in contest.payments:
        net[payment.player] += payment.amount
        needs[payment.player] = max(needs[payment.player], -net[payment.player])
    return {name: needs[player] for player, name in session.show.names.items()}


def _house_rules(rows: list[Row], game: Game) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    problems = []
    for row in rows:
        for setting in _settings(row):
            key, equals, text = setting.partition("=")
            try:
                if not equals:
                    raise refuse("{value} is not a rule; expected key=value", value=quoted(setting))
                value = read_rule(game, key, text)
                if rules.setdefault(rule_key(key), value) != value:
                    raise refuse("the rule {key} is given twice", key=quoted(key))
            except Refusal as refusal:
                problems.append(say("row {row}: {reason}", row=row.number, reason=refusal.reasons))
    if problems:
        raise Refusal(*problems)
    return rules


def _settings(row: Row) -> list[str]:
    """What a row above the header sets. A title sets nothing."""
    cells = [fold(cell) for cell in row.cells if cell and word(cell) not in _RULES_WORDS]
    joined = _RULES_LEAD.sub("", re.sub(r" ?([=+]) ?", r"\1", ",".join(cells)))
    settings = [part.strip() for part in re.split(r"[,;]| (?=\w+=)", joined) if part.strip()]
    labelled = any(word(cell) in _RULES_WORDS for cell in row.cells)
    if labelled or any("=" in part and is_rule(part.partition("=")[0]) for part in settings):
        return settings
    return []

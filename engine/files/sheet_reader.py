"""Finds a scoresheet's header and house rules, and plays it into a session."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..contest.entries import Start
from ..contest.protocol import Contest
from ..entry import Entry
from ..fields import fold
from ..games import GAMES, game_of
from ..games.game import Game
from ..games.house_rules import Overrides, is_rule, read_rule, rule_key
from ..log.session import Cover, Session
from ..sheets.grid import ROWS_TO_SNIFF, Row
from ..sheets.sheet import Sheet, word
from ..show.entries import Join
from ..voice import LANGUAGES, Voice
from ..words import Phrase, PlayerId, Refusal, quoted, refuse, say
from .game_row import duel_named, names_a_game, unnamed
from .scoresheets import COMPANION_SHEETS

LAYOUTS = {key: game.sheet for key, game in GAMES.items() if game.sheet}
_MATCHES = {key: layout for key, layout in LAYOUTS.items() if not GAMES[key].is_duel}

#: How many of a game's columns a row must name to be its header.
_HEADER_FIT = 2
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
        is_duel = isinstance(entry, Start) and game_of(entry).is_duel
        self.session.record(replace(entry, role="alone") if is_duel else entry)


def _contest_of(session: Session) -> Contest:
    contest = session.show.on_the_table
    assert contest is not None
    return contest


def header_fit(row: Row) -> int:
    return max(layout.fit(row) for layout in LAYOUTS.values())


def _match_fit(row: Row) -> int:
    return max(layout.fit(row) for layout in _MATCHES.values())


def choose_sheet(sheets: Mapping[str, list[Row]]) -> list[Row]:
    """The one sheet of a workbook that is a scoresheet."""
    fits = {name: max(map(_scoresheet_fit, rows), default=0) for name, rows in sheets.items()}
    found = [name for name, fit in fits.items() if fit >= _HEADER_FIT]
    if len(found) > 1:
        # In an exported workbook, a row of the ledger may name players who are called like columns.
        ours = {Voice(language)(title) for language in LANGUAGES for title in COMPANION_SHEETS}
        found = [name for name in found if name not in ours] or found
    if len({tuple(row.cells for row in sheets[name]) for name in found}) > 1:
        raise refuse(
            "The workbook has several scoresheets: {names}. Save each as a file of its own.",
            names=", ".join(map(quoted, found)),
        )
    return sheets[found[0]] if found else max(sheets.values(), key=len, default=[])


def _scoresheet_fit(row: Row) -> int:
    """Standings and ledgers name a player and a round too."""
    words = [word(cell) for cell in row.cells]
    telling = any(layout.telling & set(map(layout.words.get, words)) for layout in LAYOUTS.values())
    return _HEADER_FIT if duel_named(row) else _match_fit(row) if telling else 0


def read_sheet(
    rows: list[Row], title: str, overrides: Overrides, garnets: int | None, notices: list[Phrase]
) -> Session:
    """Without `garnets`, each player opens with 1 or the least that covers their payments."""
    if not rows:
        raise refuse("The file is empty.")
    key, at = _duel_header(rows) or _match_header(rows)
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


def _duel_header(rows: list[Row]) -> tuple[str, int] | None:
    """The key of the duel that a row names, and the index of the header below that."""
    named = [(at, game) for at, row in enumerate(rows[:ROWS_TO_SNIFF]) if (game := duel_named(row))]
    if not named:
        return None
    (first, game), *others = named
    if others:
        raise refuse(
            "row {row}: a second game is named; a sheet holds one", row=rows[others[0][0]].number
        )
    layout = LAYOUTS[game.key]
    at = max(range(first, len(rows)), key=lambda at: layout.fit(rows[at]))
    if not layout.fit(rows[at]):
        raise refuse("No header found. Expected a row with {columns}.", columns=layout.expected)
    return game.key, at


def _match_header(rows: list[Row]) -> tuple[str, int]:
    """The key of the game whose header this is most like, and the header's index."""
    at = rows.index(header := max(rows, key=_match_fit))
    fitting = [key for key, layout in _MATCHES.items() if layout.fit(header) >= _HEADER_FIT]
    if fitting and _match_fit(header) == header_fit(header):
        below = rows[at + 1 :][:ROWS_TO_SNIFF]
        return max(fitting, key=lambda key: _MATCHES[key].likeness(header, below)), at
    if max(map(header_fit, rows)) >= _HEADER_FIT or any(map(names_a_game, rows[:at])):
        raise unnamed(rows[:at])
    expected, *others = (layout.expected for layout in _MATCHES.values())
    for other in (*others, say("“game” and a duel's name, above that duel's header")):
        expected = say("{columns}; or with {others}", columns=expected, others=other)
    raise refuse("No header found. Expected a row with {columns}.", columns=expected)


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

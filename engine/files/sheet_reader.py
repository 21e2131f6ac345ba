"""Plays a scoresheet into a session."""

from collections.abc import Callable

from ..base import limits
from ..base.entry import Entry
from ..base.words import Phrase, PlayerId, quoted, refuse, say
from ..games.contest.protocol import Contest
from ..games.house_rules import Overrides
from ..games.scoresheet import TOTALS, Row, Sheet, is_notes, word
from ..log.session import Session, SessionInfo
from ..show.entries import Join
from .headers import find_header, layout_of
from .rule_rows import house_rules, is_footnote
from .spreadsheets.grid import UNCALCULATED

#: Opening garnets that cover any payment, for a sheet that holds no balances.
ANY_PRICE = limits.AMOUNT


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
    game, at = find_header(rows, overrides)
    layout, header = layout_of(game), rows[at]
    footnotes = [row for row in rows[at + 1 :] if is_footnote(row, game)]
    below = [row for row in rows[at + 1 :] if row not in footnotes]
    _require_calculated(header, below)
    rules = game.rules(**house_rules([*rows[:at], *footnotes], game) | overrides.for_game(game))

    def play(opening: Callable[[str], int], notices: list[Phrase]) -> Session:
        """`opening` gives the garnets that a player of this name starts with."""
        session = Session(SessionInfo.new(title))

        def join(player: PlayerId, name: str, brought: int | None) -> None:
            session.record(Join(player, name, opening(name) if brought is None else brought))

        def apply(entry: Entry) -> Contest:
            session.record(entry)
            return _contest_of(session)

        layout.read(Sheet(header, [*below], rules, join, apply, notices))
        return session

    if garnets is not None and not (layout.has_purses and garnets == ANY_PRICE):
        return play(lambda name: garnets, notices)
    if game.is_duel or layout.has_purses:
        return play(lambda name: 1, notices)
    needs = _needs(play(lambda name: ANY_PRICE, notices))
    held = tuple(say("{who} {amount}", who=name, amount=need) for name, need in needs.items())
    notices.append(say("The sheet holds no balances. Opening garnets: {held}.", held=held))
    return play(needs.__getitem__, [])


def _require_calculated(header: Row, rows: list[Row]) -> None:
    """Totals and notes decide nothing, so they may stay uncalculated."""
    for row in (header, *rows):
        if any(word(cell) in TOTALS for cell in row.cells[:2]) and row is not header:
            continue
        for at, (title, cell) in enumerate(zip(header.cells, row.cells, strict=False)):
            if cell.startswith(UNCALCULATED) and not is_notes(title):
                raise refuse(
                    "row {row}, column {column}: the formula {formula} may never have been "
                    "calculated. Recalculate the workbook in a spreadsheet and save it as xlsx, "
                    "or type the value.",
                    row=row.number,
                    column=f"#{at + 1}" if row is header else title[:60],
                    formula=quoted(cell.removeprefix(UNCALCULATED)),
                )


def _needs(session: Session) -> dict[str, int]:
    """By name, the fewest garnets that a player must open with to make every payment."""
    contest = _contest_of(session)
    net, needs = dict.fromkeys(contest.players, 0), dict.fromkeys(contest.players, 1)
    for payment in contest.payments:
        net[payment.player] += payment.amount
        needs[payment.player] = max(needs[payment.player], -net[payment.player])
    return {name: needs[player] for player, name in session.show.names.items()}

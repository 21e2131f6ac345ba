"""A session's figures as pandas tables, headed in the reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ..contest.protocol import Contest
from ..log.replay import Line
from ..log.session import Session
from ..log.timeline import Point
from ..show.fates import FATES, Fate, fate, last_fate
from ..show.ledger import CURRENCIES, Currency, Ledger, Transfer, party
from ..show.standings import standings
from ..show.state import Show
from ..voice import Voice
from ..words import Phrase, PlayerId, Value, Who, say

Booking = tuple[Line, Transfer]


def table(voice: Voice, headers: Sequence[Value], rows: Iterable[Sequence[Any]]) -> pd.DataFrame:
    """Numbers stay numbers; phrases and players are put into words."""
    worded = [[voice(c) if isinstance(c, Phrase | Who | tuple) else c for c in row] for row in rows]
    return pd.DataFrame(worded, columns=[voice(header) for header in headers]).convert_dtypes()


def over_time(
    voice: Voice,
    points: Sequence[tuple[Value, Mapping[PlayerId, int]]],
    players: Iterable[PlayerId],
) -> pd.DataFrame:
    """A row for each point in time and a column for each player."""
    return pd.DataFrame(
        {voice(Who(p)): [values.get(p) for _, values in points] for p in players},
        index=[voice(label) for label, _ in points],
        dtype="Int64",
    )


def scores(points: Sequence[Point], voice: Voice) -> pd.DataFrame:
    """A player's figures end where they leave the table."""

    def at_the_table(point: Point) -> dict[PlayerId, int]:
        players = (*point.result.contest.playing, *(point.step.changes if point.step else ()))
        return {player: point.result.scores[player] for player in players}

    figures = [(point.label, at_the_table(point)) for point in points]
    return over_time(voice, figures, points[0].result.contest.players)


def places(points: Sequence[Point], voice: Voice) -> pd.DataFrame:
    start, *later = points
    ranks = [(point.label, point.result.ranks) for point in later]
    return over_time(voice, ranks, start.result.contest.players)


def sources(contest: Contest, voice: Voice) -> pd.DataFrame:
    """Each player's change of score, by where it came from."""
    moves = [
        (voice(Who(move.player)), voice(move.source), move.change)
        for step in contest.steps
        for move in step.moves()
    ]
    moves += [(voice(Who(p)), voice(say("Rulings")), n) for p, n in contest.ruled.items()]
    return crossed(moves, [voice(Who(player)) for player in contest.players])


def crossed(
    facts: Sequence[tuple[str, str, int]], rows: Sequence[str] | None = None
) -> pd.DataFrame:
    """Amounts summed by row and column."""
    frame = pd.DataFrame(facts, columns=["row", "column", "amount"])
    sums = frame.pivot_table("amount", "row", "column", "sum", fill_value=0, sort=False)
    sums = sums if rows is None else sums.reindex(list(rows), fill_value=0)
    return sums.rename_axis(index=None, columns=None)


def match_standings(show: Show, index: int, voice: Voice) -> pd.DataFrame:
    result = show.episodes[index].result
    ranks, garnets, match = result.ranks, result.garnets, result.contest
    return table(
        voice,
        [say("Rank"), say("Player"), match.score_name, say("Garnets won"), say("Result")],
        [
            (ranks.get(p), Who(p), result.scores[p], garnets[p], _worded(fate(show, index, p)))
            for p in dict.fromkeys((*ranks, *match.players))
        ],
    )


def standings_now(show: Show, voice: Voice) -> pd.DataFrame:
    now = standings(show, show.ledger.held)
    score = now.score_name or say("Points")
    return table(
        voice,
        [say("Rank"), say("Player"), score, say("Garnets"), say("Black garnets")],
        [(r.rank, Who(r.player), r.score, r.garnets, r.black_garnets) for r in now.rows],
    )


def season(show: Show, voice: Voice) -> pd.DataFrame:
    """A row for each player, a column for each episode, and one for what has come after."""
    columns: dict[Value, list[Fate | None]] = {
        say("{number} · {game}", number=episode.number, game=episode.match.title): [
            fate(show, index, player) for player in show.names
        ]
        for index, episode in enumerate(show.episodes)
    }
    if any(last := [last_fate(show, player) for player in show.names]):
        before_next = say("Before episode {number}", number=show.episode_number)
        columns[say("The final") if show.final or show.champion else before_next] = last
    rows = zip(map(Who, show.names), *(map(_worded, c) for c in columns.values()), strict=True)
    return table(voice, [say("Player"), *columns], rows)


def _worded(fate: Fate | None) -> Value:
    return FATES[fate] if fate else ""


def bookings(session: Session, private: bool = True) -> list[Booking]:
    return [booking for booking in session.transfers() if private or not booking[1].private]


def narrowed(
    booked: Iterable[Booking], player: PlayerId | None, episode: int | None, round: int | None
) -> list[Booking]:
    """None leaves a filter off. What moves between episodes counts to the next."""
    return [
        (line, transfer)
        for line, transfer in booked
        if (player is None or player in (transfer.source, transfer.target))
        and episode in (None, line.before.episode_number)
        and round in (None, line.round)
    ]


def ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    return table(
        voice,
        [say("When"), say("From"), say("To"), say("Amount"), say("Currency"), say("Reason")],
        [
            (
                line.before.place,
                party(t.source),
                party(t.target),
                t.amount,
                CURRENCIES[t.currency],
                _why(t),
            )
            for line, t in booked
        ],
    )


def _why(transfer: Transfer) -> Phrase:
    return (
        say("{reason} (private)", reason=transfer.reason) if transfer.private else transfer.reason
    )


def statement(booked: Iterable[Booking], player: PlayerId, voice: Voice) -> pd.DataFrame:
    rows, held = [], dict.fromkeys(CURRENCIES, 0)
    for line, transfer in booked:
        if player in (transfer.source, transfer.target):
            paying = player == transfer.source
            change = -transfer.amount if paying else transfer.amount
            held[transfer.currency] += change
            other = party(transfer.target if paying else transfer.source)
            currency = CURRENCIES[transfer.currency]
            rows.append(
                (
                    line.before.place,
                    _why(transfer),
                    other,
                    change,
                    currency,
                    held[transfer.currency],
                )
            )
    headers = [
        say("When"),
        say("Reason"),
        say("With"),
        say("Difference"),
        say("Currency"),
        say("Balance"),
    ]
    return table(voice, headers, rows)


def balances(
    session: Session, voice: Voice, currency: Currency, private: bool = True
) -> pd.DataFrame:
    """What those still in held at the start and after each episode.

    Without `private`, gifts made in an episode that is still open are left out, as on the stage.
    """
    shows: dict[Value, Show] = {}
    for line in session.lines:
        if line.after.episode and not line.after.past and not line.before.episode:
            shows[say("Start")] = line.before
        if len(line.after.past) > len(line.before.past):
            shows[say("Episode {number}", number=line.after.past[-1].number)] = line.after
    shows[say("At the end") if session.show.champion else say("Now")] = session.show
    purse = Ledger.held if private else Ledger.seen
    points = [
        (label, {player: purse(show.ledger, player, currency) for player in show.active})
        for label, show in shows.items()
    ]
    if len(points) > 1 and points[-1][1] == points[-2][1]:
        points.pop()
    return over_time(voice, points, session.show.names)


def payments(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    """Garnets that went from player to player: a row for each giver, a column for each taker."""
    return crossed(
        [
            (voice(Who(t.source)), voice(Who(t.target)), t.amount)
            for _, t in booked
            if t.source and t.target and t.currency == "garnet"
        ]
    )

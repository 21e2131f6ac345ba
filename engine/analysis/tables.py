"""A session's figures as pandas tables, headed in the reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ..audience import standings
from ..games.base import Match, Scores, flat, ranks
from ..log.replay import Line
from ..log.session import Session
from ..show.episode import Episode
from ..show.ledger import CURRENCIES, Currency, Ledger, Transfer, party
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


def scores(match: Match, voice: Voice) -> pd.DataFrame:
    """A player's line ends where they leave the table."""
    points: list[tuple[Value, Scores]] = [
        (say("Start"), dict.fromkeys(match.players, match.opening_score)),
        *(
            (step.label, {player: totals[player] for player in step.changes})
            for step, totals in zip(match.steps, match.totals, strict=True)
        ),
    ]
    if match.totals and match.totals[-1] != match.scores:
        points.append((say("After a ruling"), match.scores))
    return over_time(voice, points, match.players)


def places(match: Match, voice: Voice) -> pd.DataFrame:
    points = zip(match.steps, match.rankings(), strict=True)
    return over_time(voice, [(step.label, ranks(order)) for step, order in points], match.players)


def sources(match: Match, voice: Voice) -> pd.DataFrame:
    """Each player's change of score, by where it came from."""
    moves = [
        (voice(Who(move.player)), voice(move.source), move.change)
        for step in match.steps
        for move in step.moves()
    ]
    for player, score in match.scores.items():
        played = sum(step.changes.get(player, 0) for step in match.steps)
        if ruled := score - match.opening_score - played:
            moves.append((voice(Who(player)), voice(say("Rulings")), ruled))
    return crossed(moves, [voice(Who(player)) for player in match.players])


def crossed(
    facts: Sequence[tuple[str, str, int]], rows: Sequence[str] | None = None
) -> pd.DataFrame:
    """Amounts summed by row and column."""
    frame = pd.DataFrame(facts, columns=["row", "column", "amount"])
    sums = frame.pivot_table("amount", "row", "column", "sum", fill_value=0, sort=False)
    sums = sums if rows is None else sums.reindex(list(rows), fill_value=0)
    return sums.rename_axis(index=None, columns=None)


def match_standings(episode: Episode, voice: Voice) -> pd.DataFrame:
    match, garnets = episode.match, episode.match.garnets()
    rank = ranks(match.ranking())
    order = (*flat(match.ranking()), *(p for p in match.players if p not in rank))
    return table(
        voice,
        [say("Rank"), say("Player"), match.score_name, say("Garnets won"), say("Result")],
        [(rank.get(p), Who(p), match.scores[p], garnets[p], outcome(episode, p)) for p in order],
    )


def standings_now(show: Show, voice: Voice) -> pd.DataFrame:
    score = show.episode.match.score_name if show.episode else say("Points")
    return table(
        voice,
        [say("Rank"), say("Player"), score, say("Garnets"), say("Black garnets")],
        [
            (row.rank, Who(row.player), row.score, row.garnets, row.black_garnets)
            for row in standings(show, show.ledger.held)
        ],
    )


def outcome(episode: Episode, player: PlayerId) -> Value:
    if player in episode.out:
        return say("Out")
    if any(duel.winner == player for duel in episode.duels):
        return say("Death match won")
    if player in (episode.winners if episode.match.finished else flat(episode.match.winners)):
        return say("Winner")
    if player in episode.nominated:
        return say("Candidate")
    if player in episode.tokens:
        return say("Token of life")
    if player not in episode.match.players:
        return ""
    return say("Safe") if episode.match.finished else say("Playing")


def season(show: Show, voice: Voice) -> pd.DataFrame:
    """A row for each player and a column for each episode."""
    headers: list[Value] = [say("Player")]
    headers += [
        say("{number} · {game}", number=e.number, game=e.match.title) for e in show.episodes
    ]
    rows = [[Who(p), *(outcome(e, p) for e in show.episodes)] for p in show.names]
    if final := show.final:
        headers.append(say("The final"))
        for row, player in zip(rows, show.names, strict=True):
            finalist = say("Finalist") if player in final.players else ""
            row.append(say("Champion") if player == show.champion else finalist)
    return table(voice, headers, rows)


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

"""Each player's scores or garnets over time: what a line chart draws."""

from collections.abc import Sequence

from msgspec import Struct

from ..base.words import Phrase, PlayerId, Value, say
from ..games.contest.ranking import Scores, flat
from ..show.episode import Episode
from ..show.ledger import Currency
from ..show.result import Result
from ..show.state import Show
from .session import Session
from .timeline import Point

#: Up to this many episodes, the balances are also given as each match ends.
_SHORT_SEASON = 3


class Series(Struct, frozen=True):
    title: Phrase
    axis: Phrase
    players: tuple[PlayerId, ...]
    points: list[tuple[Value, Scores]]


def chart_title(result: Result | None) -> Phrase:
    """For the chart of a result's scores, or without a result, of the garnets."""
    if result is None:
        return say("Garnets over the season")
    if result.contest.low_wins:
        return say("{score} over time: lower is better", score=result.contest.score_name)
    return say("{score} over time", score=result.contest.score_name)


def score_series(points: Sequence[Point]) -> Series:
    """A player's figures end where they leave the table."""

    def at_the_table(point: Point) -> Scores:
        contest = point.result.contest
        gone = flat(contest.outcome.winners) if contest.outcome.knockout else ()
        staying = (player for player in contest.present if player not in gone)
        players = (*staying, *(point.step.changes if point.step else ()))
        return {player: point.result.scores[player] for player in players}

    result = points[-1].result
    contest, axis = result.contest, result.contest.score_name
    if contest.low_wins:
        axis = say("{score} (lower is better)", score=axis)
    figures: list[tuple[Value, Scores]] = [(point.label, at_the_table(point)) for point in points]
    return Series(chart_title(result), axis, contest.players, figures)


def purse_series(session: Session, currency: Currency) -> Series:
    """What each player held at the start, after each episode and now. A leaver ends on 0."""
    points: list[tuple[Value, Scores]] = []
    were_in: tuple[PlayerId, ...] = ()
    for label, show in _milestones(session).items():
        purse = show.ledger.held
        points.append((label, {p: purse(p, currency) for p in (*were_in, *show.active)}))
        were_in = show.active
    if len(points) > 2 and points[-1][1].items() <= points[-2][1].items():
        points.pop()
    players = tuple(session.show.names)
    if currency == "black":
        return Series(say("Black garnets over the season"), say("Black garnets"), players, points)
    return Series(chart_title(None), say("Garnets"), players, points)


def _milestones(session: Session) -> dict[Value, Show]:
    shows: dict[Value, Show] = {say("Start"): session.show}
    is_short = len(session.show.episodes) <= _SHORT_SEASON
    for applied in session.applied:
        before, after = applied.before.episode, applied.after.episode
        if after and not before and not applied.after.past:
            shows[say("Start")] = applied.before
        elif before and not after:
            shows[say("Episode {number}", number=before.number)] = applied.after
        elif is_short and before and after and _are_awards(before, after):
            shows[say("Episode {number}, awards", number=after.number)] = applied.after
    shows[say("At the end") if session.show.champion else say("Now")] = session.show
    return shows


def _are_awards(before: Episode, after: Episode) -> bool:
    return after.match.finished and (not before.match.finished or after.prizes != before.prizes)

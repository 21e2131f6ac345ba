"""A contest's figures as pandas tables, headed in the reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ..base.voice import Voice
from ..base.words import Phrase, PlayerId, Value, Who, everyone, say
from ..games.contest.protocol import Contest
from ..log.timeline import Point
from ..show.fates import FATES, Fate, fate
from ..show.result import Result
from ..show.standings import standings
from ..show.state import Show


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


def places(points: Sequence[Point], voice: Voice) -> pd.DataFrame:
    ranks = [(point.label, point.result.ranks) for point in points[1:]]
    return over_time(voice, ranks, points[-1].result.contest.players)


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
    fates = {player: fate(show, index, player) for player in show.names}
    return _standings(show.episodes[index].result, fates, voice)


def duel_standings(result: Result, voice: Voice) -> pd.DataFrame:
    rows = [
        (Who(player), result.scores[player], FATES["winner"] if player in result.winners else "")
        for player in result.ranks
    ]
    return table(voice, [say("Player"), result.contest.score_name, say("Result")], rows)


def result_standings(result: Result, voice: Voice) -> pd.DataFrame:
    """A match by itself, without what came of it in the episode."""
    fates: dict[PlayerId, Fate | None] = dict.fromkeys(result.candidates, "candidate")
    fates |= dict.fromkeys(result.winners, "winner")
    return _standings(result, fates, voice)


def _standings(result: Result, fates: Mapping[PlayerId, Fate | None], voice: Voice) -> pd.DataFrame:
    ranks, garnets, match = result.ranks, result.garnets, result.contest
    headers = [say("Rank"), say("Player"), match.score_name, say("Garnets won"), say("Result")]
    rows = [
        (ranks.get(p), Who(p), result.scores[p], garnets[p], FATES[it] if it else "")
        for p in dict.fromkeys((*ranks, *match.players))
        for it in [fates.get(p)]
    ]
    whole = table(voice, headers, rows)
    return whole if match.shows_scores else whole.drop(columns=voice(match.score_name))


def teams(contest: Contest, voice: Voice) -> pd.DataFrame:
    rows = [(team.number, everyone(team.members), team.total) for team in contest.team_standings()]
    return table(voice, [say("Team"), say("Players"), contest.score_name], rows)


def standings_now(show: Show, voice: Voice) -> pd.DataFrame:
    now = standings(show)
    score = now.score_name or say("Points")
    headers = [say("Rank"), say("Player"), score, say("Garnets"), say("Black garnets")]
    rows = [(r.rank, Who(r.player), r.score, r.garnets, r.black_garnets) for r in now.rows]
    return table(voice, headers, rows).dropna(axis="columns", how="all")

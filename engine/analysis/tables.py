"""A contest's figures as pandas tables, headed in the reader's language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from ..base.voice import Voice
from ..base.words import Phrase, PlayerId, Value, Who, everyone, say
from ..games.contest.protocol import Contest
from ..show.fates import FATES, Fate, fate
from ..show.result import Result
from ..show.state import Show


def table(voice: Voice, headers: Sequence[Value], rows: Iterable[Sequence[Any]]) -> pd.DataFrame:
    """Numbers stay numbers; phrases and players are put into words."""
    worded = [[voice(c) if isinstance(c, Phrase | Who | tuple) else c for c in row] for row in rows]
    return pd.DataFrame(worded, columns=[voice(header) for header in headers]).convert_dtypes()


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

"""Careers as tables and charts. A player has no colour across shows, so none is used for one."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from ..base.charts import BarColumn, BarRow, Bars, Chart
from ..base.voice import Voice
from ..base.words import Value, say
from ..show.ledger import money
from .careers import Career, Habit
from .tables import table


def totals(careers: Iterable[Career], voice: Voice) -> pd.DataFrame:
    headers = [say("Player"), say("Sessions"), say("Matches"), say("Wins"), say("Candidacies")]
    headers += [say("Death matches"), say("Death matches won"), say("Titles"), say("Garnets won")]
    headers += [say("Duels at the desk"), say("Duels won")]
    rows = [
        (
            *(c.name, c.sessions, c.matches, c.wins, c.candidacies),
            *(c.death_matches, c.death_matches_won, c.titles, c.garnets),
            *(c.duels.total(), c.duels_won.total()),
        )
        for c in careers
    ]
    return table(voice, headers, rows)


def habits(by_game: Mapping[Value, Habit], voice: Voice) -> pd.DataFrame:
    headers = [say("Game"), say("Matches"), say("Bids or stakes"), say("Average")]
    rows = [
        (game, h.matches, h.wagers, round(h.total / h.wagers, 1), h.gained, h.lost)
        for game, h in by_game.items()
    ]
    return table(voice, [*headers, say("Paid off"), say("Backfired")], rows)


def duels(career: Career, voice: Voice) -> pd.DataFrame:
    rows = [(game, count, career.duels_won[game]) for game, count in career.duels.most_common()]
    return table(voice, [say("Game"), say("Duels at the desk"), say("Duels won")], rows)


def comparisons(careers: Sequence[Career]) -> list[Chart]:
    """`careers` come with the most wins first."""
    if not (careers := [career for career in careers if career.matches]):
        return []
    best = tuple(career.name for career in careers if career.wins == careers[0].wins)
    finding = say("Most wins: {who}, with {count}", who=best, count=careers[0].wins)
    records = Bars(
        subject=say("Wins and candidacies"),
        finding=finding if careers[0].wins else say("No main match has been won"),
        columns=[
            BarColumn(say("Wins"), "good"),
            BarColumn(say("Candidacies"), "bad"),
            BarColumn(say("Matches")),
        ],
        rows=[BarRow(it.name, [it.wins, it.candidacies, it.matches]) for it in careers],
    )
    richest = sorted(careers, key=lambda career: -career.garnets)
    most = richest[0].garnets
    best = tuple(career.name for career in richest if career.garnets == most)
    finding = say("Won most: {who}, with {garnets}", who=best, garnets=money(most))
    won = Bars(
        subject=say("Garnets from main matches"),
        finding=finding if most > 0 else say("Nobody has won any garnets"),
        columns=[BarColumn(say("Garnets won"), "change")],
        rows=[BarRow(it.name, [it.garnets]) for it in richest],
    )
    return [records, won if any(it.garnets for it in careers) else won.in_words()]


def head_to_head(career: Career) -> Chart | None:
    ahead, behind = career.ahead, career.behind
    if not (others := sorted(career.met, key=lambda name: behind[name] - ahead[name])):
        return None
    rows = [
        BarRow(name, [ahead[name], behind[name], career.met[name]], note if won else "")
        for name in others
        for won in [career.knocked_out[name]]
        for note in [say("{key}: {reason}", key=say("Death matches won"), reason=won)]
    ]
    return Bars(
        subject=say("{name} against the others", name=career.name),
        finding=say(
            "Ahead of {count} of {all} rivals more often than behind",
            count=sum(ahead[name] > behind[name] for name in others),
            all=len(others),
        ),
        columns=[
            BarColumn(say("Finished ahead"), "good"),
            BarColumn(say("Finished behind"), "bad"),
            BarColumn(say("Matches")),
        ],
        rows=rows,
    )

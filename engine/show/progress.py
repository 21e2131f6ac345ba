"""The progress chart: players by finishing place, and what became of each in every episode."""

from itertools import groupby
from typing import NamedTuple

from ..base.words import Phrase, PlayerId, Value, say
from ..games.contest.ranking import Scores, ranks, tiers
from .fates import Fate, fate, last_fate
from .state import Show


class Column(NamedTuple):
    title: Phrase
    game: Value = ""


class Run(NamedTuple):
    """One player's way through the show."""

    player: PlayerId
    #: None while it is still to be decided.
    place: int | None
    fates: list[Fate | None]


class Progress(NamedTuple):
    columns: list[Column]
    runs: list[Run]


def finishing_places(show: Show) -> Scores:
    """The places of the champion and all who have left. Those who leave together share one."""
    leavings = groupby(show.cast_changes, lambda change: (change.at, change.change))
    left_at = {c.player: order for order, (_, changes) in enumerate(leavings) for c in changes}
    finalists = show.final.players if show.final else ()
    levels = tiers(
        (player for player in show.names if player in show.eliminated),
        lambda player: (player not in finalists, -left_at[player]),
    )
    places = ranks((show.contenders, *levels))
    return {p: place for p, place in places.items() if p in show.eliminated or p == show.champion}


def wins_of(show: Show, player: PlayerId) -> dict[Phrase, int]:
    verdicts = (verdict for episode in show.episodes for verdict in episode.verdicts)
    return {
        say("Main matches won"): sum(player in it.result.winners for it in show.episodes),
        say("Death matches won"): sum(verdict.winner == player for verdict in verdicts),
    }


def progress(show: Show) -> Progress:
    places, episodes = finishing_places(show), show.episodes
    columns = [Column(say("Ep. {number}", number=e.number), e.match.title) for e in episodes]
    runs = [
        Run(player, places.get(player), [fate(show, at, player) for at in range(len(episodes))])
        for player in dict.fromkeys((*show.contenders, *places, *show.names))
    ]
    last = [last_fate(show, run.player) for run in runs]
    if any(last):
        columns.append(Column(say("The final") if show.final else say("Afterwards")))
        for run, ending in zip(runs, last, strict=True):
            run.fates.append(ending)
    return Progress(columns, runs)

"""One player's season."""

import pandas as pd

from ..base.voice import Voice
from ..base.words import PlayerId, say
from ..log.contest_refs import ContestRef
from ..log.departures import departures
from ..log.session import Session
from ..show.fates import FATES, fate
from ..show.ledger import money
from ..show.progress import finishing_places, wins_of
from ..show.state import Show
from .headlines import Headline
from .tables import table


def player_headlines(session: Session, player: PlayerId) -> list[Headline]:
    show, left = session.show, departures(session).get(player)
    place, cast = finishing_places(show).get(player), len(show.names) - len(show.guests)
    standing = say("{place} of {cast}", place=place, cast=cast) if place else say("Still in")
    when = say("Left {when}", when=left.when) if left else ""
    if player in show.guests:
        standing = FATES["guest"]
    ledger = (left.before if left else show).ledger
    black = ledger.held(player, "black")
    return [
        Headline(say("Place"), standing, FATES["champion"] if player == show.champion else when),
        Headline(
            say("Garnets at the end") if left else say("Garnets"),
            ledger.held(player),
            money(black, "black") if black else "",
        ),
        *(Headline(label, count) for label, count in wins_of(show, player).items()),
    ]


def episodes_of(show: Show, player: PlayerId, voice: Voice) -> pd.DataFrame:
    headers = [say("Match"), say("Rank"), say("Score"), say("Garnets won"), say("Result")]
    rows = [
        (
            ContestRef(at).title(show),
            result.ranks.get(player) if result.has_scores or result.finished else None,
            result.scores[player] if result.contest.shows_scores else None,
            result.garnets[player],
            FATES[it] if (it := fate(show, at, player)) else "",
        )
        for at, episode in enumerate(show.episodes)
        for result in [episode.result]
        if player in result.scores
    ]
    return table(voice, headers, rows)

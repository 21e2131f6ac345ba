"""Careers as tables and charts. A player has no colour across shows, so none is used for one."""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from ..base.voice import Voice
from ..base.words import Phrase, say
from ..games import GAMES
from .careers import Career
from .charts import gains_chart
from .colours import GAIN, LOSS, NEUTRAL
from .plots import Chart, bar_chart
from .tables import table

#: How many players a chart has room for.
_MOST = 16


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


def habits(career: Career, voice: Voice) -> pd.DataFrame:
    headers = [say("Game"), say("Matches"), say("Bids or stakes"), say("Average")]
    rows = [
        (GAMES[game].name, h.matches, h.wagers, round(h.total / h.wagers, 1), h.gained, h.lost)
        for game, h in career.habits.items()
    ]
    return table(voice, [*headers, say("Paid off"), say("Backfired")], rows)


def duels(career: Career, voice: Voice) -> pd.DataFrame:
    rows = [(game, count, career.duels_won[game]) for game, count in career.duels.most_common()]
    return table(voice, [say("Game"), say("Duels at the desk"), say("Duels won")], rows)


def rivals(career: Career, voice: Voice) -> pd.DataFrame:
    headers = [say("Against"), say("Matches"), say("Finished ahead"), say("Death matches won")]
    rows = [
        (name, met, career.ahead[name], career.knocked_out[name])
        for name, met in career.met.most_common()
    ]
    return table(voice, headers, rows)


def comparisons(careers: Sequence[Career], voice: Voice) -> list[Chart]:
    """The charts that compare the players. `careers` come with the most wins first."""

    def titled(title: Phrase) -> str:
        cut = say("{title}: the top {count}", title=title, count=_MOST)
        return voice(cut if careers[_MOST:] else title)

    records = {
        c.name: (c.wins, max(0, c.matches - c.wins - c.candidacies), c.candidacies)
        for c in careers[:_MOST]
    }
    parts = say("Wins"), say("Neither"), say("Candidacies")
    richest = sorted(careers, key=lambda career: -career.garnets)[:_MOST]
    won = pd.DataFrame({voice.text("Garnets won"): {c.name: c.garnets for c in richest}})
    return [
        _good_to_bad(titled(say("Wins and candidacies")), records, parts, voice),
        gains_chart(titled(say("Garnets from main matches")), won, voice.text("Garnets"), voice),
    ]


def head_to_head(career: Career, voice: Voice) -> Chart:
    ahead, behind = career.ahead, career.behind
    records = {
        name: (ahead[name], met - ahead[name] - behind[name], behind[name])
        for name, met in career.met.most_common(_MOST)
    }
    parts = say("Finished ahead"), say("Level"), say("Finished behind")
    title = voice.text("{name} against the others", name=career.name)
    return _good_to_bad(title, records, parts, voice)


def _good_to_bad(
    title: str, records: Mapping[str, Sequence[int]], parts: Sequence[Phrase], voice: Voice
) -> Chart:
    labels = list(map(voice, parts))
    counts = pd.DataFrame(list(records.values()), index=list(records), columns=labels)
    hues = dict(zip(labels, (GAIN, NEUTRAL, LOSS), strict=True))
    return bar_chart(title, counts, hues, voice.text("Matches"))

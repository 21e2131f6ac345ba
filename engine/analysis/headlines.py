"""What a show's overview answers first: who leads, who is in danger or left, and for what prize."""

from typing import NamedTuple

from ..base.words import Phrase, PlayerId, Value, Who, everyone, say
from ..games.contest.duelling import score_line
from ..games.contest.ranking import tiers, winners_label
from ..show.duel import Duel
from ..show.fates import FATES, Fate, fate
from ..show.ledger import money
from ..show.progress import finishing_places
from ..show.prospects import prospects
from ..show.standings import Standing, Standings, standings
from ..show.state import Show


class Headline(NamedTuple):
    label: Phrase
    answer: Value
    detail: Value = ""


class Mark(NamedTuple):
    fate: Fate
    word: Phrase


def headlines(show: Show) -> list[Headline]:
    if show.is_only_duels:
        latest = show.duels[-1]
        count = Headline(say("Duels at the desk"), len(show.duels))
        return [_duel(latest), Headline(say("Game"), latest.contest.title), count]
    purses = {player: show.ledger.held(player) for player in show.contenders}
    cast = len(show.names) - len(show.guests)
    left = say("{count} of {cast}", count=len(show.contenders), cast=cast)
    played = say("Episodes closed: {count}", count=len(show.past))
    return [
        _lead(show) or _richest(purses),
        _danger(show) or _last_out(show),
        Headline(say("Players left"), left, played),
        _prize(show, purses),
    ]


def whole_cast(show: Show) -> Standings:
    """The standings, and below them all who have left, by finishing place, guests last."""
    now, places = standings(show), finishing_places(show)
    gone = [
        Standing(p, None, None, 0, 0, False, out=p in show.eliminated, guest=p in show.guests)
        for p in dict.fromkeys((*places, *show.names))
        if not now.of(p)
    ]
    return Standings((*now.rows, *gone), now.score_name, now.low_wins)


def marks_of(show: Show) -> dict[PlayerId, Mark]:
    """The badge beside each name: in the lead, in danger, holding a token and so on."""
    if show.champion:
        return {show.champion: Mark("champion", FATES["champion"])}
    if duel := show.duel:  # The table follows the duel, and so do its marks.
        return {duel.winner: Mark("winner", FATES["winner"])} if duel.winner else {}
    if (episode := show.episode) is None:
        return {}
    if episode.match.finished:
        fates = {player: fate(show, len(show.past), player) for player in show.active}
        unmarked = "safe", "exposed", "guest"
        return {p: Mark(it, FATES[it]) for p, it in fates.items() if it and it not in unmarked}
    ahead = prospects(show)
    marks = dict.fromkeys(ahead.candidates, Mark("candidate", say("In danger")))
    marks |= dict.fromkeys(episode.tokens, Mark("token", FATES["token"]))
    marks |= dict.fromkeys(ahead.winners, Mark("winner", say("In the lead")))
    return marks | dict.fromkeys(episode.result.winners, Mark("winner", FATES["winner"]))


def _lead(show: Show) -> Headline | None:
    if show.champion:
        return Headline(say("Champion"), Who(show.champion), _final_score(show))
    if show.duel:
        return _duel(show.duel)
    if (result := show.result) is None:
        return Headline(say("The final"), _final_score(show)) if show.in_final else None
    contest = result.contest
    if result.finished:
        return Headline(winners_label(result.winners), everyone(result.winners), contest.title)
    if result.winners:
        return Headline(say("Won so far"), everyone(result.winners), contest.title)
    if not result.has_scores:
        return None
    ahead = result.leaders
    scores = tuple(dict.fromkeys(result.scores[player] for player in ahead))
    score = say("{key}: {reason}", key=contest.score_name, reason=scores)
    return Headline(say("In the lead"), everyone(ahead), score)


def _duel(duel: Duel) -> Headline:
    contest = duel.contest
    if duel.winner:
        detail = say("{game} · {score}", game=contest.title, score=score_line(contest.scores))
        return Headline(say("Winner"), Who(duel.winner), detail)
    return Headline(say("Score"), score_line(contest.scores), contest.title)


def _final_score(show: Show) -> Value:
    return show.final.standing if show.final else say("The last one in")


def _richest(purses: dict[PlayerId, int]) -> Headline:
    top, *others = tiers(purses, lambda player: -purses[player]) or ((),)
    who = say("All level") if top[1:] and not others else everyone(top)
    return Headline(say("Most garnets"), who, money(purses[top[0]]) if top else "")


def _danger(show: Show) -> Headline | None:
    episode, ahead = show.episode, prospects(show)
    if episode and episode.opponent:
        return Headline(say("Death match"), episode.pairing)
    marks = marks_of(show)
    at_risk = [p for p in ahead.candidates if p in marks and marks[p].fate == "candidate"]
    if not (episode and at_risk) or episode.verdicts:
        return None
    why = say("For the death match") if ahead.final else say("Last, as things stand")
    if episode.due_out:
        may_duel = episode.phase != "close"
        why = (
            say("Out at the close, or one by a death match")
            if may_duel
            else say("Out at the close")
        )
    return Headline(say("In danger"), everyone(at_risk), why)


def _last_out(show: Show) -> Headline:
    places = {p: place for p, place in finishing_places(show).items() if p in show.out}
    best = min(places.values(), default=None)
    who = everyone(player for player, place in places.items() if place == best)
    return Headline(say("Runner-up") if show.champion else say("Last to leave"), who)


def _prize(show: Show, purses: dict[PlayerId, int]) -> Headline:
    if show.champion:
        garnets = money(show.ledger.held(show.champion))
        worth = say("{garnets} × {worth}", garnets=garnets, worth=show.worth(1))
        return Headline(say("Prize"), show.prize, worth)
    pool = say("All garnets in play: {worth}", worth=show.worth(sum(purses.values())))
    most = show.worth(max(purses.values(), default=0))
    return Headline(say("Prize, if the richest wins"), most, pool)

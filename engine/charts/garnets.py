"""What each player held over the season, and where the garnets came from."""

from collections import Counter
from collections.abc import Iterator

from ..base.charts import BarColumn, BarRow, Bars, Chart, LinePoint, Lines
from ..base.words import Phrase, Value, Who, everyone, say, say_n
from ..games.contest.ranking import Scores, tiers
from ..log.contest_refs import ContestRef
from ..log.departures import departures_in
from ..log.replay import AppliedEntry
from ..log.session import Session
from ..show.episode import Episode
from ..show.ledger import money
from ..show.state import Show
from .contest import START

BALANCES = say("Garnets over the season")
FLOW = say("Where the garnets came from")
#: Up to this many episodes, the balances are also given as each match ends.
_SHORT_SEASON = 3


def balances(session: Session) -> Chart | None:
    """What each player held at the start, after each episode and now."""
    show = session.show
    if not show.names or (show.is_only_duels and show.duels[-1].result.has_scores):
        return None
    points = list(_points(session))
    has_moved = any(point.values != points[0].values for point in points)
    stops = any(player not in points[-1].values for player in show.names)
    chart = Lines(
        subject=BALANCES,
        finding=_who_holds_most(show),
        notes=[say("A line stops where its player left, at what they held.")] if stops else [],
        players=tuple(show.names),
        points=points,
        from_zero=True,
        gone=show.eliminated,
    )
    return chart if has_moved or show.past[1:] else chart.in_words()


def _points(session: Session) -> Iterator[LinePoint]:
    show, left, latest = session.show, Scores(), None
    is_short = len(show.episodes) <= _SHORT_SEASON

    def point(label: Value, short: Value, show: Show, episode: Episode | None = None) -> LinePoint:
        held = left | {player: show.ledger.held(player) for player in show.active}
        left.clear()
        place = {"episode": episode.number} if episode else None
        return LinePoint(label, held, (label, short) if short else None, replay=place)

    for applied in session.applied:
        before, after = applied.before.episode, applied.after.episode
        if after and latest is None:
            yield (latest := point(START, START, applied.before))
        left |= {it.player: it.garnets for it in departures_in(applied)}
        if before and not after:
            number = before.number
            names = say("Episode {number}", number=number), say("Ep. {number}", number=number)
            yield (latest := point(*names, applied.after, before))
        elif is_short and after and _are_the_last_awards(applied, after, show):
            label = say("Episode {number}, awards", number=after.number)
            is_latest = after.number == show.episodes[-1].number and not show.final
            yield (latest := point(label, say("Awards") if is_latest else "", applied.after, after))
    if latest is None:
        yield (latest := point(START, START, show))
    has_left, label = bool(left), say("The final") if show.final else say("Now")
    now = point(label, say("Final") if show.final else label, show)
    if (has_left and show.final) or not now.values.items() <= latest.values.items():
        yield now


def _are_the_last_awards(applied: AppliedEntry, episode: Episode, show: Show) -> bool:
    """Whether this entry is the last to end the match or to pay its prizes."""
    prizes, was = show.episodes[len(applied.after.past)].prizes, applied.before.episode
    is_done = episode.match.finished and episode.prizes == prizes
    return is_done and was is not None and not (was.match.finished and was.prizes == prizes)


def _who_holds_most(show: Show) -> Phrase:
    held = show.ledger.held
    if show.champion:
        garnets = money(held(show.champion))
        return say("{who} took the season with {garnets}", who=Who(show.champion), garnets=garnets)
    top, *others = tiers(show.active, lambda player: -held(player)) or ((),)
    most = money(held(top[0]) if top else 0)
    if not others:
        return say("Everybody holds {garnets}", garnets=most)
    return say_n(
        "{who} holds the most: {garnets}",
        "{who} hold the most: {garnets} each",
        len(top),
        who=everyone(top),
        garnets=most,
    )


def flow(session: Session) -> Chart | None:
    """Each row adds up: what was in play before it, plus its changes, is what is in play after.

    Only what the bank paid and took is counted, so no private gift moves a figure.
    """
    show = session.show
    if not show.episodes:
        return None
    leaving, net, openings, in_play = Counter[int](), Counter[int](), dict[int, int](), 0
    for applied in session.applied:
        at, leavers = len(applied.before.past), {it.player for it in departures_in(applied)}
        if applied.after.episode and not applied.before.episode:
            openings[at] = in_play
        for it in applied.after.ledger.moved:
            amount = it.amount * ((it.source is None) - (it.target is None))
            if it.currency == "garnet":
                in_play += amount
                net[at] += amount if openings else 0
                leaving[at] += amount if openings and it.source in leavers else 0
    rows = [BarRow(START, [0, 0, 0, 0, openings[0]])]

    def figures(at: int, paid: int = 0, cost: int = 0) -> list[float]:
        other = net[at] - paid - cost - leaving[at]
        return [paid, cost, leaving[at], other, rows[-1].values[-1] + net[at]]

    for at, episode in enumerate(show.episodes):
        result, label = episode.result, say("Episode {number}", number=episode.number)
        winnings = (it for it in episode.match.payments if it.is_winnings)
        paid = sum(it.amount for it in (*result.awards, *winnings) if it.amount > 0)
        values = figures(at, paid, cost=sum(result.garnets.values()) - paid)
        rows.append(BarRow(label, values, episode.match.title, {"episode": episode.number}))
    at = max(range(len(show.episodes)), key=lambda at: rows[at + 1].values[0])
    finding = say(
        "{match} paid {garnets} into a season that held {held}",
        match=ContestRef(at).title(show),
        garnets=money(int(most := rows[at + 1].values[0])),
        held=openings[at],
    )
    if not show.episode and any((since := figures(len(show.past)))[:-1]):
        rows.append(BarRow(say("The final") if show.final else say("Afterwards"), since))
    headers = say("Paid"), say("Cost"), say("Taken out by leavers"), say("Rulings and the rest")
    columns = [*(BarColumn(header, "change") for header in headers), BarColumn(say("In play"))]
    used = [n for n in range(len(columns)) if any(row.values[n] for row in rows)]
    chart = Bars(
        subject=FLOW,
        finding=finding if most else say("No match has paid any garnets"),
        columns=[columns[n] for n in used],
        rows=[BarRow(it.label, [it.values[n] for n in used], it.note, it.replay) for it in rows],
        by_time=True,
        is_wide=True,
    )
    return chart if used[1:] else chart.in_words()

"""The charts of one match or duel."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..base.charts import BarColumn, BarRow, Bars, Chart, LinePoint, Lines, Mark, ReplayPlace
from ..base.words import Phrase, PlayerId, Value, Who, everyone, say, say_n
from ..games import game_of
from ..games.contest.protocol import Contest
from ..games.contest.ranking import Scores, flat, tiers
from ..log.contest_refs import ContestRef, current_ref
from ..log.session import Session
from ..log.timeline import Point, lead_changes, timeline
from ..log.timing import duration, step_spans
from ..show.result import Result

START = say("Start")
_RULINGS = say("Rulings")
_MANY_POINTS = 20


def contest_charts(session: Session, ref: ContestRef) -> list[Chart]:
    """A duel's own charts hold its secrets."""
    points, name = timeline(session, ref), ref.name(session.show)
    result = points[-1].result
    if not result.has_scores:
        return []
    contest = result.contest
    charts: list[Chart | None] = [scores(points, name)]
    if not (ref.is_duel or contest.veiled):
        charts += ranks(points, name), sources(result)
    charts += (own(contest) for own in game_of(contest).charts if contest.steps)
    return list(filter(None, [*charts, round_times(session, ref, points)]))


def latest_scores(session: Session) -> Lines | None:
    """Of the contest that the standings follow; in a session of duels alone, of the last."""
    show = session.show
    ref = ContestRef(len(show.duels) - 1, is_duel=True) if show.is_only_duels else current_ref(show)
    if ref is None or not ref.result(show).has_scores:
        return None
    return scores(timeline(session, ref), ref.name(show))


def score_subject(contest: Contest) -> Phrase:
    if contest.low_wins:
        return say("{score} over time: lower is better", score=contest.score_name)
    return say("{score} over time", score=contest.score_name)


def scores(points: Sequence[Point], name: str) -> Lines:
    """A player's line ends where they leave the table."""

    def at_the_table(point: Point) -> Scores:
        contest = point.result.contest
        gone = flat(contest.outcome.winners) if contest.outcome.knockout else ()
        staying = (player for player in contest.present if player not in gone)
        players = (*staying, *(point.step.changes if point.step else ()))
        return {player: point.result.scores[player] for player in players}

    result = points[-1].result
    return Lines(
        subject=score_subject(result.contest),
        finding=_who_is_ahead(result),
        players=result.contest.players,
        points=[
            LinePoint(
                it.label, at_the_table(it), _tick(points, at), _marks(points, at), _step(name, at)
            )
            for at, it in enumerate(points)
        ],
    )


def _step(contest: str, at: int) -> ReplayPlace:
    return {"episode": contest, "step": max(at, 1)}


def _tick(points: Sequence[Point], at: int) -> tuple[Value, Value] | None:
    """A round is labelled where it ends."""
    if (step := points[at].step) is None:
        return None if at else (START, START)
    later = next((it.step for it in points[at + 1 : at + 3] if it.step), None)
    if later and later.round == step.round:
        return None
    return say("Round {round}", round=step.round), say("R{round}", round=step.round)


def _marks(points: Sequence[Point], at: int) -> dict[PlayerId, Mark]:
    point, was = points[at], points[max(at - 1, 0)].result.contest.ruled
    if point.step:
        return {move.player: move.mark for move in point.step.moves() if move.mark}
    ruled = point.result.contest.ruled
    return {p: Mark("◆", say("Ruling")) for p, sum in ruled.items() if sum != was.get(p, 0)}


def _who_is_ahead(result: Result) -> Phrase:
    contest, winners = result.contest, result.winners
    sign = 1 if contest.low_wins else -1
    top, *others = tiers(contest.present, lambda p: sign * result.scores[p]) or ((),)
    margin = abs(result.scores[top[0]] - result.scores[others[0][0]]) if others else 0
    is_alone = bool(margin) and not top[1:]
    if result.finished and is_alone and winners == top:
        return say("{who} won by {margin}", who=everyone(top), margin=margin)
    if winners:
        label = say("Won by") if result.finished else say("Won so far")
        return say("{key}: {reason}", key=label, reason=everyone(winners))
    if is_alone:
        return say("{who} ahead by {margin}", who=everyone(top), margin=margin)
    return say("{who} level at the top", who=everyone(top)) if others else say("All level")


def ranks(points: Sequence[Point], name: str) -> Chart:
    """A long match is drawn round by round, or its lines would be a thicket."""
    is_short, changes = not points[_MANY_POINTS:], max(0, len(lead_changes(points)) - 1)
    finding = say_n("The lead changed hands once", "The lead changed hands {n} times", changes)
    chart = Lines(
        subject=say("Rank over time"),
        finding=finding if changes else say("The lead never changed hands"),
        players=points[-1].result.contest.players,
        points=[
            LinePoint(it.label, it.result.ranks, _tick(points, at), replay=_step(name, at))
            for at, it in enumerate(points[1:], 1)
            if is_short or it is points[-1] or _tick(points, at)
        ],
        of_ranks=True,
    )
    return chart if points[2:] else chart.in_words()


def sources(result: Result) -> Bars | None:
    """Each player's change of score, by where it came from. One source would only repeat it."""
    contest = result.contest
    sums: defaultdict[Phrase, Counter[PlayerId]] = defaultdict(Counter)
    for move in (move for step in contest.steps for move in step.moves() if move.change):
        sums[move.source][move.player] += move.change
    if any(contest.ruled.values()):
        sums[_RULINGS].update(contest.ruled)
    if len(sums) < 2:
        return None
    weights = {source: sum(map(abs, column.values())) for source, column in sums.items()}
    order = sorted(sums, key=lambda source: -weights[source])
    most = tuple(source for source in order if weights[source] == weights[order[0]])
    return Bars(
        subject=say("{score}: each player's changes by source", score=contest.score_name),
        finding=say("What moved the scores most: {source}", source=most),
        columns=[BarColumn(source, "change") for source in order],
        rows=[
            BarRow(Who(player), [sums[source][player] for source in order])
            for player in dict.fromkeys((*result.ranks, *contest.players))
        ],
        low_wins=contest.low_wins,
        is_wide=True,
    )


def round_times(session: Session, ref: ContestRef, points: Sequence[Point]) -> Chart | None:
    """A round is left out unless each of its steps has a time."""
    spans, name = step_spans(session, ref, points), ref.name(session.show)
    steps: defaultdict[int, list[int]] = defaultdict(list)
    for at, point in enumerate(points):
        if point.step:
            steps[point.step.round].append(at)
    rows = []
    for round, own in steps.items():
        seconds = [span.played for at in own if (span := spans[at])]
        if len(seconds) == len(own):
            label = say("Round {round}", round=round)
            rows.append(BarRow(label, [sum(seconds)], replay=_step(name, own[0])))
    return times_chart(say("How long each round took"), rows) if rows else None


def times_chart(subject: Phrase, rows: Sequence[BarRow], notes: Sequence[Phrase] = ()) -> Chart:
    """Each row has a number of seconds. The longest comes first."""
    rows = sorted(rows, key=lambda row: -row.values[0])
    what, time = rows[0].label, duration(int(rows[0].values[0]))
    if not rows[1:]:
        finding = say("{what} took {time}", what=what, time=time)
        return Chart(subject=subject, finding=finding, notes=notes)
    return Bars(
        subject=subject,
        finding=say("{what} took longest: {time}", what=what, time=time),
        notes=notes,
        columns=[BarColumn(say("Time"), "seconds")],
        rows=rows,
    )

"""How far each player got, and how long it all took."""

from collections import Counter

from ..base.charts import BarRow, Chart
from ..base.words import everyone, say, say_n
from ..log.contest_refs import contest_refs
from ..log.session import Session
from ..log.timing import contest_span, duration, nights
from ..show.progress import Progress, progress
from .contest import times_chart

PROGRESS = say("Progress")
TIME = say("How long it took")


class ProgressTable(Chart, frozen=True, kw_only=True):
    kind = "progress"

    table: Progress


def progress_chart(session: Session) -> ProgressTable | None:
    show = session.show
    if not (show.episodes or show.cast_changes or show.final):
        return None
    wins = Counter(player for episode in show.episodes for player in episode.result.winners)
    most = max(wins.values(), default=0)
    best = [player for player in wins if wins[player] == most]
    finding = say_n(
        "{who} won the most main matches: {count}",
        "{who} won the most main matches: {count} each",
        len(best),
        who=everyone(best),
        count=most,
    )
    if not show.episodes[1:]:
        finding = say("{who} won the main match", who=everyone(best))
    return ProgressTable(
        subject=PROGRESS,
        finding=finding if most else say("No main match has been won"),
        table=progress(show),
    )


def time_taken(session: Session) -> Chart | None:
    """Each match and duel that was dealt at the desk, and each night."""
    show, rows = session.show, []
    for ref in contest_refs(show):
        if span := contest_span(session, ref):
            label = ref.title(show)
            if ref.result(show).contest is show.contest:
                label = say("{what} (so far)", what=label)
            breaks = say("and {time} of breaks", time=duration(span.breaks)) if span.breaks else ""
            rows.append(BarRow(label, [span.played], breaks, {"episode": ref.name(show)}))
    if not rows:
        return None
    notes = [
        say("The night of {day}: {time}.", day=f"{it.began:%Y-%m-%d}", time=it.describe())
        for it in nights(session)
    ]
    return times_chart(TIME, rows, notes)

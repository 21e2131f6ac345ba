"""What one player alone sees of the table."""

from collections import defaultdict
from collections.abc import Iterator

from ...base.words import Phrase, PlayerId, Value, say
from ..contest.boards import Own
from .acting import named
from .declarations import declaration
from .entries import SealedCell
from .running import Run
from .script import Script, joined
from .table import Column


def own_view(script: Script, run: Run, last: Run | None, player: PlayerId, moment: int) -> Own:
    """What the last round told them, and its private figures, stay until the next is settled."""
    earlier = [
        SealedCell(player, topic[0], next(iter(topic[1:]), None), values[player])
        for topic, values in run.answers.items()
        if player in values and script.fields[topic[0]].by == "player"
    ]
    current = [answers[player] for answers in run.form.answers.values() if player in answers]
    answers = [*earlier, *(answer for answer in current if answer.personal)]
    held = {label: (column, it) for column, label, it in _columns(script, run, last, player)}
    if script.ending.score.seen_by == "room":
        held.pop(script.score_name, None)
    settled = (it for it in (last.told if last else ()) if not (it.is_aside or it.lasts))
    secrets = [
        *(say("{label}: {value}.", label=k, value=it) for k, (c, it) in held.items() if c.is_role),
        *dict.fromkeys(it.text for it in (*run.known, *settled, *run.told) if it.to == player),
    ]
    topics = {*run.form.asked, *(answer.topic for answer in answers)}
    return Own(
        answers,
        {label: it for label, (column, it) in held.items() if not column.is_role},
        secrets=secrets or ([say("Nothing for you just now.")] if script.tells_some else []),
        secrets_since=moment if script.tells_some else 0,
        news=list(_last_action(script, run, player)),
        coming=_coming(script, run),
        fields={
            topic: field for topic in topics if (field := declaration(script, topic, run.cells))
        },
    )


def _columns(
    script: Script, run: Run, last: Run | None, player: PlayerId
) -> Iterator[tuple[Column, Phrase, Value]]:
    """Those that they may see and have not answered. A count for each thing makes one line."""
    for source in filter(None, (last, run)):
        cells: defaultdict[Column, list[Value]] = defaultdict(list)
        for topic, values in source.cells.items():
            column = script.columns[topic[0]]
            is_public = (
                column.seen_by == "room" and not topic[1:] and (column.kept or source is run)
            )
            is_answer = topic[0] in script.fields and script.fields[topic[0]].by == "player"
            is_theirs = player in values and (column.seen_by == "owner" or is_public)
            if is_theirs and not (column.is_fixed or is_answer):
                cells[column].append(_cell(script, column, topic[-1], values[player]))
        for column, worded in cells.items():
            label = script.label(column.name)
            if source is last and not column.kept:
                label = say("{what}, last round", what=label)
            yield column, label, joined(worded, " · ") if column.things else worded[0]


def _cell(script: Script, column: Column, thing: str, value: object) -> Value:
    word = script.worded(value, column.kind)
    if not column.things:
        return word
    if column.kind == "number":
        return say("{what} ×{count}", what=script.label(thing), count=word)
    return say("{key}: {reason}", key=script.label(thing), reason=word)


def _last_action(script: Script, run: Run, player: PlayerId) -> Iterator[Phrase]:
    for deed in [it for it in run.deeds if player in it.entry.by_player][-1:]:
        told = [it.text for it in deed.told_openly if not it.tells_standings]
        yield from told or [named(script, deed.entry)]


def _coming(script: Script, run: Run) -> Phrase | None:
    if run.at < script.round_at:
        return say("Next: {what}.", what=say("round {round}", round=1))
    if script.actions:
        actions = joined([script.label(it) for it in script.actions], " · ")
        return say("At any time, at the dealer's desk: {actions}.", actions=actions)
    later = filter(None, map(script.asking_title, range(run.at + 1, len(script.steps))))
    return next((say("Next: {what}.", what=it) for it in later), None)

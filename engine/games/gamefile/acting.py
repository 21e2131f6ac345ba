"""Actions: what may be brought to the dealer just now, what it does, and how it is told."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace as changed
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from ...base import limits
from ...base.entry import Topic
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, everyone, quoted, refuse, say
from ..contest.entries import Incomplete
from ..contest.offers import Each, Offer, Pick, allows
from ..contest.questions import Seat, not_allowed, seat_name
from .entries import Answers, TakeAction
from .form import limits_of
from .formulas import Failure, Place
from .running import Deed, Run, Told, Worker, spoken
from .script import Action, Script, joined
from .source import unknown
from .table import EMPTY, GARNETS, Cells
from .work import spend

Party = tuple[PlayerId, ...]


def action_offers(script: Script, run: Run) -> Iterator[Offer | Failure]:
    """With each failure of a formula that keeps an action off the list."""
    for action in script.actions.values() if len(run.deeds) < limits.ROUND_ACTIONS else ():
        done, known = _done(action, run), dict[object, Each | None]()
        for party in permutations(run.rows, 2 if action.is_meeting else 1):
            if frozenset(party) in done:
                continue
            asks = {}
            for at, name in enumerate(("answers", "other_answers")[: len(party)]):
                key = at, party if action.depends_on_other else party[at]
                if key not in known:
                    try:
                        known[key] = _asks(script, action, _place(run, party), party[at])
                    except Refusal:
                        known[key] = None
                    except Failure as failure:
                        known[key] = None
                        yield failure
                if (own := known[key]) is None:
                    break
                asks[name] = own
            else:
                yield Offer(TakeAction(party[0], action.name, (*party, None)[1]), asks)


def taken(script: Script, run: Run, entry: TakeAction) -> Run:
    """The round with this action worked through. May raise a Failure."""
    action = _require_possible(script, run, entry)
    party = tuple(entry.by_player)
    place = _place(run, party)
    asks = {player: _asks(script, action, place, player) for player in party}
    for player, answers in entry.by_player.items():
        _require_allowed(script, action, asks[player], player, answers)
    for player, answers in entry.by_player.items():
        for name, ask in asks[player].asks.items():
            if name not in answers and not allows(ask, None):
                raise Incomplete(say("{what} is empty", what=script.label(name)), about=player)
    given: Cells = {
        (name,): {p: it[name] for p, it in entry.by_player.items() if it.get(name) is not None}
        for name in (field.column.name for field in action.fields)
    }
    worker = Worker(script, {**place.cells, **given}, run.rows, run.revealed)
    for step in action.steps:
        worker.work(step, is_settlement=False, only=party)
    for topic in (*given, ("other",), ("is_first",)):
        worker.cells.pop(topic, None)
    told = [it for it in worker.told if it.to is None]
    if action.is_open and not any(it.is_public for it in told):
        told.insert(0, Told(named(script, entry), None, False, False, False))
    worker.told = [it for it in worker.told if it.to]
    deed = Deed(entry, run.at, tuple(told), tuple(_changes(script, run.cells, worker.cells)))
    return replace(worker.taken_into(run), deeds=(*run.deeds, deed))


def _require_possible(script: Script, run: Run, entry: TakeAction) -> Action:
    if (action := script.actions.get(entry.action)) is None:
        raise unknown(entry.action, script.actions)
    what, party = script.label(action.name), entry.by_player
    if action.is_meeting and len(party) != 2:
        raise refuse("{what}: that takes two different players.", what=what)
    if not action.is_meeting and entry.other:
        raise refuse("{what}: that is for one player alone.", what=what)
    if frozenset(party) in _done(action, run):
        raise refuse("{what}: only once a round, for {who}.", what=what, who=everyone(party))
    limits.check_limit(say("The number of actions"), len(run.deeds) + 1, limits.ROUND_ACTIONS)
    spend(action.cost + len(run.deeds))
    return action


def _done(action: Action, run: Run) -> set[frozenset[PlayerId]]:
    """The players and the pairs who cannot take it again in this round."""
    entries = (deed.entry for deed in run.deeds if action.once_a_round)
    return {frozenset(it.by_player) for it in entries if it.action == action.name}


def cells_of_a_meeting(party: Party) -> Cells:
    others: dict[Seat, Who] = dict(zip(party, map(Who, party[::-1]), strict=True))
    return {("other",): others, ("is_first",): {party[0]: True}}


def _place(run: Run, party: Party) -> Place:
    return Place({**run.cells, **cells_of_a_meeting(party)}, run.rows)


def _asks(script: Script, action: Action, place: Place, player: PlayerId) -> Each:
    """What one of its players is asked. Refuses if they cannot take part."""

    def barred(cause: Value) -> Refusal:
        if action.refusal:
            return Refusal(spoken(script, action.refusal, place, player))
        what = script.label(action.name)
        return refuse("{what}: not for {who} now ({why}).", what=what, who=Who(player), why=cause)

    if action.when and not action.when.at(place, player):
        raise barred(quoted(action.when.text))
    asks: dict[str, Number | Pick] = {}
    for it in action.fields:
        name, ask = it.column.name, limits_of(script, it, place, [player]).get(player)
        if isinstance(ask, Number):
            asks[name] = changed(ask, optional=it.optional)
        elif ask:
            every = script.choices_in(name, place.cells) or ask.among
            asks[name] = Pick(ask.allowed if it.optional else ask.allowed[:-1], every)
        elif not it.optional and all(condition.at(place, player) for condition in it.conditions):
            raise barred(say("no possible answer for {what}", what=script.label(name)))
    return Each(asks)


def _require_allowed(
    script: Script, action: Action, each: Each, player: PlayerId, given: Answers
) -> None:
    for name, value in given.items():
        ask, what = each.asks.get(name), script.label(name)
        if ask is None and value is not None:
            raise refuse("{who} is not asked for this now: {what}.", who=Who(player), what=what)
        if ask is None or allows(ask, value):
            continue
        if value is None:
            raise Refusal(say("{what} is empty", what=what), about=player)
        wrong = say("{what} {value} is not open to them now", what=what, value=script.worded(value))
        # The other player of a meeting can read the refusal, and a limit may be a secret purse.
        field = next(it for it in action.fields if it.column.name == name)
        if action.is_meeting and field.has_own_bounds:
            raise Refusal(say("that {what} is beyond their limits", what=what), about=player)
        raise not_allowed(player, ask, value, wrong)


def _changes(script: Script, old: Cells, new: Cells) -> Iterator[tuple[Topic, Seat, Any, Any]]:
    for topic, values in new.items():
        column, were = script.columns[topic[0]], old.get(topic, {})
        if column.kept and values is not were:
            for seat, value in values.items():
                if value != (was := were.get(seat, EMPTY.get(column.kind))):
                    yield topic, seat, was, value


def scored(script: Script, run: Run) -> dict[Seat, int]:
    """What the round's actions have added to each score. Garnets are followed by their payments."""
    found: defaultdict[Seat, int] = defaultdict(int)
    for topic, seat, old, new in (it for deed in run.deeds for it in deed.changes):
        if topic == script.score != GARNETS:
            found[seat] += new - old
    return found


# In words


def named(script: Script, entry: TakeAction) -> Phrase:
    return say("{key}: {reason}", key=script.label(entry.action), reason=everyone(entry.by_player))


def _answers(script: Script, entry: TakeAction) -> tuple[Phrase, ...]:
    def told(player: PlayerId, name: str, value: Any) -> Phrase:
        said = say("{who} {amount}", who=script.label(name), amount=script.worded(value))
        return say("{who}, {what}", who=Who(player), what=said) if entry.other else said

    given = ((p, name, it) for p, own in entry.by_player.items() for name, it in own.items())
    return tuple(told(*it) for it in given if it[2] is not None)


def _with_answers(script: Script, entry: TakeAction) -> Phrase:
    what, answers = named(script, entry), _answers(script, entry)
    return say("{text} ({note})", text=what, note=joined(answers)) if answers else what


def described(script: Script, entry: TakeAction) -> "tuple[Phrase, Value | None]":
    """As much of an action as the room sees, and its secret."""
    if (action := script.actions.get(entry.action)) and action.is_open:
        return named(script, entry), joined(_answers(script, entry)) or None
    return say("Secret action"), _with_answers(script, entry)


def in_full(script: Script, deed: Deed, only: Topic | None = None) -> Phrase:
    """What was brought, what it told or noted, and the lasting cells changed, or `only` one."""
    brought = _with_answers(script, deed.entry)
    changes = [
        say(
            "{who}, {what} {old} → {new}",
            who=seat_name(seat),
            what=script.title(topic),
            old=script.worded(old, kind),
            new=script.worded(new, kind),
        )
        for topic, seat, old, new in deed.changes
        if only in (None, topic)
        for kind in [script.columns[topic[0]].kind]
    ]
    notes = [it.text for it in deed.told if it.text != named(script, deed.entry)]
    effects: list[Value] = [say("{line}.", line=joined(changes))] if changes else []
    return say("{line}", line=joined([say("{line}.", line=brought), *notes, *effects], " "))

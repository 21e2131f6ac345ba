"""Stand-ins for any game file. A habit's formulas are worked out on its player's own table."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from msgspec.structs import replace

from ...base import limits
from ...base.entry import Topic
from ...base.words import PlayerId, say
from ..contest.entries import Play
from ..contest.offers import Ask, Each, Offer, allows
from ..contest.stand_ins import EVENLY, Style, choices, drawn, evenly
from .acting import cells_of_a_meeting
from .entries import Cell, DrawLots, TakeAction
from .formulas import Failure, Formula, Place
from .match import FileMatch
from .script import Habit, Habits, Script
from .table import GARNETS, Values

_NO_HABITS = Habits(EVENLY, {}, {}, (), 0)
_CLOSING = say("They bring actions by lot, until the dealer closes the round, also by lot.")
#: The chance of that, each time that all who could have brought an action.
_CHANCE_OF_CLOSING = 0.2


def styles_of(script: Script) -> dict[str, Style]:
    found = {}
    if habits := script.habits:
        found["sensible"] = Style(
            habits=(habits.text, say("In all else, they pick evenly among what is on offer.")),
            sees=table_of,
            answers=partial(_answering, habits),
            at_the_table=partial(_at_the_table, habits),
        )
    found["random"] = Style(
        habits=(EVENLY, _CLOSING) if script.actions else (EVENLY,),
        at_the_table=partial(_at_the_table, _NO_HABITS),
    )
    return found


def table_of(match: FileMatch, player: PlayerId | None) -> Place:
    """The room's cells and the player's own. The others' purses may hold private payments."""
    run, columns = match.run, match.script.columns
    cells: dict[Topic, Values] = dict(run.revealed)
    for topic, values in run.cells.items():
        seen_by = "owner" if topic == GARNETS else columns[topic[0]].seen_by
        if seen_by == "room":
            cells[topic] = values
        elif seen_by == "owner" and player and player in values:
            cells[topic] = {**cells.get(topic, {}), player: values[player]}
    for topic, answers in run.form.answers.items():
        if not (blank := next(iter(answers.values()))).sealed:
            cells[topic] = {seat: it.value for seat, it in answers.items()}
        elif blank.personal and player in answers:
            cells[topic] = {player: answers[player].value}
    return Place(cells, run.rows, row=player)


def _answering(habits: Habits, offer: Offer, table: Place, lot: Random) -> Any:
    cell = offer.entry
    if not (isinstance(cell, Cell) and (habit := habits.answers.get(cell.column))):
        return evenly(offer, table, lot)
    table.thing = cell.thing
    given = _by_habit(habit, offer.asks["given"], offer.optional, table, lot)
    return None if given is None else offer.filled(given=given)


def _value(formula: Formula, table: Place) -> Any:
    try:
        return formula.at(table, table.row)
    except Failure as failure:
        raise failure.refusal from None


def _by_habit(habit: Habit, ask: Ask, optional: bool, table: Place, lot: Random) -> Any:
    """Evenly among the choices that fit it. If none does, the nearest number or any word."""
    if optional and habit.chance and lot.randrange(100) >= _value(habit.chance, table):
        return None
    among = choices(ask)
    if habit.among:
        wanted = _value(habit.among, table)
        wanted = wanted if isinstance(wanted, tuple) else (wanted,)
        among = [it for it in among if it in wanted] or among
    elif habit.low or habit.high:
        low = _value(habit.low, table) if habit.low else among[0]
        high = _value(habit.high, table) if habit.high else among[-1]
        first, end = bisect_left(among, low), bisect_right(among, high)
        beside = among[max(0, end - 1) : first + 1]
        among = among[first:end] or [min(beside or among[-1:], key=lambda it: abs(it - high))]
    return lot.choice(among)


def _at_the_table(
    habits: Habits, match: FileMatch, offered: Sequence[Offer], lot: Random
) -> Iterator[Play]:
    if any(isinstance(offer.entry, DrawLots) for offer in offered[-1:]):
        yield DrawLots(shuffle=lot.randrange(limits.AMOUNT))
    elif not match.waiting:
        yield from _actions(habits, match, lot)


def _actions(habits: Habits, match: FileMatch, lot: Random) -> Iterator[TakeAction]:
    """As many as can be taken side by side. If there are none, the round closes."""
    for tried in match.tried_actions:
        if isinstance(tried, Failure):
            raise tried.refusal
    offers, busy = match.action_offers, set[PlayerId]()
    is_closing = bool(match.run.deeds) and lot.random() < _CHANCE_OF_CLOSING
    tables = cache(partial(table_of, match))
    lot.shuffle(offers)
    for offer in offers:
        entry = offer.entry
        assert isinstance(entry, TakeAction)
        party = tuple(entry.by_player)
        if not busy.isdisjoint(party):
            continue
        if (wish := habits.acts.get(entry.action)) is None:
            if is_closing:
                continue
        elif not all(_value(wish, _meeting(tables(it), party)) for it in party):
            continue
        busy.update(party)
        given = zip(offer.asks.items(), party, strict=True)
        yield replace(
            entry, **{name: _brought(habits, ask, tables(p), lot) for (name, ask), p in given}
        )


def _meeting(table: Place, party: tuple[PlayerId, ...]) -> Place:
    return Place({**table.cells, **cells_of_a_meeting(party)}, table.rows, row=table.row)


def _brought(habits: Habits, each: Ask, table: Place, lot: Random) -> dict[str, Any]:
    assert isinstance(each, Each)
    return {
        name: _by_habit(habit, ask, allows(ask, None), table, lot)
        if (habit := habits.answers.get(name))
        else drawn(ask, lot, allows(ask, None))
        for name, ask in each.asks.items()
    }

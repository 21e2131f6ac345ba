"""A game file's scoresheet: a row for each player in each round, and a column for each answer."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from ...base.entry import Topic
from ...base.fields import Number, fold
from ...base.words import PlayerId, Refusal, Who, quoted, refuse, say
from ..contest.offers import Pick
from ..contest.questions import Seat
from ..contest.rounds import Settle
from ..scoresheet import PLAYER_WORDS, ROUND_WORDS, Cell, Layout, Row, Sheet, vocabulary, word
from .declarations import declaration
from .entries import GoOn, StartFile
from .match import FileMatch
from .script import Asking, Script
from .sheet_actions import (
    EMPTY,
    action_columns,
    action_rows,
    action_words,
    is_due,
    play_action,
    player_named,
)
from .table import Cells

_GARNETS, _TEAM = Number(say("garnets"), optional=True), Number(say("team"), 1)


def topics(script: Script, cells: Cells | None = None) -> dict[Topic, str]:
    """Each answer's header. A thing's name is enough, unless another column has the same."""
    every = [
        field.column.topic(thing)
        for field in script.fields.values()
        for name in [field.column.things]
        for thing in (script.things[name].words if name else [None])
        if cells is None or thing in script.things_of(name, cells)
    ]
    fixed = "round", "player", "garnets", "team", *action_columns(script)
    taken = Counter(fold(it) for it in (*fixed, *(topic[-1] for topic in every)))
    return {topic: topic[-1] if taken[fold(topic[-1])] == 1 else " ".join(topic) for topic in every}


def layout_of(script: Script) -> Layout:
    """The file's own names come last, since they may be words such as `name`."""
    words = vocabulary(
        round=ROUND_WORDS, player=PLAYER_WORDS, garnets=("garnets", "garnet", "가넷")
    )
    words |= vocabulary(team=("team", "조", "팀")) if "team" in script.reads else {}
    words |= action_words(script)
    headers = topics(script)
    for topic, header in headers.items():
        names, things = script.spellings(topic[0]), script.spellings(topic[-1])
        pairs = (it for n in names for t in things for it in (f"{n} {t}", f"{n} ({t})"))
        spellings = {*(pairs if topic[1:] else ()), *(things if header == topic[-1] else ())}
        words = dict.fromkeys(map(word, spellings), header) | words
    words |= {word(header): header for header in headers.values()}
    return Layout(
        words,
        expected=say(
            "{line}",
            line=", ".join(["round", "player", *headers.values(), *action_columns(script)]),
        ),
        read=partial(_read, script, headers, words),
        write=write,
        has_purses=True,
    )


def _match(sheet: Sheet) -> FileMatch:
    assert isinstance(sheet.contest, FileMatch)
    return sheet.contest


def _read(
    script: Script, headers: Mapping[Topic, str], words: Mapping[str, str], sheet: Sheet
) -> None:
    sheet.find_columns(words, "round", "player", *(["team"] if "team" in script.reads else []))
    for at in sheet.other_columns():
        sheet.skip_column(at)

    def has_answers(row: Row) -> bool:
        return any(sheet.cell(row, header) for header in headers.values())

    def is_action(row: Row) -> bool:
        return bool(script.actions) and sheet.cell(row, "action") not in EMPTY

    def is_played(row: Row) -> bool:
        return has_answers(row) or is_action(row) or not (headers or script.actions)

    def is_used(row: Row) -> bool:
        """As a player's own row of the round, which an action's row need not be."""
        is_named = bool(sheet.cell(row, "player")) or is_played(row)
        return has_answers(row) or (is_named and not is_action(row))

    for row in sheet.rows if script.actions else ():
        stray = (it for it in action_columns(script) if sheet.cell(row, it) not in EMPTY)
        if not is_action(row) and any(stray):
            sheet.require_columns("action")
            sheet.problem(row, "action", say("it is empty; expected the name of an action"))
    rounds = sheet.by_round(is_played)
    _start(script, sheet, list(filter(is_used, rounds[min(rounds)])))
    while rounds and not any(map(is_played, rounds[max(rounds)])):
        rounds.popitem()
    for number, rows in rounds.items():
        sheet.require_round(rows[0], number)
        used = list(filter(is_used, rows))
        seats = _seats(sheet, number, used if used or script.actions else rows[:1])
        actions = list(filter(is_action, rows))
        _play(sheet, headers, rows[0], seats, actions, may_stop=number == max(rounds))
    if any(sheet.cell(row, "garnets") for rows in [*rounds.values()][1:] for row in rows):
        sheet.notices.append(say("The garnets column is read in round 1 only."))


def _start(script: Script, sheet: Sheet, rows: list[Row]) -> None:
    if script.actions and not rows:
        raise refuse("Begin round 1 with a row for each player, which has no action.")
    teams: defaultdict[int, list[PlayerId]] = defaultdict(list)
    for row in rows:
        garnets = None
        with sheet.at(row, "garnets"):
            garnets = _GARNETS.read(sheet.cell(row, "garnets"))
        player = sheet.seat(row, "player", sheet.cell(row, "player"), garnets)
        if "team" in script.reads:
            with sheet.at(row, "team"):
                teams[_TEAM.read(sheet.cell(row, "team")) or 0].append(player)
    sheet.stop_on_problems()
    rules = {name: value for name, value in asdict(sheet.rules).items() if value is not None}
    formed = tuple(tuple(teams[number]) for number in sorted(teams))
    sheet.record(sheet.header, None, StartFile(script.source, tuple(sheet.names), rules, formed))
    sheet.stop_on_problems()


def _seats(sheet: Sheet, number: int, rows: list[Row]) -> dict[Seat, Row]:
    seats: dict[Seat, Row] = {}
    for row in rows:
        name = sheet.cell(row, "player")
        with sheet.at(row, "player"):
            if seats.setdefault(player_named(sheet, name), row) is not row:
                raise refuse(
                    "{name} has two rows in round {round}", name=quoted(name), round=number
                )
    sheet.stop_on_problems()
    return seats


def _play(
    sheet: Sheet,
    headers: Mapping[Topic, str],
    first: Row,
    seats: dict[Seat, Row],
    actions: list[Row],
    may_stop: bool,
) -> None:
    """The last round may stop half way, if nothing is written beyond the step that it stops at."""
    number, cells, script = sheet.contest.round, _match(sheet).run.cells, _match(sheet).script
    is_unplayed = (
        bool(script.actions) and not actions and script.question_number(script.last_asking) == 1
    )
    unread = {
        (topic, seat): row
        for topic, header in headers.items()
        for seat, row in seats.items()
        if sheet.cell(row, header) not in EMPTY
    }
    while not sheet.contest.finished and sheet.contest.round == number:
        step, is_last = script.question_number(_match(sheet).run.at), _match(sheet).is_settling
        while actions and step and (is_last or is_due(sheet, actions[0], step)):
            play_action(script, sheet, actions.pop(0))
        for topic in _match(sheet).form.asked:
            _answer(sheet, topic, headers, seats, unread)
        sheet.stop_on_problems()
        match = _match(sheet)
        for topic in filter(match.form.overdrawn, match.form.asked):
            due = script.tally(match.form.asked[topic].how_many)
            too_many = say("one too many; the house rules give {cards}", cards=due)
            sheet.problem(seats[match.form.overdrawn(topic)[-1]], headers[topic], too_many)
        sheet.stop_on_problems()
        is_open = may_stop and is_unplayed and is_last and not match.form.asked
        if (missing := match.form.missing) or is_open:
            sheet.require_columns(*(headers[topic] for topic in missing))
            if may_stop and not actions and not any(_is_later(match, topic) for topic, _ in unread):
                stops = say("Round {round} is half played: it goes on at the desk.", round=number)
                sheet.notices.append(stops)
                break
            for topic, absent in missing.items():
                for seat in absent:
                    ask = match.form.allowed(topic, seat)
                    _lacking(sheet, number, headers[topic], ask, seat, seats.get(seat), first)
        else:
            sheet.record(first, None, Settle() if match.is_settling else GoOn())
        sheet.stop_on_problems()
    for (topic, seat), row in unread.items():
        with sheet.at(row, headers[topic]):
            # What was dealt at the start may be repeated down the sheet.
            held = (table.get(topic, {}).get(seat) for table in (cells, _match(sheet).run.cells))
            if _value(sheet, topic, sheet.cell(row, headers[topic])) not in held:
                raise refuse(
                    "{who} is not asked for this in round {round}",
                    who=Who(seat or ""),
                    round=number,
                )
    sheet.stop_on_problems()


def _is_later(match: FileMatch, topic: Topic) -> bool:
    script = match.script
    later = (step for step in script.steps[match.run.at + 1 :] if isinstance(step, Asking))
    return any(script.fields[topic[0]] in step.fields for step in later)


def _answer(
    sheet: Sheet,
    topic: Topic,
    headers: Mapping[Topic, str],
    seats: dict[Seat, Row],
    unread: dict[Any, Row],
) -> None:
    """An empty cell is 0 only in a count of things, beside another that is filled in."""
    match, header = _match(sheet), headers[topic]
    asked, once = match.form.asked[topic], match.script.columns[topic[0]].once
    beside = [it for other, it in headers.items() if other[0] == topic[0]]
    for seat, row in seats.items():
        ask = _match(sheet).form.allowed(topic, None if once else seat)
        is_zero = isinstance(ask, Number) and ask.low == 0 and asked.required and not once
        if ask is None or not (
            unread.pop((topic, seat), None)
            or (is_zero and any(sheet.cell(row, it) for it in beside))
        ):
            continue
        with sheet.at(row, header):
            text = sheet.cell(row, header)
            value = 0 if text in EMPTY else _value(sheet, topic, text, ask)
            if once and _match(sheet).form.given(topic, None) not in (None, value):
                raise refuse("this is one value for the round, but another row differs")
            try:
                sheet.play(replace(asked.blank, player=None if once else seat, given=value))
            except Refusal as refusal:
                raise Refusal(*refusal.reasons) from None


def _value(sheet: Sheet, topic: Topic, text: str, ask: object = None) -> Any:
    script = _match(sheet).script
    if script.columns[topic[0]].kind != "player":
        field = (
            ask if isinstance(ask, Number) else declaration(script, topic, _match(sheet).run.cells)
        )
        return field and field.read(text)
    return Who(player_named(sheet, text))


def _lacking(
    sheet: Sheet, number: int, header: str, ask: object, seat: Seat, row: Row | None, first: Row
) -> None:
    if row or seat is None:
        empty = say("it is empty; expected an answer, or 0 for none")
        if isinstance(ask, Pick):
            words = tuple(map(_match(sheet).script.worded, ask.options))
            empty = say("it is empty; expected one of: {options}", options=words)
        sheet.problem(row or first, header, empty)
    else:
        absent = say("round {round} has no row for {who}", round=number, who=Who(seat))
        sheet.problem(first, None, absent)


def write(match: FileMatch, names: Mapping[PlayerId, str]) -> list[list[Cell]]:
    headers, opening = topics(match.script, match.run.cells), opening_columns(match)

    def cell(values: Mapping[Seat, Any], player: PlayerId) -> Cell:
        value = values.get(player, values.get(None, "") if player == match.players[0] else "")
        return names[value.player] if isinstance(value, Who) else value

    script, of_actions = match.script, action_columns(match.script)
    rows: list[list[Cell]] = [["round", "player", *headers.values(), *opening, *of_actions]]
    runs = [step.run for step in match.steps]
    for number, answers in enumerate([run.answers for run in runs] or [{}], 1):
        for player in match.players if answers or number == 1 or not of_actions else ():
            given = [cell(answers.get(topic, {}), player) for topic in headers]
            brought = [cell(it, player) if number == 1 else "" for it in opening.values()]
            rows.append([number, names[player], *given, *brought, *[""] * len(of_actions)])
        for player, own in action_rows(script, runs[number - 1], names) if runs else ():
            between = [""] * (len(headers) + len(opening))
            rows.append([number, names[player], *between, *(own.get(it, "") for it in of_actions)])
    return rows


def opening_columns(match: FileMatch) -> dict[str, Mapping[Seat, int]]:
    """What round 1 says of each player, where the game depends on it."""
    script = match.script
    teams = {"team": match.run.cells["team",]} if "team" in script.reads else {}
    return teams | ({"garnets": match.brought} if script.follows_purses else {})

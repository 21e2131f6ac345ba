"""A game file's actions on the desk: the names, a tap for the action, and whatever it asks."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.base.fields import Number
from engine.base.words import Phrase, PlayerId, Refusal, Value, Who, everyone, say
from engine.games.contest.offers import Each, Offer, Pick
from engine.games.gamefile import acting
from engine.games.gamefile.board import Face, faces
from engine.games.gamefile.declarations import declaration
from engine.games.gamefile.entries import TakeAction
from engine.games.gamefile.form import is_few
from engine.games.gamefile.match import FileMatch
from engine.games.gamefile.script import Action, joined
from engine.log.typed import read_entry

from ...desk.actions.view import AskOn, Choose, Close, Open
from ...desk.context import Desk
from ...desk.state import CHOSEN, GameDrawer, StaleView
from ...live.messages import Json
from ...live.templating import View
from ...widgets.control import Button, Control, choice_key, partial_entry
from ...widgets.parts import PeekButton
from ..pads import NumberField, Option, Pad
from .pictures import ARTWORK

#: The drawer of the names and the actions, in a round that has questions too.
ACTIONS = GameDrawer("actions")
_QUESTIONS = "action"
_KEYS = "asdgxc"
_LISTED = 60


class Name(Struct, frozen=True):
    player: PlayerId
    control: Control
    #: 1 or 2, once they are chosen for a meeting.
    turn: int | None
    notes: list[Face]


class Lately(View, frozen=True):
    """The round's actions, latest first, each with the time at which it was entered."""

    heading: Phrase
    deeds: list[tuple[Value, float | None]]


class Meetings(View, frozen=True):
    names: list[Name]
    actions: list[Button]
    lately: Lately
    #: In a drawer, it has a heading and Peek of its own.
    peek: PeekButton | None


class ActionQuestion(View, frozen=True):
    title: Phrase
    pad: Pad
    back: Control | None
    peek: PeekButton
    lately: Lately


def meetings(desk: Desk, match: FileMatch, in_a_drawer: bool = False) -> Meetings:
    script, chosen, is_peeking = match.script, desk.panel.chosen, desk.panel.peek
    most = 2 if any(action.is_meeting for action in script.actions.values()) else 1
    shown = {
        topic: values
        for topic, values in match.run.cells.items()
        for it in [script.columns[topic[0]]]
        if not it.is_fixed and it != script.ending.score
        if it.seen_by == "room" or (is_peeking and (it.kept or it.kind == "truth"))
    }

    def name(at: int, player: PlayerId) -> Name:
        control = Control(act=Choose(player, most), key=choice_key(at), pressed=player in chosen)
        turn = chosen.index(player) + 1 if player in chosen and most > 1 else None
        return Name(player, control, turn, faces(script, shown, player))

    def button(key: str, action: Action) -> Button:
        entry = partial_entry(TakeAction, player=CHOSEN, action=action.name)
        control = Control(entry, Close() if in_a_drawer else None, in_place=not in_a_drawer)
        if action.fields:
            control = Control(act=AskOn(GameDrawer(_QUESTIONS, entry=entry)))
        fits = len(chosen) == 1 + action.is_meeting
        return Button(script.label(action.name), replace(control, key=key, offered=fits))

    return Meetings(
        [name(at, player) for at, player in enumerate(desk.show.in_seats(match.present))],
        list(map(button, _KEYS, script.actions.values())),
        _lately(desk, match, chosen),
        desk.peek() if in_a_drawer else None,
    )


def _lately(desk: Desk, match: FileMatch, players: Sequence[PlayerId]) -> Lately:
    """Those of these players, if any are given. What the room does not know waits for Peek."""
    script, deeds = match.script, list[tuple[Value, float | None]]()
    taken = (it for it in reversed(desk.session.applied) if isinstance(it.entry, TakeAction))
    for deed, applied in zip(reversed(match.run.deeds), taken, strict=False):
        entry = deed.entry
        if players and entry.by_player.keys().isdisjoint(players):
            continue
        if desk.panel.peek:
            text: Value = acting.in_full(script, deed)
        elif script.actions[entry.action].is_open:
            text = joined([it.text for it in deed.told_openly], " ")
        else:
            continue
        time = desk.session.time_of(applied.id)
        deeds.append((text, time.timestamp() if time else None))
        if len(deeds) == _LISTED:
            break
    heading = say("This round, with {who}", who=everyone(players)) if players else say("This round")
    return Lately(heading, deeds)


def action_drawer(desk: Desk, match: FileMatch, drawer: GameDrawer) -> Meetings | ActionQuestion:
    if not match.takes_actions:
        raise StaleView
    if drawer.key != _QUESTIONS:
        return meetings(desk, match, in_a_drawer=True)
    try:
        entry = read_entry(drawer.entry, desk.show)
    except Refusal as moved_on:
        raise StaleView from moved_on
    assert isinstance(entry, TakeAction)
    blank = replace(entry, answers={}, other_answers={})
    if (offer := next((it for it in match.action_offers if it.entry == blank), None)) is None:
        raise StaleView
    again = replace(drawer, entry=drawer.entry | {"answers": {}, "other_answers": {}})
    return ActionQuestion(
        acting.named(match.script, entry),
        _pad(desk, match, drawer, offer),
        Control(act=Open(again), key="Backspace") if entry != blank else None,
        desk.peek(),
        _lately(desk, match, tuple(entry.by_player)),
    )


class _Question(NamedTuple):
    #: The entry's field that takes the answer, and the answer's name in it.
    part: str
    name: str
    ask: Number | Pick
    title: Phrase


def _unanswered(match: FileMatch, typed: Json, offer: Offer) -> Iterator[_Question]:
    for (part, each), whose in zip(offer.asks.items(), ("player", "other"), strict=False):
        assert isinstance(each, Each)
        for name, ask in each.asks.items():
            if name not in typed.get(part, {}):
                title = say(
                    "{who}: {answer}", who=Who(typed[whose]), answer=match.script.label(name)
                )
                yield _Question(part, name, ask, title)


def _pad(desk: Desk, match: FileMatch, drawer: GameDrawer, offer: Offer) -> Pad:
    """One question at a time. The answer to the last records the action."""
    left = list(_unanswered(match, drawer.entry, offer))
    id = desk.element_id(f"action-{len(match.run.deeds)}-{len(left)}")

    def send(typed: Json) -> Control:
        return (
            Control(act=AskOn(replace(drawer, entry=typed)))
            if left[1:]
            else Control(typed, Close())
        )

    title = left[0].title if left else match.script.label(offer.entry.topic[0])
    pad = Pad(id, title, send(drawer.entry), [], {}, [], sealed=not desk.panel.peek, at_desk=True)
    if not left:
        return pad
    part, name, ask, _ = left[0]
    declared = (
        it for it in match.script.actions[offer.entry.topic[0]].fields if it.column.name == name
    )
    if isinstance(ask, Number) and (next(declared).has_own_bounds or not is_few(ask)):
        typed = NumberField(f"{part}.{name}", ask, None)
        return replace(pad, numbers=[typed], fills="act.drawer.entry" if left[1:] else "entry")
    if isinstance(ask, Number):
        ask = Pick((*range(ask.low, ask.high + 1, ask.step), *[None] * ask.optional))
    values, allowed, field = list(ask.options), ask.allowed, declaration(match.script, (name,))
    if all(isinstance(it, Who) for it in values):
        values.sort(key=lambda who: desk.show.seat(who.player))

    def choose(value: Any, key: str | None) -> Control:
        answers = drawer.entry.get(part, {}) | {name: msgspec.to_builtins(value)}
        is_offered = value in allowed or not desk.panel.peek
        return replace(
            send(drawer.entry | {part: answers}), key=key, repeats="keys", offered=is_offered
        )

    are_digits = all(it in range(10) for it in values)
    options = [
        Option(
            value,
            field.word(value) if field else value,
            value if value in ARTWORK.shapes else None,
            choose(value, str(value) if are_digits else choice_key(at)),
        )
        for at, value in enumerate(values)
    ]
    extras = [Button(say("Skip"), choose(None, "k"))] if None in allowed else []
    return replace(pad, options=options, extras=extras, sealed=True)

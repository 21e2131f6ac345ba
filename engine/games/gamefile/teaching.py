"""The briefing and the kit of a game file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from string import ascii_uppercase

from msgspec.structs import asdict

from ...base import limits
from ...base.fields import fields_of
from ...base.words import Phrase, Value, Who, say, signed
from ..contest.teaching import SPARE_GARNETS, Blank, Cutout, Figure, Kit, Slide, Slips, in_slides
from .form import counted
from .formulas import Failure, Place
from .match import FileMatch
from .running import Run, spoken
from .script import Asking, Field, Script
from .sheet import opening_columns, topics
from .sheet_actions import action_columns
from .trial import played_by_lot

_STAND_INS, _TRIES, _EXAMPLE_LINES = 4, 6, 5
_USUAL_ROUNDS = 8
#: The blank rows that a scoresheet has for each player's actions, over the whole match.
_ACTION_ROWS = 9


def slides(match: FileMatch) -> list[Slide]:
    """The file's own rules, and then any house rule that they do not mention."""
    script, place = match.script, Place(match.run.cells, match.players)
    try:
        lines = [spoken(script, sentence, place) for sentence in script.teaching]
    except Failure as failure:
        lines = [failure.reason]
    told = {name for sentence in script.teaching for name in sentence.reads}
    lines += (
        say("{label}: {value}.", label=rule.label, value=getattr(match.rules, name))
        for name, rule in fields_of(script.rules).items()
        if name not in told
    )
    lines += (team.describe() for team in match.team_standings())
    return in_slides(lines or [script.summary])


def example(match: FileMatch) -> Slide:
    """It has few players, but the match's own house rules, which the room has just been told."""
    return _example(match.script, tuple(asdict(match.rules).items()))


@lru_cache(maxsize=16)
def _example(script: Script, rules: tuple[tuple[str, int], ...]) -> Slide:
    """Of a few rounds by lot, the one whose scores differ most. Every phone's redrawing asks."""
    players = list(ascii_uppercase[: script.nearest_table(_STAND_INS)])
    trials = [played_by_lot(script, players, 1, seed, dict(rules)) for seed in range(_TRIES)]
    if not (steps := [it.steps[0] for it in trials if it.steps]):
        return Slide.example(filter(None, [trials[0].failure]), ())
    step = max(steps, key=lambda it: len(set(it.changes.values())))
    if script.actions:
        return Slide.example(step.notes(only=script.score)[:_EXAMPLE_LINES], ())
    moves = [
        say(
            "{who}: {played} → {change}",
            who=Who(it.player),
            played=it.played,
            change=signed(it.change),
        )
        for it in step.moves()
    ]
    return Slide.example([*moves, *step.explain()], ())


def kit(match: FileMatch) -> Kit:
    script, players, rules = match.script, match.present, asdict(match.rules)
    rounds = min(rules.get("rounds", _USUAL_ROUNDS), limits.GAME_ROUNDS)
    trial = played_by_lot(script, players, limits.GAME_ROUNDS, rules=rules)
    opened = played_by_lot(script, players, 0, rules=rules).run
    slips: list[Slips] = []
    cutouts = list(_starting_cards(script, opened))
    for at, step in enumerate(script.steps):
        fields = step.fields if isinstance(step, Asking) else ()
        if asked := [it for it in fields if it.by == "player" and not it.is_open]:
            names: Phrase = say(
                "{line}",
                line=tuple(script.title(it.column.topic(it.column.things)) for it in asked),
            )
            times = rounds if at >= script.round_at and not asked[0].optional else 1
            slips.append(Slips(names, players, times))
        cutouts += _dealt_cards(script, [it for it in fields if it.by == "lot"], opened)
    paid = sum(max(0, payment.amount) for payment in trial.payments)
    return Kit(
        _blank(match, rounds if "rounds" in rules or not trial.finished else len(trial.steps)),
        cutouts,
        slips,
        bring=[say("Paper thick enough that no card shows through")] if cutouts else (),
        garnets=max(SPARE_GARNETS, 2 * paid),
    )


def _blank(match: FileMatch, rounds: int) -> Blank:
    script, of_actions = match.script, action_columns(match.script)
    headers, opening = topics(script, match.run.cells), opening_columns(match)
    columns: list[Value] = [say("round"), say("player")]
    columns += ({"team": say("team"), "garnets": say("garnets")}[name] for name in opening)
    columns += (script.label(it) if it == t[-1] else script.title(t) for t, it in headers.items())
    asks_each_round = any(
        isinstance(it, Asking) and it.fields for it in script.steps[script.round_at :]
    )
    rows: list[list[Value]] = []
    for round in range(1, rounds + 1):
        rows += (
            [round, Who(player), *(it.get(player, "") for it in opening.values() if round == 1)]
            for player in (match.present if round == 1 or asks_each_round or not of_actions else ())
        )
        rows += (
            [round] for _ in range(_ACTION_ROWS * len(match.present) // rounds * bool(of_actions))
        )
    note = say(
        "A row for each action, in their order: {actions}.",
        actions=tuple(map(script.label, script.actions)),
    )
    return Blank([*columns, *of_actions.values()], rows, note if of_actions else None)


def _card(script: Script, word: str, count: int) -> Cutout:
    return Cutout(Figure(word, script.label(word)), count, is_card=True)


def _starting_cards(script: Script, run: Run) -> Iterator[Cutout]:
    for topic, values in run.cells.items():
        if (column := script.columns[topic[0]]).is_printed and column.kind == "number":
            yield _card(script, topic[-1], sum(max(0, it) for it in values.values()))


def _dealt_cards(script: Script, dealt: list[Field], run: Run) -> Iterator[Cutout]:
    """As many as are dealt: those that the file counts, and the other words spread evenly."""
    counts: Counter[str] = Counter()
    for field in dealt:
        words, how_many = script.choices_in(field.column.name, run.cells), dict[str, int]()
        with suppress(Failure):
            how_many = counted(field, Place(run.cells, run.rows), words, len(run.rows))
        counts.update(how_many)
        others = [it for it in words if it not in how_many]
        for _ in range(len(run.rows) - sum(how_many.values())) if others else ():
            counts[min(others, key=counts.__getitem__)] += 1
    return (_card(script, word, count) for word, count in counts.items())

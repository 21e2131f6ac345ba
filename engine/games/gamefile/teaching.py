"""The briefing and the kit of a game file."""

from functools import lru_cache
from string import ascii_uppercase

from msgspec.structs import asdict

from ...base import limits
from ...base.fields import fields_of
from ...base.words import Phrase, Value, Who, say, signed
from ..contest.teaching import Blank, Cutout, Figure, Kit, Slide, Slips, in_slides
from .formulas import Failure, Place
from .match import FileMatch
from .running import spoken
from .script import Asking, Script
from .sheet import opening_columns, topics
from .trial import played_by_lot

_STAND_INS, _TRIES = 4, 6
_USUAL_ROUNDS = 8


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
    """A default that follows the number of players follows that of the example."""
    defaults, rules = match.script.defaults, asdict(match.rules).items()
    return _example(match.script, tuple(it for it in rules if not defaults[it[0]].reads))


@lru_cache(maxsize=16)
def _example(script: Script, rules: tuple[tuple[str, int], ...]) -> Slide:
    """The first of a few rounds by lot in which the scores part. Every phone's redrawing asks."""
    players = ascii_uppercase[: script.nearest_table(_STAND_INS)]
    for seed in range(_TRIES):
        trial = played_by_lot(script, list(players), 1, seed, dict(rules))
        if not trial.steps:
            return Slide.example(filter(None, [trial.failure]), ())
        if len(set(trial.steps[0].changes.values())) > 1:
            break
    step = trial.steps[0]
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
    script, players = match.script, match.present
    rounds = getattr(match.rules, "rounds", _USUAL_ROUNDS)
    headers, opening = topics(script, match.run.cells), opening_columns(match)
    columns: list[Value] = [say("round"), say("player")]
    columns += ({"team": say("team"), "garnets": say("garnets")}[name] for name in opening)
    columns += (script.label(it) if it == t[-1] else script.title(t) for t, it in headers.items())
    rows: list[list[Value]] = [
        [round, Who(player), *(it.get(player, "") for it in opening.values() if round == 1)]
        for round in range(1, min(rounds, limits.GAME_ROUNDS) + 1)
        for player in players
    ]
    slips: list[Slips] = []
    cutouts: list[Cutout] = []
    for at, step in enumerate(script.steps):
        fields = step.fields if isinstance(step, Asking) else ()
        if asked := [it for it in fields if it.by == "player" and not it.is_open]:
            names: Phrase = say(
                "{line}",
                line=tuple(script.title(it.column.topic(it.column.things)) for it in asked),
            )
            times = rounds if at >= script.round_at and not asked[0].optional else 1
            slips.append(Slips(names, players, times))
        if dealt := [it for it in fields if it.by == "lot"]:
            words = script.choices_in(dealt[0].column.name, match.run.cells)
            # As many cards as are dealt, spread evenly over the words.
            cards = range(len(dealt) * len(players))
            cutouts += (
                Cutout(
                    Figure(word, script.label(word)), len(cards[first :: len(words)]), is_card=True
                )
                for first, word in enumerate(words)
            )
    return Kit(Blank(columns, rows), cutouts, slips)

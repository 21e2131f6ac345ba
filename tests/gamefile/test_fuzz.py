"""Files and formulas made by lot are refused with a sentence, or play to their end."""

import re
from contextlib import suppress
from random import Random

import pytest

from engine.base import limits
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.games.gamefile import SHELF, checked_game, formulas, game_from, teaching
from engine.games.gamefile.entries import ByHand
from engine.games.gamefile.reading import read_script
from engine.games.gamefile.trial import played_by_lot
from tests.gamefile.playing import STARTER, game

_TOKEN = re.compile(r"\w+|\s+|.")
_ODD = ['"', "'", "[", "]", "{", "}", "\n", "=", ".", ",", "-1", "0", "999999999", "true", "[]"]
_ODD += ["{}", '""', "1.5", "1979-05-27", "\x00", "\\", "[[round]]", "my", "players", "garnets"]
_LEAVES = {
    "number": ["bid", "my.bid", "points", "vote.bid", "0", "7", "999999", "seat", "stock['a']"],
    "word": ["'a'", "'b'", "pick", "my.pick", "vote.pick"],
    "player": ["player", "vote", "leader", "vote.vote", "my.player"],
}
_FORMS = {
    "number": [
        *(f"(<number> {sign} <number>)" for sign in ("+", "-", "*", "/", "%", "<", "and", "==")),
        *(f"{name}(<number>)" for name in ("sum", "min", "max", "count", "abs", "-", "not ")),
        *("max(<number>, where = <number>)", "nearest(<number>, <number>)", "stock[<word>]"),
        *("(<word> in [<word>, 'b'])", "(<player> in who(<number>))", "(<player>).points"),
        *("(<number> if <player> else <number>)", "blank(vote)", "(<word> != <word>)"),
    ],
    "word": ["(<word> if <number> else <word>)"],
    "player": ["(<player> if <number> else <player>)"],
}
_TABLE = """ask.bid = { from = -9, to = 999999 }
ask.pick = { one_of = "kinds" }
ask.vote = { one_of = "players", optional = true }
"""


def formula(lot, kind="number", depth=4):
    """Now and then a part is of the wrong kind."""
    kind = lot.choice(list(_LEAVES)) if lot.random() < 0.03 else kind
    if not depth or lot.random() < 0.2:
        return lot.choice(_LEAVES[kind])
    return re.sub(r"<(\w+)>", lambda it: formula(lot, it[1], depth - 1), lot.choice(_FORMS[kind]))


def with_formulas(lot):
    steps = (
        f'{_TABLE}set.points = "{formula(lot)}"\nreveal = ["pick", "vote", "stock"]\n'
        f'[[round]]\nwhen = "{formula(lot, depth=2)}"\ncharge = "{formula(lot, depth=2)}"\n'
        f'tell = "{{{formula(lot, lot.choice(list(_LEAVES)), 2)}}}"\n'
        "[[round]]\n"
        f'ask.more = {{ from = "{formula(lot, depth=1)}", to = "{formula(lot, depth=2)}" }}'
    )
    columns = 'stock = { start = "seat", for_each = "kinds" }'
    end = f'candidates = "{formula(lot, depth=2)}"\nprize = "{formula(lot, depth=2)}"'
    return game(steps, columns, '[things]\nkinds = ["a", "b"]', end)


def mutated(lot):
    """A sound file, with a word swapped, or a line lost, doubled or moved."""
    source = lot.choice([STARTER, *(game.source for game in SHELF)])
    source = re.sub(r'(?s)rules\.\w+ = """.*?"""|\[words\].*|\w+\.ko = [^\n]*', "", source)
    for _ in range(lot.randint(1, 2)):
        by_line = lot.random() < 0.4
        parts = source.splitlines(keepends=True) if by_line else _TOKEN.findall(source)
        at = lot.choice([at for at, it in enumerate(parts) if it.strip()])
        alike = [it for it in parts if it[0].isalnum() == parts[at][0].isalnum()]
        parts[at] = lot.choice(["", lot.choice(alike), lot.choice(alike), lot.choice(_ODD)])
        source = "".join(parts)
    return source


def exercise(source, seed):
    """Whether the file was sound."""
    voice = Voice("ko")
    try:
        played = game_from(source)
    except Refusal as refusal:
        assert all(re.match(r"\d+번째 줄: ", fault) for fault in voice.refusal(refusal)[:30]), (
            source
        )
        return False
    with suppress(Refusal):
        checked_game(source)
    players = list("ABCDEFGHIJKLM"[: Random(seed).choice(played.seats)])
    match = played_by_lot(read_script(source), players, rounds=2, seed=seed)
    if match.failure:
        match = match.play(ByHand(), lambda player: 1)
    assert match.finished or len(match.steps) >= 1
    for step in match.steps:
        assert "{v" not in "".join(map(voice, (*step.explain(), *step.secrets())))
        assert all(abs(it) <= 2 * limits.FORMULA_NUMBER for it in step.changes.values())
    for it in (match, match.withdraw("A")) if not match.finished else (match,):
        assert (
            it.public().without_scores() and it.own("B") and (it.finished or it.finish().finished)
        )
    assert (
        teaching.slides(match)
        and teaching.kit(match)
        and played.sheet.write(match, {p: p for p in players})
    )
    return True


@pytest.mark.parametrize("make", [mutated, with_formulas])
@pytest.mark.parametrize("batch", range(2))
def test_a_file_is_refused_line_by_line_or_plays(make, batch):
    seeds = range(150 * batch, 150 * (batch + 1))
    sound = sum(exercise(make(Random(seed)), seed) for seed in seeds)
    assert 10 < sound < len(seeds)


def test_no_formula_does_more_work_than_it_is_charged(monkeypatch):
    done, made = [0], formulas._made

    def counting(kind, work, *parts):
        def counted(place):
            done[0] += 1
            return work(place)

        return made(kind, counted, *parts)

    monkeypatch.setattr(formulas, "_made", counting)
    tried = 0
    for seed in range(1000, 1060):
        with suppress(Refusal):
            script, done[0] = read_script(with_formulas(Random(seed))), 0
            played_by_lot(script, list("ABCDEFGHIJKLM"), rounds=1)
            cost = script.ending.cost + sum(step.cost for step in script.steps)
            assert 0 < done[0] <= cost <= limits.ROUND_WORK
            tried += 1
    assert tried > 10

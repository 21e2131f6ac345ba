"""Short ways to play a game file. Each player's id is their name."""

from pathlib import Path

import pytest

from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.games import GAMES
from engine.games.contest.rounds import Settle
from engine.games.gamefile import checked_game
from engine.games.gamefile.entries import GoOn, StartFile, TakeAction
from pages.editor import page
from tests.table import cast, play

STARTER = (Path(page.__file__).parent / "starter.toml").read_text("utf-8")
_LEAST = """name = "A test"
players = [2, 13]
{top}
[columns]
points = {{ start = 0, seen_by = "room" }}
{columns}
[[round]]
{round}
[end]
when = "{when}"
rank_by = "points"
{end}
"""


def game(round, columns="", top="", end="", when="round == 2"):
    """The text of a small game. Its first step begins on line 8, if nothing is added above."""
    return _LEAST.format(round=round, columns=columns, top=top, end=end, when=when)


def begun(key, names="ABCDE", garnets=1, teams=(), **rules):
    """`key` may be a file's text."""
    source = GAMES[key].source if key in GAMES else key
    return play(cast(names, garnets), StartFile(source, tuple(names), rules, teams))


def match_of(session):
    return session.show.episodes[-1].match


def cell(session, topic, player, value):
    blank = match_of(session).form.asked[tuple(topic.split())].blank
    return type(blank)(player, blank.column, blank.thing, value)


def fill(session, topic, *values, **by_player):
    """In seat order, or by name."""
    given = dict(zip(match_of(session).present, values, strict=False)) | by_player
    return play(session, *(cell(session, topic, player, it) for player, it in given.items()))


def close(session):
    return play(session, Settle() if match_of(session).is_settling else GoOn())


def changes(session):
    return list(match_of(session).steps[-1].changes.values())


def told(session, language="en"):
    voice = Voice(language, session.show.names)
    return " ".join(map(voice, match_of(session).steps[-1].explain()))


def faults(source):
    with pytest.raises(Refusal) as refused:
        checked_game(source)
    return Voice().refusal(refused.value)


def stalls(session, *hands):
    """Fruit Stand's draw, such as "apple grape", and on to the pricing."""
    fill(session, "first", *(hand.split()[0] for hand in hands))
    fill(session, "second", *(hand.split()[1] for hand in hands))
    return close(close(session))


def priced(session, usual=5000, **own):
    """`A={"apple": 1000}`. All other prices are the usual one."""
    for topic, asked in match_of(session).form.asked.items():
        for player in asked.limits if topic[0] == "price" else ():
            fill(session, " ".join(topic), **{player: own.get(player, {}).get(topic[1], usual)})
    return session


def act(session, action, *players, **answers):
    """`card="one"`; or for both players of a meeting, `card=("one", "two")`."""
    both = {name: it if isinstance(it, tuple) else (it, None) for name, it in answers.items()}
    own, others = ({n: it[at] for n, it in both.items() if it[at] is not None} for at in (0, 1))
    return play(session, TakeAction(players[0], action, (*players, None)[1], own, others))


def zombies(dealt="A", names="ABCDEF", garnets=1, **rules):
    """A Zombie Game, after its deal."""
    session = begun("zombie-game", names, garnets, first_zombies=len(dealt), **rules)
    return close(fill(session, "role", *("zombie" if it in dealt else "human" for it in names)))


def touch(session, pairs):
    for pair in pairs.split():
        act(session, "touch", *pair)
    return session

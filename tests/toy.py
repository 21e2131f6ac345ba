"""Odd One Out, an invented game of secret choices. It has no file under `pages/`.

Everybody picks a colour, and the smaller side scores 1. Each point pays a garnet. Once in a match,
a player may double a round's point by saying so.
"""

from contextlib import contextmanager
from typing import Annotated, Literal

from msgspec.structs import replace

from engine.base.entry import Player
from engine.base.fields import Choice, Group, Number, Players
from engine.base.words import PlayerId, Value, Who, everyone, refuse, say
from engine.games import GAMES
from engine.games.contest.entries import Answer, Play, Rules, Start
from engine.games.contest.offers import Offer, Pick
from engine.games.contest.rounds import SealedRounds
from engine.games.contest.steps import Move, Payment, Step
from engine.games.contest.teaching import Blank, Kit, Slide, Slips, Teaching, numbered
from engine.games.game import Game

NAME = say("Odd One Out")
COLOURS = {"red": say("Red"), "blue": say("Blue")}


class ToyRules(Rules, frozen=True):
    rounds: Annotated[int, Number(say("rounds"), 1, 20)] = 3


class StartToy(Start, frozen=True, tag="toy.start"):
    title = say("Odd One Out begins")

    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    rules: Annotated[ToyRules, Group(say("house rules"), ToyRules)] = ToyRules()

    @property
    def seated(self):
        return self.players


class Choose(Answer, frozen=True, tag="toy.choose"):
    title = say("Colour chosen")
    noun, nouns = say("colour"), say("colours")

    player: Player
    choice: Annotated[Literal["red", "blue"], Choice(say("colour"), COLOURS)]


class Double(Play, frozen=True, tag="toy.double"):
    title = say("Double")

    player: Player


class ToyRound(Step, frozen=True, kw_only=True):
    colours: dict[PlayerId, str]

    def moves(self):
        return [
            Move(player, COLOURS[colour], self.changes[player], say("Smaller side"))
            for player, colour in self.colours.items()
        ]

    def explain(self):
        scorers = everyone(player for player, points in self.changes.items() if points)
        return [say("The smaller side: {who}.", who=scorers)]


def settle(round, colours, doubling=()):
    sides = list(colours.values())
    changes = {
        player: (2 * sides.count(colour) < len(sides)) * (1 + (player in doubling))
        for player, colour in colours.items()
    }
    return ToyRound(round=round, changes=changes, colours=colours)


class ToyMatch(SealedRounds, frozen=True, kw_only=True):
    title: Value = NAME
    #: Who has doubled, and in which round.
    doubles: tuple[tuple[PlayerId, int], ...] = ()

    @classmethod
    def begin(cls, start):
        return cls(players=start.players, scores=dict.fromkeys(start.players, 0), rules=start.rules)

    @property
    def progress(self):
        return say("round {round} of {rounds}", round=self.round, rounds=self.rules.rounds)

    def questions(self):
        yield self.ask(Choose("", "red"), self.present, {"choice": Pick(tuple(COLOURS))})

    def actions(self, purse):
        return (Offer(Double(p)) for p in self.present if p not in dict(self.doubles))

    def take(self, entry, purse):
        if not isinstance(entry, Double):
            return super().take(entry, purse)
        self.require_present(entry.player)
        if entry.player in dict(self.doubles):
            raise refuse("{who} has doubled already.", who=Who(entry.player))
        return replace(self, doubles=(*self.doubles, (entry.player, self.round)))

    def preview(self):
        doubling = [player for player, round in self.doubles if round == self.round]
        return settle(self.round, self.said(Choose), doubling)

    def settled(self):
        after = super().settled()
        return after.finish() if self.round == self.rules.rounds else after

    def finish(self):
        won = {p: sum(step.changes.get(p, 0) for step in self.steps) for p in self.present}
        return super().finish().paying(*(Payment(p, it, say("Points")) for p, it in won.items()))


def slides(match):
    rule = say("Pick a colour in secret, {rounds} times.", rounds=match.rules.rounds)
    return [Slide(NAME, [rule, say("The smaller side scores 1, and each point pays a garnet.")])]


def kit(match):
    sheet = Blank([say("round"), *map(Who, match.present)], numbered(match.rules.rounds))
    return Kit(sheet, slips=[Slips(say("colour"), match.present, match.rules.rounds)])


def example(match):
    return Slide.example(settle(1, {"A": "red", "B": "blue", "C": "blue"}).explain(), ())


GAME = Game(
    key="odd-one-out",
    name=NAME,
    summary=say("Everybody picks a colour in secret, and the smaller side scores."),
    contest=ToyMatch,
    start=StartToy,
    plays=(Choose, Double),
    seats=range(3, 14),
    teaching=Teaching(slides, kit, example),
    rules=ToyRules,
)


@contextmanager
def registered():
    GAMES[GAME.key] = GAME
    try:
        yield GAME
    finally:
        del GAMES[GAME.key]

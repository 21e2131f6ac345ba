"""The three signs, and the words of a bet."""

from typing import Literal

from ...base.words import Phrase, say, say_n

Sign = Literal["rock", "paper", "scissors"]
SIGNS: dict[Sign, Phrase] = {
    "rock": say("rock"),
    "paper": say("paper"),
    "scissors": say("scissors"),
}
BEATS: dict[Sign, Sign] = {"rock": "scissors", "paper": "rock", "scissors": "paper"}

Part = Literal["play", "bet"]
PARTS: dict[Part, Phrase] = {"play": say("plays"), "bet": say("bets")}
#: What the bettor expects of the player.
Guess = Literal["win", "lose"]
GUESSES: dict[Guess, Phrase] = {"win": say("on a win"), "lose": say("on a loss")}


def clash(sign: Sign, against: Sign) -> int:
    """1 for a win, 0 for a draw, -1 for a loss."""
    return (BEATS[sign] == against) - (BEATS[against] == sign)


def chips(count: int) -> Phrase:
    return say_n("{n} chip", "{n} chips", count)

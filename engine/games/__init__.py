"""The games that the desk referees."""

from ..words import refuse
from . import kjg, miner, other
from .base import Game, Match, Start

GAMES: dict[str, Game] = {game.key: game for game in (miner.GAME, kjg.GAME, other.GAME)}


def begin(start: Start) -> Match:
    game = GAMES[start.game]
    if len(start.seated) not in game.seats:
        raise refuse(
            "{game} takes {low} to {high} players, not {count}.",
            game=game.name,
            low=game.seats[0],
            high=game.seats[-1],
            count=len(start.seated),
        )
    return game.begin(start)

"""The games that the desk referees."""

from . import kjg, miner, other
from .base import Game, Match, Start

GAMES: dict[str, Game] = {game.key: game for game in (miner.GAME, kjg.GAME, other.GAME)}


def begin(start: Start) -> Match:
    game = GAMES[start.game]
    if len(start.seated) not in game.seats:
        raise game.wrong_count(len(start.seated))
    return game.begin(start)

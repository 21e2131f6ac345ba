"""The games that the desk referees, each in a folder of its own."""

from ..contest.entries import Role, Start
from ..contest.protocol import Contest
from ..words import refuse
from . import kjg, miner, other
from .game import Game

#: By key, in the order that the desk offers them.
GAMES: dict[str, Game] = {game.key: game for game in (miner.GAME, kjg.GAME, other.GAME)}


def game_of(part: Contest | Start) -> Game:
    return next(game for game in GAMES.values() if type(part) in (game.contest, game.start))


def games_for(role: Role) -> list[Game]:
    return [game for game in GAMES.values() if role in game.roles]


def suggest_game(players: int) -> Game:
    """The first main match that can seat this many, if any can."""
    return min(games_for("main"), key=lambda game: players not in game.seats)


def begin(start: Start) -> Contest:
    game = game_of(start)
    if start.role not in game.roles:
        raise refuse("{game} cannot be played at this point of the show.", game=game.name)
    if len(start.seated) not in game.seats:
        raise game.wrong_count(len(start.seated))
    return game.contest.begin(start)

"""The games that the desk referees, each in a module or a folder of its own."""

from collections.abc import Container

from ..base.words import Value, refuse
from . import (
    betting_rps,
    black_and_white,
    black_and_white_2,
    gamefile,
    kjg,
    miner,
    other,
    other_duel,
)
from .contest.entries import Role, Start
from .contest.protocol import Contest
from .contest.steps import Account
from .game import Game
from .gamefile.entries import StartFile
from .gamefile.match import FileMatch

#: By key, in the order that the desk offers them.
GAMES: dict[str, Game] = {
    game.key: game
    for game in (
        miner.GAME,
        kjg.GAME,
        other.GAME,
        *gamefile.SHELF,
        black_and_white.GAME,
        black_and_white_2.GAME,
        betting_rps.GAME,
        other_duel.GAME,
    )
}


def game_of(part: Contest | Start) -> Game:
    if isinstance(part, FileMatch | StartFile):
        return gamefile.game_from(part.source if isinstance(part, Start) else part.script.source)
    return next(game for game in GAMES.values() if type(part) in (game.contest, game.start))


def games_for(role: Role) -> list[Game]:
    return [game for game in GAMES.values() if role in game.roles]


def suggest_game(players: int) -> Game:
    """The first main match that can seat this many, if any can."""
    return min(games_for("main"), key=lambda game: players not in game.seats)


def duels_to_draw(played: Container[Value]) -> list[Game]:
    """The duels that the desk referees, without those already played unless all have been."""
    duels = [game for game in GAMES.values() if game.is_duel and not game.hosts_own]
    return [game for game in duels if game.name not in played] or duels


def begin(start: Start) -> Contest:
    game = game_of(start)
    if start.role not in game.roles:
        raise refuse("{game} cannot be played at this point of the show.", game=game.name)
    if len(start.seated) not in game.seats:
        raise game.wrong_count(len(start.seated))
    return game.contest.begin(start)


def accounts_of(contest: Contest, private: bool) -> list[Account]:
    return game_of(contest).accounts(contest, private)

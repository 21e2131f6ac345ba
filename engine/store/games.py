"""The host's own game files."""

from contextlib import suppress

from ..base.words import Refusal, refuse
from ..games import GAMES
from ..games.game import Game
from ..games.gamefile import checked_game, game_from
from .database import Database


class SavedGames:
    def __init__(self, db: Database) -> None:
        self.db = db

    def sources(self, binned: bool = False) -> dict[str, str]:
        """By key."""
        return {
            key: source for key, source, _ in sorted(self.db.select("games", "binned = ?", binned))
        }

    def games(self, binned: bool = False) -> list[Game]:
        """One that a later version of the desk has saved is left out."""
        games = []
        for source in self.sources(binned).values():
            with suppress(Refusal):
                games.append(game_from(source))
        return games

    def playable_sources(self) -> tuple[str, ...]:
        return tuple(game.source for game in self.games())

    def save(self, source: str, replacing: str | None = None) -> Game:
        """Only the game with the key `replacing` is written over. Renamed, it goes to the bin."""
        game = checked_game(source)
        with self.db.writing():
            is_saved = self.sources().get(game.key, source) != source
            if game.key in GAMES or (is_saved and game.key != replacing):
                raise refuse(
                    "There is a game called {name} already. Give this one another name.",
                    name=game.name,
                )
            if replacing not in (None, game.key):
                self.bin(str(replacing))
            self.db.put("games", game.key, source, 0)
        return game

    def bin(self, key: str, binned: bool = True) -> None:
        """The row stays, so that the game can be put back, and no backup does so unasked."""
        for _, source, _ in self.db.select("games", "key = ?", key):
            self.db.put("games", key, source, int(binned))

    def source(self, key: str) -> str:
        """The text of a game on the shelf or a saved one. Empty if there is none."""
        return GAMES[key].source if key in GAMES else self.sources().get(key, "")

    def drafts(self) -> dict[str, str]:
        """By the editor's name for each, the text that has not been saved, faults and all."""
        found = self.db.select("settings", "name LIKE 'draft %' AND value != ''")
        return {name.removeprefix("draft "): text for name, text in found}

    def keep_draft(self, name: str, text: str | None) -> None:
        if (text or None) != self.drafts().get(name):
            self.db.set(f"draft {name}", text)

"""The public Python interface. What is named here is kept for good."""

import logging
import os
from collections.abc import Mapping
from contextlib import closing
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from .analysis.results import results
from .base.fields import check_fields, fold
from .base.voice import Voice
from .files import exports
from .files.reading import read_game, read_path
from .files.sheet_reader import ANY_PRICE
from .games import GAMES
from .games.game import Game
from .games.gamefile.source import unknown
from .games.house_rules import Overrides
from .games.miner import odds as bag_odds
from .games.miner.bag import read_pile
from .games.miner.odds import Odds
from .games.miner.rules import MinerRules
from .practice.forecast import Forecast
from .practice.report import as_json
from .practice.trials import USUAL_MATCHES, Trial
from .store.games import SavedGames
from .store.library import Library
from .store.report import paragraph
from .store.sessions import Store

File = str | PathLike[str]
HouseRules = Mapping[str, str | int | None]


def settle(
    file: File,
    *,
    preset: str | None = None,
    rules: HouseRules | None = None,
    game: File | None = None,
) -> dict[str, Any]:
    """Settle a scoresheet or a session file, and return what `settle --json` prints."""
    reading = read_path(Path(file), _overrides(preset, rules, game), ANY_PRICE)
    return results(reading.session.show, with_balances=not reading.is_sheet)


def odds(draw: int, drawn: Mapping[str, int] | None = None, *, bombs_to_bust: int = 3) -> Odds:
    """The exact chance of a bust and the expected haul, after `draw` more pieces."""
    check_fields(MinerRules(bombs_to_bust=bombs_to_bust))
    pile = read_pile([(piece, str(count)) for piece, count in (drawn or {}).items()])
    return bag_odds.odds(draw, pile, bombs_to_bust)


def forecast(
    game: File,
    players: int,
    *,
    matches: int = USUAL_MATCHES,
    garnets: int = 1,
    style: str | None = None,
    seed: int = 0,
    rules: HouseRules | None = None,
    data: File | None = None,
) -> dict[str, Any]:
    """Have stand-ins play a game many times, and return what `forecast --json` prints."""
    with closing((store := Store(Path(data) if data else None)).db):
        found = find_game(game, store)
    trial = Trial.of(found, players, _as_typed(rules), garnets, style, seed)
    return as_json(Forecast.run(trial, matches))


def find_game(name: File, store: Store) -> Game:
    """By its key, or else as a file. The store is opened only for a key of the host's own."""
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    if (path := Path(name)).suffix or os.path.lexists(path):
        return read_game(path)
    games = {**GAMES, **{game.key: game for game in SavedGames(store.db).games()}}
    if (key := fold(str(name)).replace(" ", "-")) not in games:
        raise unknown(key, games)
    return games[key]


class Desk:
    """The sessions in a data folder: by default the one that `garnet-desk` uses."""

    def __init__(self, data: File | None = None) -> None:
        self._unchecked = Store(Path(data) if data else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._unchecked.db.close()

    @cached_property
    def _store(self) -> Store:
        """The first use logs any recovery that the host has not yet read about."""
        if report := self._unchecked.db.report():
            logging.getLogger("garnet_desk").warning("%s", Voice()(paragraph(report.lines())))
        return self._unchecked

    def sessions(self) -> list[dict[str, Any]]:
        """What `list --json` prints, latest first."""
        return [listing.as_json() for listing in Library(self._store).listings()]

    def import_file(
        self,
        file: File,
        *,
        garnets: int | None = None,
        preset: str | None = None,
        rules: HouseRules | None = None,
        game: File | None = None,
    ) -> str:
        """Store a scoresheet or a session file, unless it is there already, and return its id."""
        saved = SavedGames(self._store.db).playable_sources()
        reading = read_path(Path(file), _overrides(preset, rules, game, saved), garnets)
        return self._store.import_session(reading.session).info.id

    def results(self, id: str) -> dict[str, Any]:
        """What `settle --json` would print for this session."""
        return results(self._store.load(id).show)

    def export(
        self,
        id: str,
        out: File,
        *,
        match: int | None = None,
        language: str = "en",
        private: bool = False,
        duel: int | None = None,
    ) -> list[str]:
        """Write a session in the format of `out`'s ending, and return what was left out."""
        session, path = self._store.load(id), Path(out)
        cues = self._store.cues(id)
        made = exports.export(session, path.suffix, match, language, private, duel, cues)
        exports.save(made.data, path)
        return [Voice(language, session.show.names)(notice) for notice in made.notices]


def _overrides(
    preset: str | None, rules: HouseRules | None, game: File | None, saved: tuple[str, ...] = ()
) -> Overrides:
    source = read_game(Path(game)).source if game else None
    return Overrides(preset, _as_typed(rules), source, saved)


def _as_typed(rules: HouseRules | None) -> dict[str, str]:
    return {key: str(value) for key, value in (rules or {}).items()}

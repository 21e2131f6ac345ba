"""The dealer's key and each player's. They are random, and are never part of a session."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..base.fields import fold
from ..base.words import PlayerId
from ..log.session import Session
from .database import Database
from .rows import Row


def _new_key() -> str:
    return secrets.token_urlsafe(18)


def matches(offered: str | None, key: str) -> bool:
    return secrets.compare_digest((offered or "").encode(errors="replace"), key.encode())


def dealer_key(folder: Path) -> str:
    """Kept beside the database, so that open tabs outlive a restart and a damaged store."""
    path = folder / "dealer.key"
    with suppress(OSError, ValueError):
        if len(key := path.read_text("ascii").strip()) >= len(_new_key()):
            return key
    key = _new_key()
    with suppress(OSError):  # Then it lasts as long as this process.
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(key, "ascii")
    return key


class PhoneKeys:
    def __init__(self, db: Database, session_id: str) -> None:
        self.db = db
        self.session_id = session_id

    def of(self, player: PlayerId) -> str:
        return self._all().get(player) or self.replace(player)

    def replace(self, player: PlayerId) -> str:
        key = _new_key()
        self.db.put("phone_keys", self.session_id, player, key, 0)
        return key

    def for_a_new_phone(self, player: PlayerId) -> str:
        """A printed code stays good, unless a phone has used it: that phone is shut out."""
        key = self.replace(player) if player in self.in_use() else self.of(player)
        self.note_use(player)
        return key

    def follow(self, earlier: Session, cast: Mapping[PlayerId, str]) -> None:
        """Give each player the key that they had in an earlier show, under the same name."""
        keys = PhoneKeys(self.db, earlier.info.id)._all()
        by_name = {fold(name): keys.get(player) for player, name in earlier.show.names.items()}
        for player, name in cast.items():
            if key := by_name.get(fold(name)):
                self.db.put("phone_keys", self.session_id, player, key, 0)

    def holder(self, offered: str | None) -> PlayerId | None:
        holders = [player for player, key in self._all().items() if matches(offered, key)]
        return holders[0] if holders else None

    def in_use(self) -> set[PlayerId]:
        """The players whose link has been opened."""
        return {player for _, player, _, used in self._rows() if used}

    def note_use(self, player: PlayerId) -> None:
        if player not in self.in_use():
            with self.db.writing():
                if key := self._all().get(player):
                    self.db.put("phone_keys", self.session_id, player, key, 1)

    def _all(self) -> dict[PlayerId, str]:
        return {player: key for _, player, key, _ in self._rows()}

    def _rows(self) -> list[Row]:
        return self.db.select("phone_keys", "session = ?", self.session_id)

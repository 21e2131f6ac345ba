"""What the host is told of damage. It is kept in the store until they have dealt with it."""

import sqlite3
from collections.abc import Iterable, Iterator
from functools import reduce
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from ..words import Phrase, Value, quoted, say
from . import copies, rows
from .remains import Returned

#: What happened to the database as a whole. "behind" is the loss of its latest writes.
Cause = Literal["damaged", "behind", "missing", "replaced"]
_TITLES_NAMED = 8


class Damage(Struct, frozen=True, omit_defaults=True):
    cause: Cause | None = None
    #: The file that was set aside, and how many sessions were read whole from it.
    aside: str = ""
    salvaged: int = 0
    #: The latest backup from before it, if there was one.
    backup: str = ""
    #: By id, the titles of the sessions that were saved again from memory.
    saved: dict[str, str] = field(default_factory=dict)
    #: By id, the sessions that came back in part or not at all.
    short: dict[str, Returned] = field(default_factory=dict)
    #: By id, the titles of those that do not open, and of those whose cover is in doubt.
    broken: dict[str, str] = field(default_factory=dict)
    covers: dict[str, str] = field(default_factory=dict)
    #: Whether any cues, phone links, merged names or settings had to be dropped.
    dropped: bool = False

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> "Damage | None":
        report = rows.setting(connection, "damaged")
        return cls.read(report) if report else None

    @classmethod
    def read(cls, report: str) -> "Damage":
        if report.startswith("{"):
            return msgspec.json.decode(report, type=cls)
        # Format 1 kept only the file's name.
        return cls("damaged", aside=report, backup=report.replace("damaged-", "desk-"))

    @classmethod
    def so_far(cls, connection: sqlite3.Connection, folder: Path) -> "Damage":
        """The report to add to: the one that awaits the host, or else an empty one."""
        latest = copies.latest_first(folder)[:1]
        return cls.of(connection) or cls(backup=latest[0].name if latest else "")

    def store(self, connection: sqlite3.Connection) -> None:
        report = msgspec.json.encode(self).decode() if any(self.lines()) else None
        rows.set_setting(connection, "damaged", report)

    def after(self, returned: list[Returned]) -> "Damage":
        """Once these have been brought back."""
        ids = {show.id for show in returned}
        return replace(
            self,
            short={id: show for id, show in self.short.items() if id not in ids}
            | {show.id: show for show in returned if not show.is_whole},
            broken={id: title for id, title in self.broken.items() if id not in ids},
            covers={id: title for id, title in self.covers.items() if id not in ids},
        )

    def lines(self) -> Iterator[Phrase]:
        match self.cause:
            case "damaged":
                yield say(
                    "The database was damaged, and has been set aside as {name}.", name=self.aside
                )
            case "behind":
                yield say(
                    "The database had lost its latest changes, and has been set aside as {name}.",
                    name=self.aside,
                )
            case "missing":
                yield say("The database had been deleted or moved, and has been made again.")
            case "replaced":
                yield say("The database was replaced while the desk was running.")
        if self.salvaged:
            yield say("Sessions that were recovered whole: {count}.", count=self.salvaged)
        if self.saved:
            yield say(
                "Saved again from memory, whole: {titles}.", titles=named(self.saved.values())
            )
        yield from shortfalls(list(self.short.values()))
        if self.broken:
            yield say(
                "Damaged, and cannot be opened: {titles}.", titles=named(self.broken.values())
            )
        if self.covers:
            yield say(
                "The title or date may be wrong, so check both: {titles}.",
                titles=named(self.covers.values()),
            )
        if self.dropped:
            yield say("Some stage settings, phone links or merged names were damaged. Check them.")


def shortfalls(returned: list[Returned]) -> Iterator[Phrase]:
    for show in returned:
        if 0 < show.kept < show.revision:
            yield say(
                "{title}: only the first {kept} of {count} entries could be recovered.",
                title=quoted(show.title),
                kept=show.kept,
                count=show.revision,
            )
    if lost := [show.title for show in returned if show.revision and not show.kept]:
        yield say("Could not be recovered: {titles}.", titles=tuple(map(quoted, lost)))


def named(titles: Iterable[str]) -> Value:
    shown = tuple(map(quoted, titles))
    if len(shown) <= _TITLES_NAMED + 1:
        return shown
    return *shown[:_TITLES_NAMED], say("{count} more sessions", count=len(shown) - _TITLES_NAMED)


def paragraph(sentences: Iterable[Phrase]) -> Phrase:
    return reduce(lambda a, b: say("{sentence} {next}", sentence=a, next=b), sentences)

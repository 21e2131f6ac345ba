"""What the host is told of a recovery or a restore."""

import sqlite3
from collections.abc import Iterable, Iterator
from functools import reduce
from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from ..base.words import Phrase, Value, quoted, say, say_n
from . import rows
from .merging import Returned

#: The setting that holds the report until the host has read it.
SETTING = "damaged"
_TITLES_NAMED = 8


class Report(Struct, frozen=True, forbid_unknown_fields=True):
    #: "earlier" is damage that format 1 or 2 reported in its own way.
    cause: Literal["damaged", "missing", "behind", "earlier"]
    #: How many of the host's shows are known to be whole.
    whole: int
    aside: str = ""
    #: The shows that came back in part, not at all, or as a second copy.
    marred: list[Returned] = field(default_factory=list)
    #: By id, the titles of the shows that may lack their latest entries.
    unsure: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> "Report | None":
        if (stored := rows.setting(connection, SETTING)) is None:
            return None
        try:
            return msgspec.json.decode(stored, type=cls)
        except msgspec.DecodeError:
            return cls("earlier", 0)

    def store(self, connection: sqlite3.Connection, own: set[str]) -> None:
        """Keeps the losses of any report that is still unread. `own` is the host's shows' ids."""
        old = Report.of(connection) or self
        marred = {show.id: show for show in (*old.marred, *self.marred)}
        unsure = old.unsure | self.unsure
        whole = own - unsure.keys() - {id for id, show in marred.items() if not show.is_whole}
        both = replace(self, whole=len(whole), marred=list(marred.values()), unsure=unsure)
        rows.put(connection, "settings", SETTING, msgspec.json.encode(both).decode())

    @property
    def has_losses(self) -> bool:
        return bool(self.marred or self.unsure) or self.cause == "earlier"

    def lines(self) -> Iterator[Phrase]:
        yield {
            "damaged": say(
                "The database was damaged. It has been set aside as {name}, and rebuilt.",
                name=self.aside,
            ),
            "missing": say("The database had been deleted or moved, and has been rebuilt."),
            "behind": say(
                "The database lacked its latest changes, as an older copy does. "
                "They have been added from the shows' own files."
            ),
            "earlier": say("An earlier version of Garnet Desk found damage here."),
        }[self.cause]
        if self.whole:
            yield say_n("{n} show is whole.", "{n} shows are whole.", self.whole)
        yield from _marred(self.marred)
        if self.unsure:
            yield say(
                "Their own files were damaged or missing too, so these may lack their latest "
                "entries: {titles}.",
                titles=named(self.unsure.values()),
            )
        if self.has_losses:
            yield say("If a show is short or missing, try a backup or a session file of it.")
        else:
            yield say("Nothing was found missing.")


def restore_notice(returned: list[Returned], left_out: list[str], games: list[str]) -> Phrase:
    lines, plain = [], [show for show in returned if show.is_whole and not show.is_copy]
    if restored := [*(show.title for show in plain if not show.binned), *games]:
        lines.append(say("Brought back: {titles}.", titles=named(restored)))
    if binned := [show.title for show in plain if show.binned]:
        lines.append(say("Brought back into the bin: {titles}.", titles=named(binned)))
    lines += _marred(returned)
    if left_out:
        lines.append(
            say(
                "Deleted for good, so left out: {titles}. “Bring back” is below the list.",
                titles=named(left_out),
            )
        )
    return paragraph(lines or [say("The desk already has everything that is in this backup.")])


def _marred(returned: list[Returned]) -> Iterator[Phrase]:
    for show in returned:
        if show.is_copy:
            yield say(
                "{title} was added as a second copy, since the stored one has other entries.",
                title=quoted(show.title),
            )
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

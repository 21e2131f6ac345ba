"""Who is in the show, and under what name."""

import re

from msgspec.structs import replace

from .. import limits
from ..fields import DEALER_WORDS, NAME, fold, tidy
from ..words import Phrase, PlayerId, Who, quoted, refuse, say
from .entries import Join
from .rulings import Reinstate
from .state import CastChange, Leaving, Show

_LIST_MARK = re.compile(r"^\s*(?:\(?\d{1,2}\s*[.):．）]\s*(?=\D)|[-*•·–]\s+|[①-⑳]\s*)")
_INLINE_NUMBER = re.compile(r"\s+(?=\d{1,2}[.)]\s*\D)")
_SEPARATED = re.compile(r'\s*"([^"]*)"|([^,;，、]+)')


def read_cast(pasted: str) -> list[str]:
    """Names as people paste them: in lines, cells or a sentence, numbered or not.

    Where there are several lines or cells, a comma is part of a name (`Kim, J.`) unless the
    text plainly uses commas to separate: at the end of a line, or twice in one.
    """
    rows = [line.split("\t") for line in pasted.splitlines() if line.strip()]
    if len(rows) > 1 and all(len(row) > 1 and row[0].strip(" .").isdecimal() for row in rows):
        rows = [row[1:] for row in rows]
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    if len(cells) == 1 and _LIST_MARK.match(cells[0]):
        cells = _INLINE_NUMBER.split(cells[0])
    separating = any(re.search("[,;，、]($|.*[,;，、])", cell) for cell in cells)
    if len(cells) == 1 or separating:
        cells = ["".join(found) for cell in cells for found in _SEPARATED.findall(cell)]
    return [name for cell in cells if (name := tidy(_LIST_MARK.sub("", cell)))]


def join(show: Show, entry: Join) -> Show:
    if not re.fullmatch(r"[\w-]{1,40}", entry.player) or entry.player in show.names:
        raise refuse("The player id {value} is taken or malformed.", value=quoted(entry.player))
    _require_room(show, entry)
    limits.check_limit(say("The number of players"), len(show.names) + 1, limits.CAST)
    opening = say("Opening balance")
    ledger = show.ledger.with_bank(entry.player, entry.garnets, "garnet", opening)
    ledger = ledger.with_bank(entry.player, entry.black_garnets, "black", opening)
    return replace(rename(show, entry.player, entry.name), ledger=ledger)


def rename(show: Show, player: PlayerId, name: str) -> Show:
    name = NAME.read(name)
    if fold(name) in DEALER_WORDS:
        raise refuse("No player may be called {name}: it stands for the dealer.", name=quoted(name))
    if any(fold(taken) == fold(name) for other, taken in show.names.items() if other != player):
        raise refuse("Two players are called {name}. Each needs their own name.", name=quoted(name))
    return replace(show, names={**show.names, player: name})


def eliminate(
    show: Show, player: PlayerId, reason: Phrase, heir: PlayerId | None = None, how: Leaving = "out"
) -> Show:
    return replace(
        show,
        out=show.out | {player},
        cast_changes=(*show.cast_changes, CastChange(player, how, len(show.past))),
        ledger=show.ledger.clear_out(player, heir, reason),
        episode=show.episode and show.episode.without(player),
    )


def reinstate(show: Show, ruling: Reinstate) -> Show:
    player = ruling.player
    if player not in show.out:
        raise refuse("{who} is still in the show.", who=Who(player))
    _require_room(show, ruling)
    episode = show.episode
    if episode is not None:
        episode = replace(episode, out=tuple(p for p in episode.out if p != player))
    changes = (*show.cast_changes, CastChange(player, "back", len(show.past)))
    return replace(show, out=show.out - {player}, cast_changes=changes, episode=episode, final=None)


def _require_room(show: Show, entry: Join | Reinstate) -> None:
    if show.in_final:
        raise refuse("Nobody can join during the final.")
    if show.final and len(show.active) < 2 and not entry.predates(2):
        raise refuse("Nobody can join after the final.")


def require_member(show: Show, player: PlayerId, may_be_out: bool = False) -> None:
    if player not in show.names:
        raise refuse("There is no player with the id {value}.", value=quoted(player))
    if player in show.out and not may_be_out:
        raise refuse("{who} is out of the show.", who=Who(player))

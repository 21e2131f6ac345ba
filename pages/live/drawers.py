"""What each drawer of the desk needs beyond the show itself."""

from itertools import islice
from typing import Any

import segno
from markupsafe import Markup

from engine.entry import Entry
from engine.fields import fold
from engine.games import GAMES
from engine.games.base import Settle
from engine.log.corrections import DRAFT, preview
from engine.log.history import Happening, history
from engine.log.session import Session
from engine.log.typed import as_typed
from engine.sheets.reader import LAYOUTS
from engine.show.entries import ENTRIES
from engine.show.rulings import RULINGS
from engine.show.state import Show
from engine.store.keys import PhoneKeys
from engine.voice import Voice
from engine.words import Refusal

from ..server.venue import Venue
from . import drafts
from .screen import Json

_PAGE = 60


def contents(venue: Venue, session: Session, drawer: Json, voice: Voice) -> dict[str, Any]:
    match drawer.get("name"):
        case "history":
            return _history(session, drawer, voice)
        case "correct":
            return _correction(session, drawer)
        case "ruling":
            return {"rulings": RULINGS}
        case "cast":
            return {
                "sheet_games": [layout.game for layout in LAYOUTS.values()],
                "terms": as_typed(session.show.terms),
            }
        case "stage" | "phones":
            return _links(venue, session, drawer)
    return {}


def _history(session: Session, drawer: Json, voice: Voice) -> dict[str, Any]:
    words, skip = fold(drawer.get("search", "")).replace(",", " ").split(), drawer.get("skip", 0)

    def is_sought(happening: Happening) -> bool:
        place = voice(happening.before.place) if happening.before else ""
        return _mentions(fold(f"{voice(happening.entry.describe())} {place}"), words)

    found = filter(is_sought, history(session)) if words else history(session)
    shown = list(islice(found, skip, skip + _PAGE + 1))
    return {"happenings": shown[:_PAGE], "skip": skip, "page": _PAGE, "more": len(shown) > _PAGE}


def _mentions(text: str, words: list[str]) -> bool:
    """Each word begins a word of the text; a single letter or a number must be all of one."""
    said = text.replace(",", " ").replace(":", " ").split()
    return all(
        word in said
        if len(word) == 1 or word.isdecimal()
        else any(s.startswith(word) for s in said)
        for word in words
    )


def _correction(session: Session, drawer: Json) -> dict[str, Any]:
    edits = drafts.edits_of(drawer)
    try:
        if "target" not in drawer:
            drafted = preview(session, edits)
            later = [c.id for c in drafted.conflicts if not c.id.startswith(DRAFT)]
            return {"drafted": drafted, "undecided": later}
        entry, before = drafts.find(session, edits, drawer["target"])
    except Refusal as gone:
        raise KeyError(drawer) from gone
    return {"target": entry, "typed": as_typed(entry), "before": before, "kinds": _kinds(before)}


def _kinds(show: Show) -> list[type[Entry]]:
    """What might have been forgotten at this point."""
    if show.match is None:
        return [*ENTRIES, *RULINGS]
    asides = [kind for kind in ENTRIES if kind.aside]
    return [*GAMES[show.match.game].plays, Settle, *asides, *RULINGS]


def _links(venue: Venue, session: Session, drawer: Json) -> dict[str, Any]:
    hosts = venue.hosts()
    host = drawer["host"] if drawer.get("host") in hosts else hosts[0]
    path = "/stage"
    if player := drawer.get("player"):
        path = f"/phone?key={PhoneKeys(venue.store.db, session.cover.id).of(player)}"
    link = venue.url(host, path)
    code = segno.make(link, micro=False).svg_inline(light="#fff", omitsize=True, border=3)
    return {"hosts": hosts, "host": host, "link": link, "code": Markup(code)}

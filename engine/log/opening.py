"""A new session from the set-up form."""

import re
from collections.abc import Mapping
from typing import Any

from ..fields import TITLE
from ..show.cast import read_cast
from ..words import Phrase, Refusal, refuse, say
from .session import Cover, Session
from .typed import read_entry

#: `Ann = 7`, or with black garnets `Ann = 7 + 1`.
_BALANCE = re.compile(r"(.*[^\W_].*?)\s*=\s*([^=+]*)(?:\+([^=+]*))?")


def open_session(title: str, cast: str, garnets: str, terms: Mapping[str, Any]) -> Session:
    """Seat a pasted cast. All that is wrong with the names is refused at once."""
    session = Session(Cover.new(TITLE.read(title)))
    session.record(read_entry({**terms, "type": "terms"}, session.show))
    reasons: list[Phrase] = []
    for written in read_cast(cast):
        found = _BALANCE.fullmatch(written)
        name, held, black = found.groups("0") if found else (written, garnets, "0")
        typed = {"type": "join", "name": name}
        try:
            join = read_entry({**typed, "garnets": held, "black_garnets": black}, session.show)
            session.record(join)
        except Refusal as refusal:
            reason = say("{key}: {reason}", key=name[:40], reason=refusal.phrases)
            reasons.append(reason if found else refusal.phrases[0])
    if reasons:
        raise Refusal(*dict.fromkeys(reasons))
    if len(session.show.names) < 2:
        raise refuse("A show needs 2 players or more. Put one name on each line.")
    return session

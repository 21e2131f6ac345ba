"""The session file: its title, its date and every record, as JSON."""

import re
from collections.abc import Iterable
from datetime import datetime
from types import GenericAlias
from typing import Any

import msgspec
from msgspec.structs import asdict

from ..base import limits
from ..base.fields import TITLE, Text
from ..base.words import quoted, refuse, say
from ..log.formats import VERSION, require_known, upgrade
from ..log.records import record_type
from ..log.session import Session, SessionInfo

FORMAT = "garnet-desk-session"

_NOTE = Text(say("note"), length=limits.NOTE_LENGTH)


def write_session(session: Session) -> bytes:
    return session_file(session.info, map(msgspec.json.encode, session.records))


def session_file(info: SessionInfo, records: Iterable[bytes]) -> bytes:
    """One record a line, so that a person can read it and compare two."""
    head = msgspec.json.encode({"format": FORMAT, "version": VERSION, **asdict(info)})
    return head[:-1] + b',"records":[\n' + b",\n".join(records) + b"\n]}\n"


def read_session(text: str) -> Session:
    document = _parse(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise refuse("This is JSON, but its “format” is not “{format}”.", format=FORMAT)
    written = _convert(document.get("version"), int, "version")
    if written > VERSION:
        raise refuse(
            "The file is from a newer version of Garnet Desk (format {theirs}; this one reads up "
            "to {ours}). Upgrade to open it.",
            theirs=written,
            ours=VERSION,
        )
    if written < 1:
        raise refuse("There is no format version {version}.", version=written)
    records = _convert(document.get("records"), list, "records")
    limits.check_limit(say("The number of entries"), len(records), limits.SESSION_ENTRIES)
    info = _checked(_convert(document, SessionInfo, "cover"))
    for record in records:
        require_known(upgrade(record, written), info.title)
    return Session(info, _convert(records, GenericAlias(list, record_type()), "records"))


def _parse(text: str) -> Any:
    brackets = text.count("{") + text.count("[")
    limits.check_limit(say("The number of objects and lists"), brackets, limits.JSON_OBJECTS)
    limits.check_limit(say("The number of values"), text.count(","), limits.JSON_VALUES)
    try:
        document = msgspec.json.decode(text)
    except RecursionError:
        raise limits.past_limit(say("The depth of nesting"), limits.NESTING) from None
    except msgspec.DecodeError as error:
        raise refuse("The session file is damaged: {cause}", cause=str(error)) from None
    level = [document]
    for _ in range(limits.NESTING + 1):
        nests = (part for part in level if isinstance(part, dict | list))
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    if level:
        raise limits.past_limit(say("The depth of nesting"), limits.NESTING)
    return document


def _convert(value: Any, kind: Any, part: str) -> Any:
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("$", part)[:300]
        raise refuse(
            "The session file is wrong in {part}: {cause}", part=part, cause=cause
        ) from None


def _checked(info: SessionInfo) -> SessionInfo:
    TITLE.check(info.title)
    _NOTE.check(info.note)
    if not re.fullmatch(r"\w[\w-]{0,63}", info.id, re.ASCII):
        raise refuse("The session id {value} is malformed.", value=quoted(info.id))
    try:
        datetime.fromisoformat(info.created).astimezone()
    except (ValueError, OverflowError, OSError):
        raise refuse(
            "The date {value} is not of the form 2030-01-31T19:30:00+00:00.",
            value=quoted(info.created),
        ) from None
    return info

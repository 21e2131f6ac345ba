"""What passes between a live page and the server."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from engine.base.words import Refusal, refuse

Json = dict[str, Any]


class Stamp(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What a page is showing. It sends this back with each tap."""

    session: str = ""
    #: For a desk, the session's revision. For a phone, its `dealer_checksum`.
    seen: Annotated[int, Meta(ge=0)] = 0
    moment: str = ""


class Tap(Stamp, frozen=True):
    """An entry as it was typed, an act, or an entry and the act that follows if it is accepted."""

    id: Annotated[str, Meta(pattern=r"^\w{1,24}\.\d{1,9}$")]
    entry: Json | None = None
    act: Json | None = None
    #: When it was made, by the server's clock.
    at: float | None = None
    #: It quickly repeats the tap before it, so it is void if that one has changed the screen.
    again: bool = False


class Message(Struct):
    #: Each tap is read by itself, so that a bad one does not take the others with it.
    taps: Annotated[list[Json], Meta(max_length=100)] = field(default_factory=list)
    #: Only in a connection's first message.
    language: str | None = None
    opened: Json | None = None


class Reply(Struct, omit_defaults=True):
    #: The server's clock, for timers.
    now: float
    answers: bool = False
    html: str | None = None
    #: For each tap that is dealt with, why it was refused; nothing if it was taken.
    done: dict[str, list[str]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    #: What went wrong in drawing the page.
    faults: list[str] = field(default_factory=list)
    #: Why the other taps could not be stored. The page sends them again.
    trouble: str | None = None
    #: The sentences that the script itself shows, in the page's language.
    words: dict[str, str] | None = None
    stamp: Stamp | None = None
    opened: Json | None = None
    goes_to: str | None = None


def read_message(text: str) -> Message | None:
    """None for what no page of ours would send."""
    try:
        # msgspec's own decoder would refuse the whole message for half an emoji in one field.
        return msgspec.convert(json.loads(text), Message)
    except (ValueError, RecursionError):
        return None


def read_tap(sent: Json) -> Tap:
    try:
        return msgspec.json.decode(msgspec.json.encode(sent), type=Tap)
    except UnicodeEncodeError:
        raise refuse("Not stored: the text holds a broken character. Type it again.") from None
    except msgspec.ValidationError:
        raise not_understood() from None


def not_understood() -> Refusal:
    return refuse("That tap was not understood. Reload the page, and make it again.")

"""The base of every fact that a dealer records."""

from typing import Annotated, ClassVar

from msgspec import UNSET, Struct, UnsetType

from .fields import OnePlayer, Text
from .words import Phrase, PlayerId, Value, say

Player = Annotated[PlayerId, OnePlayer(say("player"))]
Reason = Annotated[str, Text(say("reason"), required=True)]


class Entry(
    Struct, frozen=True, gc=False, kw_only=True, tag_field="type", forbid_unknown_fields=True
):
    """An immutable fact. Its tag and fields are the stored format."""

    #: What this kind of entry is called in a list of kinds.
    title: ClassVar[Phrase]
    #: It settles, reveals or undoes, so it must be made against the state that stands.
    decisive: ClassVar[bool] = False
    #: It makes sense wherever the match and the episode have got to.
    aside: ClassVar[bool] = False
    #: It may return play to an earlier point, which the room has seen past.
    rewinds: ClassVar[bool] = False
    #: Only older shows hold it. It is neither offered nor inserted.
    retired: ClassVar[bool] = False

    #: The older format that it was made in. Only an upgrade sets it.
    edition: int | UnsetType = UNSET

    def predates(self, format: int) -> bool:
        """Whether a rule that came with this format is too new to hold for it."""
        return self.edition is not UNSET and self.edition < format

    def describe(self) -> Phrase:
        """The entry in plain words, without its secret."""
        return self.title

    def secret(self) -> "Value | None":
        """The part that a glance at the desk must not give away."""
        return None


#: A kind of entry, and whose it is.
Slot = tuple[type[Entry], PlayerId | None]


def player_of(entry: object) -> PlayerId | None:
    """Whose entry it is, if anybody's."""
    return getattr(entry, "player", None)


def slot_of(entry: Entry) -> Slot:
    return type(entry), player_of(entry)


def tag_of(kind: type[Struct] | Struct) -> str:
    return str(kind.__struct_config__.tag)

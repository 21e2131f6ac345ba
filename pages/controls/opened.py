"""What a desk has open. The page keeps a copy, so that it outlives a reload and a restart."""

from typing import Literal

import msgspec
from msgspec import Struct, field

from engine.contest.lineup import Lineup
from engine.log.records import Edit, entry_type
from engine.show.entries import Count
from engine.show.ledger import Currency
from engine.words import PlayerId

from ..live.messages import Json


class StaleView(Exception):
    """What is open no longer fits the show: it was undone or corrected away, perhaps elsewhere."""


class _Drawer(Struct, frozen=True, tag_field="name", omit_defaults=True):
    pass


class GiftDrawer(_Drawer, frozen=True, tag="gift"):
    giver: PlayerId | None = None
    taker: PlayerId | None = None
    currency: Currency = "garnet"
    private: bool = False


class CountDrawer(_Drawer, frozen=True, tag="count"):
    count: Count | None = None


class RulingDrawer(_Drawer, frozen=True, tag="ruling"):
    pass


class CastDrawer(_Drawer, frozen=True, tag="cast"):
    pass


class StageDrawer(_Drawer, frozen=True, tag="stage"):
    host: str | None = None


class PhonesDrawer(_Drawer, frozen=True, tag="phones"):
    player: PlayerId | None = None
    host: str | None = None


class FormDrawer(_Drawer, frozen=True, tag="form"):
    #: The entry's tag, and the values that its form opens with.
    kind: str
    filled: Json = field(default_factory=dict)


class GameDrawer(_Drawer, frozen=True, tag="game"):
    """One of the game's own. It closes with its dig or round."""

    key: str
    player: PlayerId | None = None


class HistoryDrawer(_Drawer, frozen=True, tag="history"):
    search: str = ""
    skip: int = 0


class DraftDrawer(_Drawer, frozen=True, tag="draft", kw_only=True):
    """A correction being put together."""

    #: As they would be stored, since only the registered games can tell what an edit may hold.
    stored: tuple[Json, ...] = ()

    @property
    def edits(self) -> tuple[Edit, ...]:
        draft = msgspec.convert({"type": "correction", "edits": self.stored}, entry_type())
        return tuple(draft.edits)


class EditDrawer(DraftDrawer, frozen=True, tag="edit"):
    """The form of its next edit."""

    how: Literal["change", "insert"]
    target: str
    #: The tag of the entry to insert, once it is chosen.
    kind: str | None = None


class NewShowDrawer(_Drawer, frozen=True, tag="new"):
    pass


class BackupsDrawer(_Drawer, frozen=True, tag="backups"):
    pass


Drawer = (
    GiftDrawer
    | CountDrawer
    | RulingDrawer
    | CastDrawer
    | StageDrawer
    | PhonesDrawer
    | FormDrawer
    | GameDrawer
    | HistoryDrawer
    | DraftDrawer
    | EditDrawer
    | NewShowDrawer
    | BackupsDrawer
)


class Panel(Struct):
    """What lasts for one dig, round or question."""

    peek: bool = False
    preview: bool = False
    #: While a match is being set up.
    game: str | None = None
    preset: str | None = None
    lineup: Lineup = field(default_factory=Lineup)
    #: The duellist who is about to be confirmed as the winner.
    winner: PlayerId | None = None


class Opened(Struct):
    #: False on the first screen.
    at_desk: bool = False
    panel: Panel = field(default_factory=Panel)
    drawer: Drawer | None = None
    #: By game, which of its ways of entering the dealer prefers.
    ways: dict[str, str] = field(default_factory=dict)
    session: str = ""
    moment: str = ""

    def move_to(self, session: str, moment: str) -> None:
        if (session, moment) == (self.session, self.moment):
            return
        if session != self.session or isinstance(self.drawer, GameDrawer):
            self.drawer = None
        self.session, self.moment, self.panel = session, moment, Panel()

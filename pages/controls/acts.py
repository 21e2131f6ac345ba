"""What a tap can ask of the desk besides an entry. These change only what is open."""

import operator
import secrets
from abc import abstractmethod
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.contest.rounds import SealedRounds
from engine.log.corrections import adding, find
from engine.log.records import Change, Edit, Insert, Void
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.show.entries import Count
from engine.show.ledger import Currency
from engine.show.referee import complete
from engine.show.state import Show
from engine.store.sessions import Store
from engine.words import PlayerId, refuse

from ..live.messages import Json, Tap, not_understood
from .opened import (
    CountDrawer,
    DraftDrawer,
    Drawer,
    EditDrawer,
    GiftDrawer,
    HistoryDrawer,
    Opened,
    Panel,
)


class Request(Struct, frozen=True):
    """A tap, and the desk that it came to."""

    tap: Tap
    store: Store
    opened: Opened

    @property
    def session(self) -> Session:
        return self.store.session(self.tap.session)


class Act(Struct, frozen=True, tag_field="do", tag=True, omit_defaults=True):
    def follow(self, request: Request) -> None:
        """Change what is open, or raise a Refusal and change nothing."""


def read_act(sent: Json) -> Act:
    try:
        act: Act = msgspec.convert(sent, _any_act())
    except msgspec.ValidationError:
        raise not_understood() from None
    return act


@cache
def _any_act() -> Any:
    def leaves(kind: Any) -> Iterator[Any]:
        for child in kind.__subclasses__():
            yield from leaves(child) if child.__subclasses__() else (child,)

    return reduce(operator.or_, leaves(Act))


# The desk and its drawers


class Open(Act, frozen=True):
    drawer: Drawer

    def follow(self, request: Request) -> None:
        request.opened.drawer = self.drawer


class Close(Act, frozen=True):
    def follow(self, request: Request) -> None:
        request.opened.drawer = None


class Leave(Act, frozen=True):
    """Back to the first screen."""

    def follow(self, request: Request) -> None:
        request.opened.at_desk, request.opened.drawer = False, None


class ChooseWay(Act, frozen=True):
    game: str
    way: str

    def follow(self, request: Request) -> None:
        request.opened.ways[self.game] = self.way


class GivePrivately(Act, frozen=True):
    private: bool

    def follow(self, request: Request) -> None:
        if isinstance(gift := request.opened.drawer, GiftDrawer):
            request.opened.drawer = replace(gift, private=self.private)


class GiveCurrency(Act, frozen=True):
    currency: Currency

    def follow(self, request: Request) -> None:
        if isinstance(gift := request.opened.drawer, GiftDrawer):
            request.opened.drawer = replace(gift, currency=self.currency)


class CompareCount(Act, frozen=True):
    entry: Json

    def follow(self, request: Request) -> None:
        count = read_entry(self.entry, request.session.show)
        if not isinstance(count, Count):
            raise not_understood()
        request.opened.drawer = CountDrawer(count)


# The panel


class PanelAct(Act, frozen=True):
    """It means nothing once the panel that it was made on has gone."""

    @abstractmethod
    def adjust(self, panel: Panel, show: Show) -> None: ...

    def follow(self, request: Request) -> None:
        show = request.session.show
        if request.tap.moment == show.moment:
            self.adjust(request.opened.panel, show)


class Peek(PanelAct, frozen=True):
    on: bool

    def adjust(self, panel: Panel, show: Show) -> None:
        panel.peek = self.on


class OpenPreview(Act, frozen=True):
    def follow(self, request: Request) -> None:
        show = request.session.show
        if not isinstance(show.contest, SealedRounds) or request.tap.moment != show.moment:
            raise refuse("That is settled already.")
        show.contest.require_ready()
        request.opened.panel.preview = True


class ClosePreview(PanelAct, frozen=True):
    def adjust(self, panel: Panel, show: Show) -> None:
        panel.preview = False


class NameWinner(PanelAct, frozen=True):
    player: PlayerId

    def adjust(self, panel: Panel, show: Show) -> None:
        panel.winner = self.player


class ChooseGame(PanelAct, frozen=True):
    game: str

    def adjust(self, panel: Panel, show: Show) -> None:
        panel.game = self.game


class ChoosePreset(PanelAct, frozen=True):
    preset: str

    def adjust(self, panel: Panel, show: Show) -> None:
        panel.preset = self.preset


class SitOut(PanelAct, frozen=True):
    player: PlayerId
    out: bool

    def adjust(self, panel: Panel, show: Show) -> None:
        others = panel.lineup.resting - {self.player}
        resting = others | {self.player} if self.out else others
        panel.lineup = replace(panel.lineup, resting=resting, moved={})


class MoveToTeam(PanelAct, frozen=True):
    player: PlayerId
    team: int

    def adjust(self, panel: Panel, show: Show) -> None:
        panel.lineup = replace(panel.lineup, moved={**panel.lineup.moved, self.player: self.team})


class DrawLots(PanelAct, frozen=True):
    def adjust(self, panel: Panel, show: Show) -> None:
        drawn = secrets.SystemRandom().sample(show.active, len(show.active))
        panel.lineup = replace(panel.lineup, drawn=tuple(drawn), moved={})


# A correction's draft


class BeginEdit(Act, frozen=True):
    how: Literal["change", "insert"]
    target: str
    kind: str | None = None

    def follow(self, request: Request) -> None:
        stored = _draft(request).stored
        request.opened.drawer = EditDrawer(self.how, self.target, self.kind, stored=stored)


class DropEdit(Act, frozen=True):
    def follow(self, request: Request) -> None:
        stored = _draft(request).stored
        request.opened.drawer = DraftDrawer(stored=stored) if stored else HistoryDrawer()


class DraftEntry(Act, frozen=True):
    how: Literal["change", "insert"]
    target: str
    entry: Json

    def follow(self, request: Request) -> None:
        old, before = find(request.session, _draft(request).edits, self.target)
        new = complete(before, read_entry(self.entry, before))
        inserting = self.how == "insert"
        _add(request, Insert(self.target, new) if inserting else Change.of(self.target, old, new))


class DraftVoids(Act, frozen=True):
    targets: tuple[str, ...]

    def follow(self, request: Request) -> None:
        _add(request, *map(Void, self.targets))


def _draft(request: Request) -> DraftDrawer:
    drawer = request.opened.drawer
    return drawer if isinstance(drawer, DraftDrawer) else DraftDrawer()


def _add(request: Request, *edits: Edit) -> None:
    drafted = adding(_draft(request).edits, edits)
    request.opened.drawer = DraftDrawer(stored=tuple(msgspec.to_builtins(drafted)))

"""What a tap can ask of the desk besides an entry. These change only what is open."""

import operator
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, reduce
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Topic
from engine.base.words import PlayerId, refuse
from engine.games.contest.entries import Incomplete
from engine.games.contest.rounds import SealedRounds
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.show.offers import require_offered
from engine.store.sessions import Store

from ...live.hosting import Hosting
from ...live.messages import Json, Tap, not_understood
from ...widgets.control import Action
from ..state import (
    BriefingDrawer,
    DraftDrawer,
    Drawer,
    GameDrawer,
    HandoverDrawer,
    Opened,
    Panel,
    SeatingDrawer,
)


class Request(Struct, frozen=True):
    """A tap, and the desk that it came to."""

    tap: Tap
    hosting: Hosting
    opened: Opened

    @property
    def store(self) -> Store:
        return self.hosting.store

    @property
    def session(self) -> Session:
        return self.store.session(self.tap.session)


class Act(Action, frozen=True):
    def follow(self, request: Request) -> None:
        """Change what is open, or raise a Refusal and change nothing."""

    def destination(self, request: Request) -> str | None:
        """See `Screen.destination`."""
        return None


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
        request.opened.turn_to(self.drawer)


class Close(Act, frozen=True):
    def follow(self, request: Request) -> None:
        drawer = request.opened.drawer
        request.opened.turn_to(drawer.back if isinstance(drawer, BriefingDrawer) else None)


class Confirm(Act, frozen=True):
    """Closes the drawer without asking again, about a draft or about the tap's entry."""

    def follow(self, request: Request) -> None:
        request.opened.drawer = None


class Leave(Act, frozen=True):
    """Back to the first screen."""

    def follow(self, request: Request) -> None:
        request.opened.turn_to(None)
        request.opened.at_desk = isinstance(request.opened.drawer, DraftDrawer)


class Prefer(Act, frozen=True):
    """A choice of the dealer's that lasts from round to round, such as a way of entering."""

    name: str
    value: str

    def follow(self, request: Request) -> None:
        request.opened.choices[self.name] = self.value


class TakeSeat(Act, frozen=True):
    in_place = True

    player: PlayerId
    on: bool

    def follow(self, request: Request) -> None:
        if isinstance(seating := request.opened.drawer, SeatingDrawer):
            others = tuple(player for player in seating.order if player != self.player)
            request.opened.drawer = SeatingDrawer((*others, self.player) if self.on else others)


class Preview(Act, frozen=True):
    """What is typed in a form that shows what it would do."""

    in_place = True

    form: str
    typed: Json

    def follow(self, request: Request) -> None:
        request.opened.typed = self.form, self.typed


# The panel


class PanelAct(Act, frozen=True):
    """Changes the panel. It is ignored if its dig, round or question has passed."""

    @abstractmethod
    def adjust(self, panel: Panel) -> None: ...

    def follow(self, request: Request) -> None:
        if request.tap.moment == request.session.show.moment:
            self.adjust(request.opened.panel)


class Peek(PanelAct, frozen=True):
    in_place = True

    on: bool

    def adjust(self, panel: Panel) -> None:
        panel.peek = self.on


class OpenPreview(Act, frozen=True):
    def follow(self, request: Request) -> None:
        show = request.session.show
        if not isinstance(show.contest, SealedRounds) or request.tap.moment != show.moment:
            raise refuse("That is settled already.")
        show.contest.require_ready()
        request.opened.panel.preview = True


class ClosePreview(PanelAct, frozen=True):
    def adjust(self, panel: Panel) -> None:
        panel.preview = False


class NoteKeyTooMany(PanelAct, frozen=True):
    in_place = True

    def adjust(self, panel: Panel) -> None:
        panel.may_have_shifted = True


class PointAt(PanelAct, frozen=True):
    player: PlayerId | None
    topic: Topic = ()
    #: It is for one answer that few give, so the other marks stay where they are.
    alone: bool = False

    def adjust(self, panel: Panel) -> None:
        panel.insisted = self.player, self.topic
        panel.pointed = panel.pointed if self.alone else self.player


class Choose(PanelAct, frozen=True):
    """A name beyond the `most` begins a new choice, so that an old one is never half kept."""

    in_place = True

    player: PlayerId
    most: int

    def adjust(self, panel: Panel) -> None:
        kept = panel.chosen if len(panel.chosen) < self.most else ()
        panel.chosen = () if panel.chosen == (self.player,) else (*kept, self.player)


class AskOn(Act, frozen=True):
    """Opens the next question of the drawer's entry, unless what it holds so far is refused."""

    drawer: GameDrawer

    def follow(self, request: Request) -> None:
        show = request.session.show
        if request.tap.moment != show.moment:
            raise refuse("Not stored: the game had moved on before it arrived.")
        typed = request.opened.panel.for_the_chosen(self.drawer.entry)
        with suppress(Incomplete):
            require_offered(show, read_entry(typed, show))
        request.opened.turn_to(replace(self.drawer, entry=typed))


class HandOver(Act, frozen=True):
    """Peek is turned off, since the player may still be looking when the desk comes back."""

    drawer: HandoverDrawer

    def follow(self, request: Request) -> None:
        request.opened.panel.peek = False
        request.opened.turn_to(self.drawer)


class NameWinner(PanelAct, frozen=True):
    player: PlayerId

    def adjust(self, panel: Panel) -> None:
        panel.winner = self.player

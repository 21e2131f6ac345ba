"""A phone that has no seat: the public view, and the names that it may ask for."""

from engine.audience import PublicView
from engine.audience.lobby import Application
from engine.base.words import PlayerId

from ..live.templating import View
from ..widgets.control import Action, Control
from ..widgets.parts import Picker, PlayerButton


class AskToJoin(Action, frozen=True):
    #: None takes the request back.
    player: PlayerId | None


class Joining(View, frozen=True):
    public: PublicView
    application: Application | None
    names: Picker
    take_back: Control = Control(act=AskToJoin(None))


def joining(
    public: PublicView,
    cast: tuple[PlayerId, ...],
    taken: frozenset[PlayerId],
    application: Application | None,
) -> Joining:
    names = [PlayerButton(it, Control(act=AskToJoin(it), offered=it not in taken)) for it in cast]
    return Joining(public, application, Picker(names))

"""The acts that change the store without leaving a record. Each runs once for its tap."""

from abc import abstractmethod
from contextlib import suppress
from pathlib import PurePath

from msgspec import field

from engine.audience.phones import locked, reopened
from engine.base import network
from engine.base.fields import fold
from engine.base.words import Phrase, PlayerId, refuse, say
from engine.files.new_show import Opening, open_session
from engine.log.formats import NewerVersion
from engine.log.session import Session
from engine.show.state import Show
from engine.store import report, second_folder
from engine.store.backups import Backups
from engine.store.keys import PhoneKeys
from engine.store.shows import Damaged

from ...live.hosting import CHOSEN_HOST
from ..state import NewShowDrawer
from .view import Act, Request


class Command(Act, frozen=True):
    @abstractmethod
    def run(self, request: Request) -> Phrase | None:
        """Make the change, inside one transaction, and return any notice for the dealer."""


# Shows


class _SitDown(Command, frozen=True):
    def follow(self, request: Request) -> None:
        request.opened.sit_down(request.store.live_id() or "")


class BeginShow(_SitDown, frozen=True):
    form: Opening = field(default_factory=Opening)

    def run(self, request: Request) -> None:
        session = open_session(self.form)
        store, earlier = request.store, _with_the_same_cast(request, session.show)
        store.add(session)
        if earlier:
            PhoneKeys(store.db, session.info.id).follow(earlier, session.show.names)
        store.go_live(session.info.id)


def _with_the_same_cast(request: Request, new: Show) -> Session | None:
    """The show that the form was filled from; or the live one, if either cast holds the other."""
    drawer, store = request.opened.drawer, request.store
    with suppress(Damaged, NewerVersion):
        if isinstance(drawer, NewShowDrawer) and drawer.like in store:
            return store.load(drawer.like)
        if live := store.live():
            ours, theirs = ({*map(fold, it.names.values())} for it in (new, live.show))
            return live if ours <= theirs or theirs <= ours else None
    return None


class GoLive(_SitDown, frozen=True):
    id: str

    def run(self, request: Request) -> None:
        request.store.go_live(self.id)


class ReplaceLink(Command, frozen=True):
    player: PlayerId

    def run(self, request: Request) -> Phrase:
        PhoneKeys(request.store.db, request.tap.session).replace(self.player)
        return say("The old link no longer works.")


# Backups


class BackUp(Command, frozen=True):
    in_place = True

    def run(self, request: Request) -> Phrase:
        if Backups(request.store).make() is None:
            raise refuse("There is nothing to back up yet.")
        return say("A backup has been made.")


class Restore(Command, frozen=True):
    name: str
    #: The id of a show that was deleted for good.
    only: str | None = None

    def run(self, request: Request) -> Phrase:
        backups = Backups(request.store)
        return backups.restore(backups.folder / PurePath(self.name).name, self.only)


class ChooseSecondFolder(Command, frozen=True):
    in_place = True

    folder: str = ""

    def run(self, request: Request) -> None:
        second_folder.choose(request.store.db, self.folder)


class DismissReport(Command, frozen=True):
    def run(self, request: Request) -> None:
        request.store.db.set(report.SETTING, None)


# The phones


class LockPhones(Command, frozen=True):
    in_place = True

    on: bool = True

    def run(self, request: Request) -> None:
        store, id, show = request.store, request.tap.session, request.session.show
        if request.tap.moment == show.moment:
            store.cue(id, (locked if self.on else reopened)(store.cues(id), show))


class Admit(Command, frozen=True):
    #: The application's.
    id: int

    def run(self, request: Request) -> None:
        hosting, session = request.hosting, request.tap.session
        application = hosting.lobby.find(self.id, session)
        hosting.require_free(session, application.player)
        key = PhoneKeys(hosting.store.db, session).for_a_new_phone(application.player)
        hosting.lobby.admit(application, key)


class TurnAway(Command, frozen=True):
    in_place = True

    def run(self, request: Request) -> None:
        request.hosting.lobby.turn_away(request.tap.session)


class ChooseHost(Command, frozen=True):
    """Says which of this machine's addresses the QR codes name."""

    in_place = True

    host: str

    def run(self, request: Request) -> None:
        if self.host not in network.addresses(self.host):
            raise refuse("This laptop no longer has that address.")
        request.store.db.set(CHOSEN_HOST, self.host)

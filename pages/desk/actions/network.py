"""The errand that says which of this machine's addresses the QR codes name."""

from engine.base import network
from engine.base.words import refuse

from ...live.hosting import CHOSEN_HOST
from .commands import Command
from .view import Request


class ChooseHost(Command, frozen=True):
    in_place = True

    host: str

    def run(self, request: Request) -> None:
        if self.host not in network.addresses(self.host):
            raise refuse("This laptop no longer has that address.")
        request.store.db.set(CHOSEN_HOST, self.host)

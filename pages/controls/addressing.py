"""The errand that says which of this machine's addresses the QR codes name."""

from engine import network
from engine.words import refuse

from ..live.venue import CHOSEN_HOST
from .acts import Request
from .errands import Errand


class ChooseHost(Errand, frozen=True):
    in_place = True

    host: str

    def run(self, request: Request) -> None:
        if self.host not in network.addresses(self.host):
            raise refuse("This laptop no longer has that address.")
        request.store.db.set(CHOSEN_HOST, self.host)

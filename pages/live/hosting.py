"""How this server was started: its store, its address and its key."""

import ipaddress
import os
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar

import segno
import streamlit as st
from markupsafe import Markup

from engine.audience.lobby import Lobby
from engine.base import network
from engine.base.words import PlayerId, Who, refuse
from engine.store.keys import PhoneKeys, dealer_key
from engine.store.sessions import Store

from .screen import Screen

STATIC = Path(__file__).parent / "static"
#: The setting that holds the address chosen for the QR codes.
CHOSEN_HOST = "host"
#: Begins the address of each of a rehearsal's screens.
REHEARSAL = "/rehearsal"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def qr_code(address: str) -> Markup:
    return Markup(
        segno.make(address, micro=False).svg_inline(light="#fff", omitsize=True, border=3)
    )


@dataclass
class Hosting:
    store: Store
    address: str
    lan: bool
    #: The screens that are open now. The set is replaced whole, since another thread reads it.
    screens: frozenset[Screen] = frozenset()
    lobby: Lobby = field(default_factory=Lobby)
    #: See `rehearsal_of`.
    rehearsal: "Hosting | None" = None
    root: ClassVar[str] = ""

    @property
    def is_rehearsal(self) -> bool:
        return self.root == REHEARSAL

    def follow_up(self) -> None:
        """What follows by itself after each tap. In a real show, nothing does."""

    @property
    def port(self) -> int:
        return int(os.environ.get("GARNET_DESK_PORT") or st.get_option("server.port"))

    @property
    def locked(self) -> bool:
        return self.lan or not is_loopback(self.address)

    @cached_property
    def key(self) -> str:
        return dealer_key(self.store.db.folder)

    @property
    def desk_url(self) -> str:
        is_open = self.address in network.EVERY_ADDRESS
        host = network.loopback(self.address) if is_open else self.address
        return self.url(host, f"/?key={self.key}" if self.locked else "/")

    def hosts(self) -> dict[str, str]:
        """The addresses that a phone might reach, likeliest first, with their adapters' names."""
        if self.address not in network.EVERY_ADDRESS:
            return {self.address: ""}
        return network.addresses(self.address) or {network.loopback(self.address): ""}

    def host(self) -> str:
        """The address in the QR codes: the dealer's choice, while this machine has it."""
        hosts, chosen = self.hosts(), self.store.db.setting(CHOSEN_HOST)
        return chosen if chosen in hosts else next(iter(hosts))

    def phone_url(self, host: str, session: str, player: PlayerId) -> str:
        return self.url(host, f"/phone?key={PhoneKeys(self.store.db, session).of(player)}")

    @property
    def seats(self) -> frozenset[tuple[str, PlayerId]]:
        """The shows and players whose phones are connected now."""
        return frozenset(screen.seat for screen in self.screens if screen.seat)

    def connected(self, session: str) -> frozenset[PlayerId]:
        return frozenset(player for id, player in self.seats if id == session)

    def require_free(self, session: str, player: PlayerId) -> None:
        """A name is not given away while its phone is connected."""
        if player in self.connected(session):
            raise refuse(
                "{who} has a phone connected. Only the dealer can free that name, by replacing "
                "its link.",
                who=Who(player),
            )

    def url(self, host: str, path: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.root}{path}"


@cache
def hosting() -> Hosting:
    address = os.environ.get("GARNET_DESK_ADDRESS") or st.get_option("server.address") or ""
    return Hosting(Store(), address, lan=bool(os.environ.get("GARNET_DESK_LAN")))

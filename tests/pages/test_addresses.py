"""Which address the QR codes name, on a stand-in for a laptop with several adapters."""

import errno
import socket
from unittest.mock import MagicMock

import pytest
from ifaddr import IP, Adapter

from engine.base import network
from engine.base.network import default_route
from engine.base.voice import Voice
from pages.desk.screen import DeskScreen
from pages.kit.page import kit_page
from pages.live.hosting import Hosting
from pages.live.templating import render
from tests.screens import Tab, put_live
from tests.table import miner

WIFI, CABLE, VIRTUAL = "10.0.0.7", "172.20.1.2", "192.168.56.1"


@pytest.fixture
def laptop(monkeypatch):
    adapters = {
        "127.0.0.1": "Loopback",
        ("fe80::1", 0, 1): "Teredo",
        "169.254.3.4": "Bluetooth",
        VIRTUAL: "VirtualBox Host-Only Ethernet Adapter",
        CABLE: "USB <Ethernet>",
        WIFI: "Wireless 6",
    }

    def get_adapters():
        return [Adapter("{id}", name, [IP(ip, 24, "")]) for ip, name in adapters.items()]

    monkeypatch.setattr(network.ifaddr, "get_adapters", get_adapters)
    monkeypatch.setattr(network, "default_route", lambda: WIFI)
    monkeypatch.setenv("GARNET_DESK_PORT", "8501")
    return adapters


@pytest.fixture
def hosting(store, laptop):
    put_live(store, miner())
    return Hosting(store, "0.0.0.0", lan=True)


def drawer(hosting, name):
    tab = Tab(lambda: DeskScreen(hosting), opened={"at_desk": True})
    tab.do(act={"do": "Open", "drawer": {"name": name}})
    return tab


def kit(hosting, **query):
    session = hosting.store.live()
    return kit_page(session, session.show, hosting, query)


def test_the_default_routes_address_comes_first_and_a_virtual_one_last(laptop, monkeypatch):
    assert list(network.addresses()) == [WIFI, CABLE, VIRTUAL]
    monkeypatch.setattr(network, "default_route", lambda: None)
    assert list(network.addresses()) == [CABLE, WIFI, VIRTUAL]


def test_the_route_is_looked_up_without_sending_and_there_may_be_none(monkeypatch):
    opening = MagicMock()
    probe = opening.return_value.__enter__.return_value
    probe.getsockname.return_value = WIFI, 50_000
    monkeypatch.setattr(socket, "socket", opening)
    assert default_route() == WIFI
    opening.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    assert [call[0] for call in probe.method_calls] == ["connect", "getsockname"]
    probe.connect.side_effect = OSError(errno.ENETUNREACH, "Network is unreachable")
    assert default_route() is None


def test_the_choice_reaches_every_code_for_as_long_as_the_laptop_has_it(hosting, laptop):
    phones = drawer(hosting, "phones")
    assert f"http://{WIFI}:8501/stage" in phones.text
    assert f"{CABLE} USB <Ethernet>" in phones.text
    phones.do(act={"do": "ChooseHost", "host": CABLE})
    phones.do(act={"do": "Open", "drawer": {"name": "phones", "player": "D"}})
    assert f"http://{CABLE}:8501/phone?key=" in phones.text

    restarted = Hosting(hosting.store, "0.0.0.0", lan=True)
    assert f"http://{CABLE}:8501/stage" in drawer(restarted, "stage").text
    assert kit(restarted).host == CABLE
    assert Hosting(hosting.store, WIFI, lan=True).host() == WIFI

    name = laptop.pop(CABLE)
    assert kit(restarted).host == WIFI
    (refusal,) = phones.send(phones.tap(act={"do": "ChooseHost", "host": CABLE}))
    assert refusal == "This laptop no longer has that address."
    laptop[CABLE] = name
    assert restarted.host() == CABLE


def test_a_choice_on_the_kits_page_is_remembered_too(hosting):
    assert list(kit(hosting, host=CABLE).hosts) == [WIFI, VIRTUAL]
    assert (kit(hosting, host="elsewhere.invalid").host, hosting.host()) == (CABLE, CABLE)


def test_the_drawer_says_what_to_try(hosting, laptop):
    text = drawer(hosting, "phones").text
    assert all(words in text for words in ("firewall", "Public", "Guest Wi-Fi"))
    assert "Only this laptop" not in text
    laptop.clear()
    assert "Only this laptop can open this address" in drawer(hosting, "phones").text


@pytest.mark.parametrize(
    "name", ["utun4", "tun0", "wg0", "WireGuard Tunnel", "TAP-Windows Adapter"]
)
def test_a_tunnel_comes_last_though_it_has_the_default_route(laptop, monkeypatch, name):
    laptop["10.8.0.2"] = name
    monkeypatch.setattr(network, "default_route", lambda: "10.8.0.2")
    assert list(network.addresses())[:2] == [CABLE, WIFI]


def test_a_kit_whose_codes_no_phone_can_open_says_so(hosting, laptop):
    def text():
        return render(kit(hosting), Voice(names=hosting.store.live().show.names))

    assert ("No phone can open" in text(), "hold on this network only" in text()) == (False, True)
    laptop.clear()
    assert text().count("No phone can open") == 2  # On the screen, and on the printed page.


def test_a_desk_on_ipv6_names_its_ipv6_addresses(store, laptop):
    hosting = Hosting(store, "::", lan=True)
    assert (hosting.desk_url[:18], hosting.hosts()) == ("http://[::1]:8501/", {"::1": ""})
    laptop["2001:db8::7", 0, 0] = "Wireless 6"
    assert hosting.url(hosting.host(), "/stage") == "http://[2001:db8::7]:8501/stage"

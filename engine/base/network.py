"""This machine's own addresses. Nothing here sends a packet beyond it."""

import re
import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("", "0.0.0.0", "::")
#: An address reserved for documentation, so only the default route leads there.
_FAR_AWAY = "203.0.113.1", 9
#: What virtual machines, containers and tunnels call their adapters.
_VIRTUAL = re.compile(
    r"virtualbox|vmware|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|anyconnect"
    r"|^(vbox|vmnet|virbr|docker|br-|u?tun|tap|wg|ppp|ipsec|zt)",
    re.IGNORECASE,
)
#: An open port answers at once. Windows would try a closed one for two seconds.
_SECONDS_TO_ANSWER = 0.2


def loopback(listening: str) -> str:
    return "::1" if ":" in listening else LOOPBACK


def addresses(listening: str = "") -> dict[str, str]:
    """The addresses that a phone might reach, likeliest first, each with its adapter's name.

    They are of the same family as the address that the desk listens on.
    """
    found = {
        str(ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if (ip := ip_address(it.ip if isinstance(it.ip, str) else it.ip[0]))
        and (ip.version == 6) == (":" in listening)
        and not (ip.is_loopback or ip.is_link_local)
    }
    routed = default_route()

    def rank(ip: str) -> tuple[bool, ...]:
        """A VPN takes the default route over, and phones are not on it."""
        return bool(_VIRTUAL.search(found[ip])), ip != routed, not ip.startswith("192.168.")

    return {ip: found[ip] for ip in sorted(found, key=rank)}


def default_route() -> str | None:
    """The default route's local address. Connecting a datagram socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def answers(address: str, port: int) -> bool:
    """Whether a program is listening there already. The address must be this machine's."""
    for host in (loopback(address), *addresses(address)) if address in EVERY_ADDRESS else [address]:
        try:
            socket.create_connection((host, port), _SECONDS_TO_ANSWER).close()
        except OSError:
            continue
        return True
    return False

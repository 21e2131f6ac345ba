"""This machine's own addresses. Nothing here sends a packet beyond it."""

import re
import socket

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("", "0.0.0.0", "::")
#: Set aside for documentation, so only the default route leads there.
_FAR_AWAY = "203.0.113.1", 9
#: What virtual machines, containers and tunnels call their adapters.
_VIRTUAL = re.compile(r"virtualbox|vmware|hyper-v|^(vbox|vmnet|virbr|docker|br-|u?tun)", re.I)
#: An open port answers at once. Windows would try a closed one for two seconds.
_SECONDS_TO_ANSWER = 0.2


def addresses() -> dict[str, str]:
    """Those that a phone might reach, likeliest first, each with its adapter's name."""
    found = {
        it.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str) and not it.ip.startswith(("127.", "169.254."))
    }
    routed = default_route()

    def rank(ip: str) -> tuple[bool, ...]:
        return ip != routed, bool(_VIRTUAL.search(found[ip])), not ip.startswith("192.168.")

    return {ip: found[ip] for ip in sorted(found, key=rank)}


def default_route() -> str | None:
    """The address that it leaves from. Connecting a datagram socket only looks the route up."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_FAR_AWAY)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def answers(address: str, port: int) -> bool:
    """Whether a program is listening there already. The address must be this machine's."""
    for host in (LOOPBACK, *addresses()) if address in EVERY_ADDRESS else (address,):
        try:
            socket.create_connection((host, port), _SECONDS_TO_ANSWER).close()
        except OSError:
            continue
        return True
    return False

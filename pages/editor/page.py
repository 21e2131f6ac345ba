"""`/games`."""

from ..server.gate import require_dealer


def render() -> None:
    require_dealer()
    from . import shelves  # It brings pandas, which the desk starts without.

    shelves.render()

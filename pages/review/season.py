"""The overview of the live show, or of another, at `/season`."""

from ..server.gate import require_dealer


def render() -> None:
    require_dealer()
    from . import browse  # It brings pandas, which the desk starts without.

    browse.render_season()

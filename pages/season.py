"""A show's results and its ledger, at `/season`."""

from .server.gate import require_dealer


def render() -> None:
    require_dealer()
    from .reviewing import accounts  # It brings pandas, which the desk starts without.

    accounts.render_page()

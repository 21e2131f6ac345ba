"""`/review` and `/season`. They work on copies, so a show in progress is never disturbed."""

from ..server.gate import require_dealer


def render() -> None:
    require_dealer()
    from . import browse  # It brings pandas, which the desk starts without.

    browse.render_review()


def render_season() -> None:
    require_dealer()
    from . import browse

    browse.render_season()

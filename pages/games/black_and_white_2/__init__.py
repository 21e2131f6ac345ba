"""Black and White II adds only its lamps to the first game's table."""

from ..black_and_white import BoutPresenter

PRESENTER = BoutPresenter()

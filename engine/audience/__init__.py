"""What the room and each player may see. A view lists its facts; it is never a censored state."""

from .players import player_view
from .room import contest_view, public_view
from .views import ContestView, DuelView, PlayerView, PublicView

__all__ = [
    "ContestView",
    "DuelView",
    "PlayerView",
    "PublicView",
    "contest_view",
    "player_view",
    "public_view",
]

"""The rules of the games and the show, the log and the store. Programs import `garnet_desk`."""

from .api import Desk, forecast, odds, settle
from .base.words import Refusal

__all__ = ["Desk", "Refusal", "forecast", "odds", "settle"]

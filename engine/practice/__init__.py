"""Trying a game before the night: the forecast, and the rehearsal."""

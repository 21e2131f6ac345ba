"""Slow work, done in another process so that no tap waits for it."""

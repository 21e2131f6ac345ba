"""The `garnet-desk` command."""

from .commands import main

__all__ = ["main"]

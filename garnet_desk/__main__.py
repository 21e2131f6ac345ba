"""`python -m garnet_desk`, for when the `garnet-desk` command is not on PATH."""

from .engine.cli import main

main()

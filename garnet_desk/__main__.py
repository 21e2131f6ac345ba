"""The `garnet-desk` command, and `python -m garnet_desk` for when that is not on PATH."""

import sys

from . import _HOME


def main() -> None:
    """The process is the desk's own, so it can have `engine`, `pages` and `app` as top names."""
    sys.path.insert(0, str(_HOME))
    from engine import cli

    cli.main()


if __name__ == "__main__":
    main()

"""The sessions that come with the desk."""

from functools import cache
from pathlib import Path

from ..files.reading import read_path
from ..log.session import Cover, Session
from ..words import Value, say

FOLDER = Path(__file__).parents[2] / "sample_sessions"

#: Each sample's title and note, by its file's name. They are here so that they are translated.
ABOUT = {
    "episode-5": (
        say("The Genius, season 3, episode 5"),
        say(
            "Teams, scores and balances are the broadcast's, as Chinese Wikipedia records them; "
            "letters stand for the players. The digs are invented to reach those scores: only the "
            "first haul, 46, is real."
        ),
    ),
    "kjg-four-players": (
        say("KJG for four"),
        say("An invented game, with purchases, auctions and rounds against the dealer."),
    ),
    "season": (
        say("An invented season"),
        say("Invented players, and games played by lot, from the first episode to the final."),
    ),
}


def about(cover: Cover) -> tuple[Value, Value]:
    """A session's title and note, which for a sample can be put into any language."""
    bundled = ABOUT.get(cover.id.removeprefix("sample-")) if cover.sample else None
    return bundled or (cover.title, cover.note)


@cache
def samples() -> dict[str, Session]:
    found = (read_path(path).session for path in sorted(FOLDER.glob("*.json")))
    return {session.cover.id: session for session in found}

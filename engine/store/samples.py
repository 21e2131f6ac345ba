"""The sessions that come with the desk."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..files.reading import read_path
from ..log.session import Cover, Session
from ..words import Value, say

FOLDER = Path(__file__).parents[2] / "sample_sessions"
#: The one that a newcomer is offered to deal.
TO_TRY = "sample-last-dig"


class About(NamedTuple):
    title: Value
    #: A line for its card.
    blurb: Value = ""
    #: Where its figures come from.
    note: Value = ""


#: By the file's name. The words are here so that they are translated.
ABOUT = {
    "last-dig": About(
        say("The last dig"),
        say("An invented Miner Game, three taps from its end."),
        say("Invented players, and games played by lot."),
    ),
    "episode-5": About(
        say("The Genius, season 3, episode 5"),
        say("The broadcast's scores, with invented digs."),
        say(
            "Teams, scores and balances are the broadcast's, as Chinese Wikipedia records them; "
            "letters stand for the players. The digs are invented to reach those scores: only the "
            "first haul, 46, is real."
        ),
    ),
    "kjg-four-players": About(
        say("KJG for four"),
        say("An invented game of cards and stakes."),
        say("An invented game, with purchases, auctions and rounds against the dealer."),
    ),
    "season": About(
        say("An invented season"),
        say("Six episodes and a final."),
        say("Invented players, and games played by lot, from the first episode to the final."),
    ),
}


def about(cover: Cover) -> About:
    """A session's words, which for a sample can be put into any language."""
    bundled = ABOUT.get(cover.id.removeprefix("sample-")) if cover.sample else None
    return bundled or About(cover.title, note=cover.note)


@cache
def samples() -> dict[str, Session]:
    found = (read_path(FOLDER / f"{name}.json").session for name in ABOUT)
    return {session.cover.id: session for session in found}

"""The sessions that come with the desk."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..base.words import Value, say
from ..files.reading import read_path
from ..log.session import Session, SessionInfo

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
    "black-and-white-2-episode-1": About(
        say("The Genius, season 3, the first death match"),
        say("Black and White II, with the broadcast's bids."),
        say(
            "The bids are the broadcast's, as benny3s/game records them from its scoreboard; "
            "letters stand for the players."
        ),
    ),
    "season": About(
        say("An invented season"),
        say("Six episodes and a final."),
        say("Invented players and times, and games played by lot, up to the final."),
    ),
}
SAMPLE_IDS = {f"sample-{name}": name for name in ABOUT}


def about(info: SessionInfo) -> About:
    """A session's words, which for a sample can be put into any language."""
    is_bundled = info.sample and info.id in SAMPLE_IDS
    return ABOUT[SAMPLE_IDS[info.id]] if is_bundled else About(info.title, note=info.note)


@cache
def bundled(id: str) -> Session:
    """A sample as it comes. Everybody shares it, so only a copy may be played on."""
    return read_path(FOLDER / f"{SAMPLE_IDS[id]}.json").session

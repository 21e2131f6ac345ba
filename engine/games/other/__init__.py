"""The host's own game: the dealer enters its scores or its result, and asks sealed questions."""

from collections.abc import Sequence
from random import Random

from ...base import limits
from ...base.entry import kinds_in
from ...base.words import Who, say
from ..contest.entries import Play
from ..contest.offers import Offer
from ..contest.stand_ins import Style
from ..contest.teaching import Blank, Kit, Slips, Teaching, in_slides, numbered
from ..game import Game
from . import asking, entries
from .match import OtherMatch

_ROUNDS, _SLIPS = 12, 8
_ROUNDS_BY_LOT = 3


def kit(match: OtherMatch) -> Kit:
    return Kit(
        Blank([say("round"), *map(Who, match.present)], numbered(_ROUNDS)),
        slips=[Slips(say("Your secret answer"), match.present, _SLIPS)],
    )


def _scoring(match: OtherMatch, offered: Sequence[Offer], lot: Random) -> list[Play]:
    """The desk does not know the rules, so a rehearsal has a few rounds of scores by lot."""
    if match.open_poll:
        return []
    if len(match.steps) >= _ROUNDS_BY_LOT and not match.entered:
        return [entries.Finish()]
    return [entries.Score(player, lot.randint(0, 10)) for player in match.unscored]


GAME = Game(
    key="other",
    name=say("Another game"),
    summary=say("Your own game. The desk keeps the scores, and collects secret answers."),
    contest=OtherMatch,
    start=entries.StartOther,
    plays=kinds_in(entries.__name__, Play) + kinds_in(asking.__name__, Play),
    seats=range(2, limits.TABLE + 1),
    teaching=Teaching(lambda match: in_slides(match.brief()), kit),
    hosts_own=True,
    styles={"random": Style(at_the_table=_scoring)},
    accounts=OtherMatch.accounts,
    saved_setup=OtherMatch.saved_setup,
)

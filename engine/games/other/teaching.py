"""The briefing and the kit of the host's own game."""

from ...base.words import Who, say
from ..contest.teaching import Blank, Kit, Slips, Teaching, in_slides, numbered
from .match import OtherMatch

_ROUNDS, _SLIPS = 12, 8


def kit(match: OtherMatch) -> Kit:
    return Kit(
        Blank([say("round"), *map(Who, match.present)], numbered(_ROUNDS)),
        slips=[Slips(say("Your secret answer"), match.present, _SLIPS)],
    )


TEACHING = Teaching(lambda match: in_slides(match.brief()), kit)

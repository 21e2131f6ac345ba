"""The briefing and the kit of the host's own duel."""

from ...base.words import Who, say
from ..contest.entries import written_rules
from ..contest.teaching import Blank, Cutout, Figure, Kit, Slide, Teaching, in_slides, numbered
from .duel import OtherDuel

_ROWS = 20


def slides(duel: OtherDuel) -> list[Slide]:
    opening = say("{unit}: each starts with {count}.", unit=duel.score_name, count=duel.opening)
    return in_slides([*written_rules(duel.text), opening, say("The dealer names the winner.")])


def kit(duel: OtherDuel) -> Kit:
    chips = [Cutout(Figure("chip", say("Chip")), 2 * duel.opening)] if duel.unit == "chips" else []
    return Kit(Blank([say("round"), *map(Who, duel.players)], numbered(_ROWS)), chips)


TEACHING = Teaching(slides, kit)

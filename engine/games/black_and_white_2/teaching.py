"""Black and White II's briefing and kit."""

from ...base.words import say
from ..black_and_white.bouts import COLOURS, ROUNDS
from ..black_and_white.teaching import blank, first_bout
from ..contest.teaching import A, B, Cutout, Figure, Kit, Slide, Slips, Teaching
from .duel import LAMPS, LOWEST_WHITE, POINTS_A_LAMP, LampDuel
from .entries import POINTS, StartLamps


def slides(duel: LampDuel) -> list[Slide]:
    bidding = [
        say("Each has 99 points for nine rounds. A bid is spent whether it wins or not."),
        say("The leader bids first, in secret."),
        say("A bid of 0 to 9 shows black, and a higher one white."),
    ]
    colours = [
        Figure("black-tile", COLOURS["black"], f"0–{LOWEST_WHITE - 1}"),
        Figure("white-tile", COLOURS["white"], f"{LOWEST_WHITE}–{POINTS}"),
    ]
    lamps = [
        say("The lamps show what is left: one, and one more for each full 20 points."),
        say("They change as soon as a bid is made."),
    ]
    ranges = [
        Figure("lamp", words, f"{(lit - 1) * POINTS_A_LAMP}–{lit * POINTS_A_LAMP - 1}", lit)
        for lit, words in LAMPS.items()
    ]
    winning = [
        say("The higher bid scores 1, and leads next. Five wins end it."),
        say("A draw scores nothing, and the lead stays."),
        say("The higher score after nine rounds wins."),
        say("If it is level, each has 33 points for three more rounds."),
    ]
    return [
        Slide(say("The bids"), bidding, colours),
        Slide(say("The lamps"), lamps, ranges),
        Slide(say("How to win"), winning, [Figure("crown")]),
    ]


def example(duel: LampDuel) -> Slide:
    return first_bout(LampDuel.begin(StartLamps(A, B)), 25, 7)


def kit(duel: LampDuel) -> Kit:
    return Kit(
        blank(duel, say("Write each duellist's bid.")),
        [Cutout(Figure("lamp", say("lamp")), len(LAMPS) * len(duel.players))],
        [Slips(say("Bid"), duel.players, each=ROUNDS + duel.tie_break)],
    )


TEACHING = Teaching(slides, kit, example)

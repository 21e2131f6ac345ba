"""Black and White II (흑과 백 II): 99 points each, bid in secret.

The room sees each bid's colour, and lamps for what is left.
"""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from ..base.entry import Player
from ..base.fields import Number
from ..base.words import Phrase, PlayerId, Refusal, Value, Who, refuse, say
from .black_and_white.bouts import COLOURS, ROUNDS, Bouts, Colour, example, numbers_played
from .black_and_white.sheet import layout
from .contest.duelling import DUEL_ROLES, PAIR, StartDuel
from .contest.entries import Answer
from .contest.offers import Asks, Purse
from .contest.teaching import Cutout, Figure, Kit, Slide, Slips, Teaching
from .game import Game

NAME = say("Black and White II")
POINTS = 99
BID = Number(say("bid"), 0, POINTS)


class StartLamps(StartDuel, frozen=True, tag="lamps.start"):
    title = say("Black and White II begins")


class BidPoints(Answer, frozen=True, tag="lamps.bid"):
    title = say("Bid")
    sentence = say("Bid by {who}")
    noun, nouns = say("bid"), say("bids")
    says = "points"
    turns_over = False
    in_turn = True

    player: Player
    points: Annotated[int, BID]


TIE_BREAK_POINTS = 33
POINTS_A_LAMP = 20
LOWEST_WHITE = 10
WINS_TO_END = 5
LAMPS = {
    1: say("one lamp"),
    2: say("two lamps"),
    3: say("three lamps"),
    4: say("four lamps"),
    5: say("five lamps"),
}


class LampDuel(Bouts, frozen=True, kw_only=True):
    name = NAME
    tie_break = 3
    move = BidPoints("", 0)
    turn_call = say("{who} to bid.")
    tie_break_call = say("It is level, so each has 33 points for three more rounds.")
    hand_name = say("Points left")

    @staticmethod
    def colour(number: int) -> Colour:
        return "white" if number >= LOWEST_WHITE else "black"

    def remaining(self, player: PlayerId) -> int:
        return (POINTS if self.round <= ROUNDS else TIE_BREAK_POINTS) - sum(self.spent(player))

    def lamps(self, player: PlayerId) -> int:
        return 1 + self.remaining(player) // POINTS_A_LAMP

    def playable(self, player: PlayerId, purse: Purse) -> Asks:
        return {"points": Number(BID.label, 0, self.remaining(player))}

    def not_held(self, move: BidPoints) -> Refusal:
        return refuse("{who} has fewer points left than that.", who=Who(move.player))

    def seen_hand(self, player: PlayerId) -> dict[str, int]:
        return {"lamps": self.lamps(player)}

    def settled(self) -> Self:
        after = super().settled()
        winner = after.steps[-1].winner
        is_fifth_win = winner is not None and after.scores[winner] >= WINS_TO_END
        return (
            after.finish() if is_fifth_win and self.round <= ROUNDS and not after.level else after
        )

    def signals(self, player: PlayerId) -> Iterator[Phrase]:
        yield from super().signals(player)
        yield say("{who} has {lamps}.", who=Who(player), lamps=LAMPS[self.lamps(player)])

    def told(self, player: PlayerId) -> Value:
        return super().told(player), LAMPS[self.lamps(player)]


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


def kit(duel: LampDuel) -> Kit:
    return Kit(
        duel.blank_sheet(say("Write each duellist's bid.")),
        [Cutout(Figure("lamp", say("lamp")), len(LAMPS) * len(duel.players))],
        [Slips(say("Bid"), duel.players, each=ROUNDS + duel.tie_break)],
    )


GAME = Game(
    key="black-and-white-2",
    name=NAME,
    summary=say("99 points each, bid in secret. The higher bid scores."),
    contest=LampDuel,
    start=StartLamps,
    plays=(BidPoints,),
    seats=PAIR,
    teaching=Teaching(slides, kit, partial(example, 25, 7)),
    roles=DUEL_ROLES,
    sheet=layout(StartLamps, BidPoints, BID),
    charts=(partial(numbers_played, say("Bids, round by round")),),
)

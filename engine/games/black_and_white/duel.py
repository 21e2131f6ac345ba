"""Black and White's rules, slides and kit. Tiles lie face down, and show only their colours."""

from ...base.words import PlayerId, Refusal, Value, Who, refuse, say
from ..contest.offers import Asks, Pick, Purse
from ..contest.teaching import Cutout, Figure, Kit, Slide
from .bouts import COLOURS, ROUNDS, Bouts, Colour
from .entries import NAME, TILES, LayTile


class TileDuel(Bouts, frozen=True, kw_only=True):
    name = NAME
    tie_break = ROUNDS
    move = LayTile("", 0)
    turn_call = say("{who} to lay a tile.")
    tie_break_call = say("It is level, so both take nine fresh tiles.")
    hand_name = say("Your tiles")

    @staticmethod
    def colour(number: int) -> Colour:
        return "white" if number % 2 else "black"

    def hand(self, player: PlayerId) -> tuple[int, ...]:
        spent = self.spent(player)
        return tuple(tile for tile in TILES if tile not in spent)

    def playable(self, player: PlayerId, purse: Purse) -> Asks:
        return {"tile": Pick(self.hand(player), among=tuple(TILES))}

    def not_held(self, move: LayTile) -> Refusal:
        return refuse("{who} has played that tile already.", who=Who(move.player))

    def seen_hand(self, player: PlayerId) -> dict[str, int]:
        colours = list(map(self.colour, self.hand(player)))
        return {colour: colours.count(colour) for colour in COLOURS}

    def remaining(self, player: PlayerId) -> Value:
        return self.hand(player) or "–"


def slides(duel: TileDuel) -> list[Slide]:
    tiles = [
        say("Each has the tiles 0 to 8, to play once. Even ones are black, and odd ones white.")
    ]
    play = [
        say("The leader lays a tile face down, and then the other does."),
        say("Only the dealer reads them. The higher scores 1, and leads next."),
        say("A draw scores nothing, and the lead stays."),
    ]
    winning = [
        say("The higher score after nine rounds wins."),
        say("If it is level, both take nine fresh tiles."),
    ]
    return [
        Slide(say("Nine tiles"), tiles, [duel.face(tile) for tile in TILES]),
        Slide(
            say("A round"), play, [Figure(f"{c}-tile", it, mark="?") for c, it in COLOURS.items()]
        ),
        Slide(say("How to win"), winning, [Figure("crown")]),
    ]


def kit(duel: TileDuel) -> Kit:
    tiles = [
        Cutout(Figure("white-tile", mark=tile), len(duel.players), back=duel.face(tile).shape)
        for tile in TILES
    ]
    screens = say("A book or a box for each duellist, to keep the numbers behind")
    return Kit(duel.blank_sheet(say("Write each duellist's tile.")), tiles, bring=[screens])

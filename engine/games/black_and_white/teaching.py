"""Black and White's briefing and kit, and the parts of them that its sequel shares."""

from msgspec.structs import replace

from ...base.words import Phrase, Who, say
from ..contest.teaching import Blank, Cutout, Figure, Kit, Slide, Teaching, numbered
from .bouts import COLOURS, ROUNDS, Bouts
from .duel import TileDuel
from .entries import TILES, StartTiles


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
        Slide(say("Nine tiles"), tiles, [_face(duel, tile) for tile in TILES]),
        Slide(
            say("A round"), play, [Figure(f"{c}-tile", it, mark="?") for c, it in COLOURS.items()]
        ),
        Slide(say("How to win"), winning, [Figure("crown")]),
    ]


def _face(duel: Bouts, number: int, label: str = "") -> Figure:
    return Figure(f"{duel.colour(number)}-tile", label, mark=number)


def example(duel: TileDuel) -> Slide:
    return first_bout(TileDuel.begin(StartTiles("A", "B")), 6, 3)


def first_bout(fresh: Bouts, led: int, followed: int) -> Slide:
    for player, number in ("A", led), ("B", followed):
        move = replace(fresh.move, player=player, **{fresh.move.says: number})
        fresh = fresh.take(move, lambda player: 0)
    bout = fresh.preview()
    figures = [_face(fresh, number, player) for player, number in bout.numbers.items()]
    return Slide.example([*bout.explain(), say("The room never learns the numbers.")], figures)


def kit(duel: TileDuel) -> Kit:
    tiles = [
        Cutout(Figure("white-tile", mark=tile), len(duel.players), back=_face(duel, tile).shape)
        for tile in TILES
    ]
    screens = say("A book or a box for each duellist, to keep the numbers behind")
    return Kit(blank(duel, say("Write each duellist's tile.")), tiles, bring=[screens])


def blank(duel: Bouts, what: Phrase) -> Blank:
    note = say("{what} The rows after round {last} are for a tie-break.", what=what, last=ROUNDS)
    return Blank(
        [say("round"), say("leads"), *map(Who, duel.players)],
        numbered(ROUNDS + duel.tie_break),
        note,
    )


TEACHING = Teaching(slides, kit, example)

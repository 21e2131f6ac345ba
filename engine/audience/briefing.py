"""The slides that teach a contest: the game's own, what is at stake in the show, and an example."""

from collections.abc import Iterator

from msgspec import Struct

from ..base.words import Phrase, Refusal, Value, say
from ..games import game_of
from ..games.contest.entries import Start
from ..games.contest.protocol import Contest
from ..games.contest.teaching import Figure, Slide
from ..log.typed import read_entry
from ..show.episode import GUESTS_RULE
from ..show.referee import apply
from ..show.state import Show
from .cues import Cues


class Briefing(Struct, frozen=True):
    title: Value
    slides: list[Slide]
    #: The index of the slide on the stage.
    at: int = 0

    @classmethod
    def of(cls, show: Show, at: int = 0) -> "Briefing | None":
        """The briefing of the contest on the table, if there is one."""
        if (contest := show.on_the_table) is None:
            return None
        teaching = game_of(contest).teaching
        slides = [*teaching.slides(contest), *_stakes(show, contest)]
        slides += [teaching.example(contest)] if teaching.example else []
        return cls(contest.title, slides, max(0, min(at, len(slides) - 1)))


def briefed(show: Show, cues: Cues) -> Show:
    """The show as it would be if the contest that the room is being taught had begun."""
    start = planned_start(show, cues) if cues.taught else None
    return apply(show, start) if start else show


def planned_start(show: Show, cues: Cues) -> Start | None:
    if cues.planned is None:
        return None
    try:
        apply(show, start := read_entry(cues.planned, show))
    except Refusal:  # One of its players has left since.
        return None
    return start if isinstance(start, Start) else None


def _stakes(show: Show, contest: Contest) -> Iterator[Slide]:
    title = say("At stake")
    if show.duel is None:
        figures = [Figure("token", say("Token of life")), Figure("danger", say("Candidate"))]
        yield Slide(title, list(_in_a_match(show, contest)), figures)
    elif show.duel.role == "death_match":
        yield Slide(title, list(_in_a_death_match(show)), [Figure("danger")])
    elif show.duel.role == "final":
        lines = [
            say("The final is best of three. The champion's garnets are the prize."),
            say("Each garnet is worth {amount}.", amount=show.worth(1)),
        ]
        yield Slide(title, lines, [Figure("crown"), Figure("garnet")])


def _in_a_match(show: Show, contest: Contest) -> Iterator[Phrase]:
    if contest.outcome.knockout:
        yield say("Every winner gets a token of life.")
        yield say("All who are left at the end face elimination.")
        return
    yield say("Whoever comes first wins a token of life.")
    if show.awards_black_garnets:
        yield say("A sole winner also gets a black garnet, and a spare token to give away.")
    else:
        yield say("A sole winner also gets a spare token to give away.")
    yield say("Whoever comes last picks somebody without a token, for the death match.")
    if contest.guests:
        yield GUESTS_RULE


def _in_a_death_match(show: Show) -> Iterator[Phrase]:
    if show.terms.loser_garnets == "winner":
        yield say("The loser leaves the show, and their garnets go to the winner.")
    else:
        yield say("The loser leaves the show, and their garnets go to the bank.")
    if show.awards_black_garnets:
        yield say("The winner gets a black garnet.")

"""A way to point at any one contest of a session."""

from msgspec import Struct

from ..show.result import Result
from ..show.state import Show
from .replay import AppliedEntry
from .session import Session


class ContestRef(Struct, frozen=True):
    """An episode's main match, or a duel at the desk."""

    #: Among the show's episodes, or among its duels.
    index: int
    is_duel: bool = False

    def result(self, show: Show) -> Result:
        return (show.duels if self.is_duel else show.episodes)[self.index].result

    def applied(self, session: Session) -> list[AppliedEntry]:
        return (session.duel_lines if self.is_duel else session.episode_lines)(self.index)


def contest_refs(show: Show) -> list[ContestRef]:
    """In the order of play."""
    places = {ContestRef(at): (at, 1) for at in range(len(show.episodes))}
    for index, duel in enumerate(show.duels):
        places[ContestRef(index, is_duel=True)] = duel.at, 2 if duel.role == "death_match" else 0
    return sorted(places, key=places.__getitem__)

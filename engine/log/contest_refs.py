"""A way to point at any one contest of a session."""

from bisect import bisect_left, bisect_right

from msgspec import Struct

from ..base.words import Phrase, say
from ..show.duel import ROLES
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

    def name(self, show: Show) -> str:
        """What the review's address calls it."""
        return f"duel-{self.index + 1}" if self.is_duel else str(show.episodes[self.index].number)

    def title(self, show: Show) -> Phrase:
        if not self.is_duel:
            episode = show.episodes[self.index]
            return say("Episode {number} · {game}", number=episode.number, game=episode.match.title)
        duel = show.duels[self.index]
        place = ROLES[duel.role]
        if duel.role == "death_match":
            place = say("Episode {number}, death match", number=show.episodes[duel.at].number)
        return say("{place} · {game}", place=place, game=duel.contest.title)

    def applied(self, session: Session) -> list[AppliedEntry]:
        """The entries from the start of the duel or the episode to its close."""

        def closed_before(applied: AppliedEntry) -> int:
            return len(applied.before.past_duels if self.is_duel else applied.before.past)

        first = bisect_left(session.applied, self.index, key=closed_before)
        end = bisect_right(session.applied, self.index, key=closed_before)
        entries = session.applied[first:end]
        if not self.is_duel:
            return [it for it in entries if it.before.episode or it.after.episode]
        entries = [it for it in entries if it.before.duel or it.after.duel]
        # Any earlier start is of a duel that was given up before its first move.
        return entries[max(at for at, it in enumerate(entries) if not it.before.duel) :]


def current_ref(show: Show) -> ContestRef | None:
    """The contest that the standings follow."""
    if show.duel:
        return ContestRef(len(show.past_duels), is_duel=True)
    return ContestRef(len(show.past)) if show.episode else None


def contest_refs(show: Show) -> list[ContestRef]:
    """In the order of play."""
    places = {ContestRef(at): (at, 1) for at in range(len(show.episodes))}
    for index, duel in enumerate(show.duels):
        places[ContestRef(index, is_duel=True)] = duel.at, 2 if duel.role == "death_match" else 0
    return sorted(places, key=places.__getitem__)

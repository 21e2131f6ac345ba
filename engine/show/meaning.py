"""What an entry meant where it stood, beyond what it says. No correction may shift that unasked."""

from msgspec.structs import replace

from ..contest.entries import Play
from ..entry import Entry
from ..words import Phrase, Who, everyone, say
from .duel import Verdict
from .entries import (
    BlackMission,
    CloseEpisode,
    DeathMatch,
    EndDuel,
    FinalGame,
    GiveToken,
    PickOpponent,
    StartFinal,
)
from .episode import Episode
from .state import Show


def meaning(entry: Entry, before: Show, after: Show) -> Phrase | None:
    if isinstance(entry, Play):
        contest = after.on_the_table
        return contest.meaning(entry) if contest else None
    match entry:
        case GiveToken(taker) if taker:
            giver = everyone(before.require_episode().rewarded)
            return say("{giver} gives the spare token to {who}", giver=giver, who=Who(taker))
        case PickOpponent() | BlackMission():
            return after.require_episode().pairing
        case DeathMatch():
            return _who_won(after.require_episode().verdicts[-1])
        case CloseEpisode():
            return _closing(entry, before.require_episode())
        case StartFinal():
            return say("The final is between {who}", who=everyone(sorted(before.contenders)))
        case FinalGame() if after.final:
            return _who_won(after.final.verdicts[-1])
        case EndDuel() if verdict := after.past_duels[-1].verdict:
            return _who_won(verdict)
    return None


def _who_won(verdict: Verdict) -> Phrase:
    """By how much is no part of what was confirmed."""
    return replace(verdict, score=()).describe()


def _closing(entry: CloseEpisode, episode: Episode) -> Phrase | None:
    """Who goes out at the close depends on who was at risk."""
    if not (entry.out or episode.due_out):
        return None
    return say(
        "Out: {who}. Candidates: {candidates}",
        who=everyone(entry.out),
        candidates=everyone(p for p in episode.standing if p in episode.at_risk),
    )

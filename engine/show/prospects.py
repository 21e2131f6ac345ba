"""Who would win, be the candidate and take each team's garnets, if the match ended now."""

from msgspec import Struct

from ..base.words import Phrase, PlayerId, Value, everyone, say
from ..games.contest.protocol import Team
from ..games.contest.ranking import flat
from .state import Show


class Prospects(Struct, frozen=True):
    winners: tuple[PlayerId, ...] = ()
    candidates: tuple[PlayerId, ...] = ()
    teams: tuple[Team, ...] = ()
    #: The match is over, so these are its result.
    final: bool = False

    def team_of(self, player: PlayerId) -> Team | None:
        return next((team for team in self.teams if player in team.members), None)


def prospects(show: Show) -> Prospects:
    """The prospects of the open match. Until something is scored, they hold only its teams."""
    if show.episode is None or show.duel:
        return Prospects()
    episode, match = show.episode, show.episode.match
    teams = match.team_standings()
    if match.finished:
        return Prospects(episode.winners, episode.nominated, teams, final=True)
    if not (episode.result.has_scores and match.has_prospects):
        return Prospects(teams=tuple(Team(t.number, t.members, t.total) for t in teams))
    outcome = match.finish().outcome
    # Where all who have not won are at risk, the worst of them goes to the death match.
    return Prospects(flat(outcome.winners), flat(outcome.candidates[:1]), teams)


def shifts(before: Prospects, after: Prospects) -> list[Phrase]:
    """How a settlement changes the prospects."""
    old, new = _worded(before), _worded(after)
    moved = [
        say("{what}: {old} → {new}.", what=what, old=old[what][1], new=words)
        for what, (players, words) in new.items()
        if set(old[what][0]) != set(players)
    ]
    if moved or not (after.winners or after.candidates or after.teams):
        return moved
    if after.teams:
        return [say("The winner, the candidate and the teams' garnets stay as they are.")]
    return [say("The winner and the candidate stay as they are.")]


def _worded(prospects: Prospects) -> dict[Phrase, tuple[tuple[PlayerId, ...], Value]]:
    words = {
        say("Winner"): (prospects.winners, everyone(prospects.winners)),
        say("Candidate"): (prospects.candidates, everyone(prospects.candidates)),
    }
    for team in prospects.teams:
        level = say("nobody ({who} are level)", who=everyone(team.top))
        takers = everyone(team.paid) if team.paid or not team.top else level
        words[say("Team {team}'s garnets", team=team.number)] = team.paid, takers
    return words

"""How a match would have ended with one other bid."""

from msgspec.structs import replace

from ...base.words import PlayerId
from ..contest.protocol import Outcome
from .match import MinerMatch
from .settlement import settle


def outcome_if(match: MinerMatch, at: int, player: PlayerId, amount: int) -> Outcome:
    """No dig depends on the scores, so what one dig pays differently is carried to the end."""
    if player not in (real := match.steps[at]).bids:
        return match.outcome
    other = settle(real.round, real.dig, {**real.bids, player: amount})
    scores = {p: match.scores[p] - was + other.changes[p] for p, was in real.changes.items()}
    return Outcome.by_rank(replace(match, scores=match.scores | scores))

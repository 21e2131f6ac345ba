"""Entries that the rules allow but that are more often a slip. The desk asks before them."""

from ..base.entry import Entry
from ..base.words import Phrase, PlayerId, everyone, say
from ..games.contest.entries import Play
from ..games.contest.ranking import confirm_empty_result
from .referee import apply
from .rulings import EndMatch, RuleResult, Ruling
from .state import Show


def confirmation(show: Show, entry: Entry) -> Phrase | None:
    """The question to ask, if any. An entry that does not fit raises its Refusal instead."""
    if isinstance(entry, Play):
        question = show.require_contest().confirmation(entry)
        if question:
            apply(show, entry)
        return question
    after = apply(show, entry)
    if show.contenders and not after.contenders:
        return say("This leaves nobody in the show. Is everybody out?")
    if isinstance(entry, RuleResult):
        return confirm_empty_result(entry.winners, entry.candidates)
    if isinstance(entry, EndMatch) and not after.duel and (result := after.result):
        all_level = len(result.ranking) == 1 and result.winners and result.candidates
        return (
            say("All are level, so all would win and be candidates. End it?") if all_level else None
        )
    protected = [player for player in _protected(after) if player not in _protected(show)]
    if protected and isinstance(entry, Ruling) and show.contest is None:
        return say("Is the candidate, {who}, to hold a token of life?", who=everyone(protected))
    return None


def _protected(show: Show) -> list[PlayerId]:
    episode = show.episode
    return [player for player in episode.nominated if player in episode.tokens] if episode else []

"""Entries that the rules allow but that are more often a mistake. The desk asks before them."""

from ..base.entry import Entry
from ..base.words import Phrase, PlayerId, everyone, say
from ..games.contest.entries import Play
from ..games.contest.ranking import confirm_empty_result
from .referee import apply
from .rulings import EndMatch, RuleResult, Ruling, Withdraw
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
    tokens = show.episode.tokens if show.episode else frozenset()
    if (holders := sorted(tokens & (after.eliminated - show.out))) and not isinstance(
        entry, Withdraw
    ):
        return say("A token of life protects {who}. Eliminate all the same?", who=everyone(holders))
    protected = [player for player in _protected(after) if player not in _protected(show)]
    if not (protected and isinstance(entry, Ruling) and show.contest is None):
        return None
    if after.require_episode().opponent in protected:
        return say("Is the opponent, {who}, to hold a token of life?", who=everyone(protected))
    return say("Is the candidate, {who}, to hold a token of life?", who=everyone(protected))


def _protected(show: Show) -> list[PlayerId]:
    """Those who are at risk, and hold a token all the same."""
    if (episode := show.episode) is None:
        return []
    at_risk = dict.fromkeys((*episode.nominated, *episode.duellists))
    return [player for player in at_risk if player in episode.tokens]

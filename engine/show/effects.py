"""What an entry did, read off the show before and after it, whatever its kind.

A correction may change what the rules work out, such as scores and prizes. It may not change what
a later entry decided or booked, unless the dealer agrees.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..base.words import Phrase, Who, everyone, say
from .duel import Verdict
from .ledger import Transfer, money, party
from .state import Show


class Effect(NamedTuple):
    decided: tuple[Phrase, ...]
    booked: tuple[Phrase, ...]


_NOTHING = Effect((), ())


def effect_of(before: Show, after: Show) -> Effect:
    # Nearly every entry is of a match in play, where nothing else can be decided.
    match = after.episode.match if after.episode and not (before.duel or after.duel) else None
    if match and not (after.ledger.moved or match.finished or match.decision):
        return _NOTHING
    was = dict(_decisions(before))
    decided = [decision for key, decision in _decisions(after) if was.get(key) != decision]
    booked = (transfer for transfer in after.ledger.moved if not transfer.by_rule)
    return Effect((*decided, *_closing(before, after)), movements(booked))


def movements(transfers: Iterable[Transfer]) -> tuple[Phrase, ...]:
    return tuple(
        say(
            "{amount} from {giver} to {taker}",
            amount=money(transfer.amount, transfer.currency),
            giver=party(transfer.source),
            taker=party(transfer.target),
        )
        for transfer in transfers
    )


def moved_otherwise(old: tuple[Phrase, ...], new: tuple[Phrase, ...]) -> Phrase:
    """How two lists of movements differ, without the movements that are in both."""
    gone, come = (tuple(Counter(a) - Counter(b)) for a, b in ((old, new), (new, old)))
    if old and not gone:
        return say("It would now also move {new}.", new=come)
    if new and not come:
        return say("It would no longer move {old}.", old=gone)
    return say(
        "It moved {old}, and would now move {new}.",
        old=gone or say("nothing"),
        new=come or say("nothing"),
    )


def _decisions(show: Show) -> Iterator[tuple[object, Phrase]]:
    """The latest decisions that people have made, each under a key that identifies it."""
    if (contest := show.on_the_table) and contest.decision:
        yield "contest", contest.decision
    if episode := show.episode:
        if episode.favoured:
            giver, who = everyone(episode.rewarded), Who(episode.favoured)
            yield "token", say("{giver} gives the spare token to {who}", giver=giver, who=who)
        if episode.opponent:
            yield ("pair", len(episode.missions)), episode.pairing
        if episode.verdicts:
            yield ("death match", len(episode.verdicts)), _who_won(episode.verdicts[-1])
    elif final := show.final:
        yield "finalists", say("The final is between {who}", who=everyone(final.players))
        if final.verdicts:
            yield ("final", len(final.verdicts)), _who_won(final.verdicts[-1])
    for duel in show.past_duels[-1:]:
        if duel.role == "alone" and duel.verdict:
            yield ("duel", len(show.past_duels)), _who_won(duel.verdict)


def _who_won(verdict: Verdict) -> Phrase:
    """Without the score: the dealer confirmed only who won."""
    return replace(verdict, score=()).describe()


def _closing(before: Show, after: Show) -> Iterator[Phrase]:
    """Who goes out at the close depends on who was at risk."""
    if (episode := before.episode) is None or after.episode:
        return
    out = [player for player in before.contenders if player in after.out]
    if out or episode.due_out:
        at_risk = everyone(player for player in episode.standing if player in episode.at_risk)
        yield say("Out: {who}. Candidates: {candidates}", who=everyone(out), candidates=at_risk)

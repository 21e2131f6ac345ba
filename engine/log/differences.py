"""How two shows differ. Each is read as a list of facts, and the lists are compared whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from ..base.entry import Entry
from ..base.fields import worded
from ..base.words import Phrase, PlayerId, Value, Who, everyone, say
from ..games import accounts_of
from ..games.contest.entries import Play
from ..show.duel import Verdict
from ..show.effects import moved_otherwise, movements
from ..show.episode import Episode
from ..show.ledger import CURRENCIES
from ..show.result import Result
from ..show.state import Show
from .replay import AppliedEntry

#: Values by their labels.
Facts = dict[Phrase, Value]

_NONE = "–"


def differences(old: Show, new: Show) -> Iterator[Phrase]:
    yield from _moves(worded(old.terms), worded(new.terms))
    # Episodes are paired by their order, since their numbers follow from the terms.
    several = max(len(old.episodes), len(new.episodes)) > 1
    for index, (was, now) in enumerate(zip_longest(old.episodes, new.episodes)):
        if now is None:
            yield say("Episode {number} is gone.", number=was.number)
        elif was is None:
            yield say("Episode {number} is added.", number=now.number)
        else:
            facts = _episode(was, index < len(old.past)), _episode(now, index < len(new.past))
            for effect in (*result_differences(was.result, now.result), *_moves(*facts)):
                placed = say("Episode {number}: {effect}", number=was.number, effect=effect)
                yield placed if several else effect
    for duel, twin in zip(old.duels, new.duels, strict=False):
        for effect in result_differences(duel.result, twin.result):
            yield say("{key}: {reason}", key=duel.contest.title, reason=effect)
    for player in old.names | new.names:
        if player not in old.names:
            yield say("{name} is added to the cast.", name=new.names[player])
        elif player not in new.names:
            yield say("{name} is gone from the cast.", name=old.names[player])
        yield from _players(old, new, player)
    yield from _moves(_season(old), _season(new))


def booking_differences(
    old: Mapping[str, AppliedEntry], entries: Iterable[AppliedEntry]
) -> Iterator[Phrase]:
    """Unchanged entries that would now move other garnets. A play's are told with its result."""
    for applied in entries:
        stood = old.get(applied.id)
        if stood is None or isinstance(applied.entry, Play) or stood.entry != applied.entry:
            continue
        was, now = movements(stood.after.ledger.moved), movements(applied.after.ledger.moved)
        if set(was) != set(now):
            what = say("{place} · {game}", place=applied.before.chapter, game=applied.entry.title)
            yield say("{key}: {reason}", key=what, reason=moved_otherwise(was, now))


def changed_fields(old: Entry, new: Entry) -> list[Phrase]:
    return list(_moves(worded(old), worded(new)))


def _moves(old: Facts, new: Facts) -> Iterator[Phrase]:
    for what in old | new:
        was, now = old.get(what, _NONE), new.get(what, _NONE)
        if was != now:
            yield say("{what}: {old} → {new}.", what=what, old=was, new=now)


def _season(show: Show) -> Facts:
    facts: Facts = {
        say("Duels at the desk"): len(show.duels),
        say("Out"): everyone(player for player in show.names if player in show.eliminated),
        say("Guests"): everyone(player for player in show.names if player in show.guests),
        say("Seating order"): everyone(show.seats) if show.seats else _NONE,
        say("Withdrew"): everyone(c.player for c in show.cast_changes if c.change == "withdrew"),
        say("Brought back"): everyone(c.player for c in show.cast_changes if c.change == "back"),
    }
    if show.final:
        facts[say("The final")] = everyone(show.final.players)
        for number, verdict in enumerate(show.final.verdicts, 1):
            facts[say("The final, game {number}", number=number)] = verdict.describe()
    if show.champion:
        facts |= {say("Champion"): Who(show.champion), say("Prize"): show.prize}
    return facts


def _players(old: Show, new: Show, player: PlayerId) -> Iterator[Phrase]:
    name = old.names.get(player) or new.names[player]

    def facts(show: Show) -> Facts:
        found: Facts = {say("name"): show.names.get(player, name)}
        for currency, word in CURRENCIES.items():
            held, seen = show.ledger.held(player, currency), show.ledger.seen(player, currency)
            told = say("{held} (the room knows of {seen})", held=held, seen=seen)
            found[_of(player, word)] = held if held == seen else told
        return found

    return _moves(facts(old), facts(new))


def _episode(episode: Episode, closed: bool) -> Facts:
    def one(player: PlayerId | None) -> Value:
        return everyone([player] if player else [])

    state = say("Called off") if episode.called_off else say("Closed") if closed else say("Open")
    return {
        say("Tokens of life"): everyone(sorted(episode.tokens)),
        say("Candidate chosen"): one(episode.chosen if episode.result.candidates[1:] else None),
        say("Picked as opponent"): one(episode.opponent),
        say("Black Mission"): tuple(mission.describe() for mission in episode.missions) or _NONE,
        say("Death match"): tuple(map(Verdict.describe, episode.verdicts)) or _NONE,
        say("Leaving"): everyone(sorted(set(episode.out) - episode.match.guests)),
        say("The episode"): state,
    }


def result_differences(old: Result, new: Result) -> list[Phrase]:
    if old == new:
        return []
    effects = [
        *_moves(_contest(old), _contest(new)),
        *_account_moves(old, new),
        *score_differences(old, new),
        *_prize_moves(old, new),
        *_moves(_outcome(old), _outcome(new)),
    ]
    # The details usually follow from the effects, and would drown them.
    return effects or list(_moves(_details(old), _details(new)))


def score_differences(old: Result, new: Result) -> Iterator[Phrase]:
    for player, was in old.scores.items():
        if (now := new.scores.get(player, was)) != was:
            yield say("{who} {old} → {new}.", who=Who(player), old=was, new=now)


def _account_moves(old: Result, new: Result) -> Iterator[Phrase]:
    """What the room would have been told instead."""
    was = {told.title: told.sentences for told in accounts_of(old.contest, private=False)}
    for told in accounts_of(new.contest, private=False):
        for sentence in told.sentences:
            if sentence not in was.get(told.title, ()):
                yield say("{title} · {sentence}", title=told.title, sentence=sentence)


def _contest(result: Result) -> Facts:
    contest = result.contest
    return {
        say("Game"): contest.title,
        say("Players"): everyone(sorted(contest.players)),
        **worded(contest.rules),
        say("Settlements"): len(contest.steps),
    }


def _outcome(result: Result) -> Facts:
    return {
        say("The match"): say("Over") if result.finished else say("Playing"),
        say("Winners"): everyone(result.winners),
        say("Candidates"): everyone(result.candidates),
    }


def _of(player: PlayerId, what: Phrase) -> Phrase:
    return say("{who}, {what}", who=Who(player), what=what)


def _details(result: Result) -> Facts:
    facts: Facts = {_of(player, say("Rank")): rank for player, rank in result.ranks.items()}
    facts |= {_of(p, say("garnets from the match")): net for p, net in result.garnets.items()}
    for step in result.contest.steps:
        facts |= {_of(player, step.label): change for player, change in step.changes.items()}
    return facts


def _prize_moves(old: Result, new: Result) -> Iterator[Phrase]:
    paid, pays = _prizes(old), _prizes(new)
    for reason in paid | pays:
        was, now = paid[reason], pays[reason]
        if was.keys() != now.keys() and len({*was.values(), *now.values()}) == 1:
            yield say(
                "{reason}: the garnets go to {new}, not {old}.",
                reason=reason,
                new=everyone(now),
                old=everyone(was),
            )
        else:
            for player in was | now:
                label = _of(player, reason)
                yield from _moves({label: was[player]}, {label: now[player]})


def _prizes(result: Result) -> defaultdict[Phrase, Counter[PlayerId]]:
    takers: defaultdict[Phrase, Counter[PlayerId]] = defaultdict(Counter)
    for payment in result.awards:
        takers[payment.reason][payment.player] += payment.amount
    return takers

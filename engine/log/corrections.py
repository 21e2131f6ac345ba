"""What a correction or a what-if would do, worked out before anything is recorded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ..contest.rounds import SealedRounds, Settle
from ..entry import Entry
from ..games import game_of
from ..show.entries import ENTRIES, EndDuel
from ..show.episode import Episode
from ..show.ledger import CURRENCIES
from ..show.result import Result
from ..show.rulings import RULINGS
from ..show.state import Show
from ..words import Phrase, PlayerId, Value, Who, everyone, quoted, refuse, say
from .records import Edit, Insert
from .replay import Amendment, Conflict, Line, edit_script, replay
from .session import Session

DRAFT = "draft"


class Preview(Struct, frozen=True):
    amendments: list[Amendment]
    lines: list[Line]
    #: The later entries that no longer fit. `show` is what is left without them.
    conflicts: list[Conflict]
    show: Show
    effects: list[Phrase]


def preview(session: Session, edits: Sequence[Edit]) -> Preview:
    script = [(line.id, line.entry) for line in session.lines]
    amendments = list(edit_script(script, edits, DRAFT))
    lines, conflicts = replay(script, session.lines)
    show = lines[-1].after if lines else Show()
    return Preview(amendments, lines, conflicts, show, list(differences(session.show, show)))


def find(session: Session, edits: Sequence[Edit], target: str) -> tuple[Entry, Show]:
    """An entry as the draft leaves it, and the show just before it."""
    lines: list[Line | Conflict] = [*session.lines]
    if edits:
        drafted = preview(session, edits)
        lines = [*drafted.lines, *drafted.conflicts]
    for line in lines:
        if line.id == target:
            return line.entry, line.before
    raise refuse("There is no entry {id} to correct.", id=quoted(target))


def insertable(show: Show) -> list[type[Entry]]:
    """The kinds of entry that might have been forgotten at this point."""
    if show.contest is None:
        return [kind for kind in (*ENTRIES, *RULINGS) if kind is not EndDuel or show.duel]
    settling = [Settle] if isinstance(show.contest, SealedRounds) else []
    asides = [kind for kind in ENTRIES if kind.aside]
    return [*game_of(show.contest).plays, *settling, *asides, *RULINGS]


def adding(edits: Sequence[Edit], more: Sequence[Edit]) -> list[Edit]:
    """The draft with more edits. A second word on the same entry replaces the first."""
    overtaken = {edit.target for edit in more if not isinstance(edit, Insert)}
    return [*(e for e in edits if isinstance(e, Insert) or e.target not in overtaken), *more]


def differences(old: Show, new: Show) -> Iterator[Phrase]:
    later = {episode.number: episode for episode in new.episodes}
    several = len(old.episodes) > 1
    for episode in old.episodes:
        if episode.number not in later:
            yield say("Episode {number} is gone.", number=episode.number)
            continue
        for effect in _episode_differences(episode, later[episode.number]):
            place = say("Episode {number}: {effect}", number=episode.number, effect=effect)
            yield place if several else effect
    for duel, twin in zip(old.duels, new.duels, strict=False):
        for effect in _result_differences(duel.result, twin.result):
            yield say("{key}: {reason}", key=duel.contest.title, reason=effect)
    for player in old.names | new.names:
        if old.names.get(player) != new.names.get(player):
            yield _moved(say("name"), old.names.get(player, "–"), new.names.get(player, "–"))
        # The screen knows no name for a player whom the draft adds.
        who = Who(player) if player in old.names else new.names[player]
        for currency, word in CURRENCIES.items():
            was, now = old.ledger.held(player, currency), new.ledger.held(player, currency)
            if was != now:
                yield _moved(say("{who}, {what}", who=who, what=word), was, now)
    if old.out != new.out:
        yield _moved(say("Out"), _among(old, old.out), _among(new, new.out))


def _episode_differences(old: Episode, new: Episode) -> Iterator[Phrase]:
    yield from _result_differences(old.result, new.result)
    if old.tokens != new.tokens:
        held, holds = everyone(sorted(old.tokens)), everyone(sorted(new.tokens))
        yield _moved(say("Tokens of life"), held, holds)


def _result_differences(old: Result, new: Result) -> Iterator[Phrase]:
    if len(old.contest.steps) != len(new.contest.steps):
        yield _moved(say("Settlements"), len(old.contest.steps), len(new.contest.steps))
    for player, was in old.scores.items():
        if (now := new.scores.get(player, was)) != was:
            yield say("{who} {old} → {new}.", who=Who(player), old=was, new=now)
    paid, pays = _prizes(old), _prizes(new)
    for reason in paid | pays:
        if paid[reason] != pays[reason]:
            yield say(
                "{reason}: the garnets go to {new}, not {old}.",
                reason=reason,
                new=everyone(pays[reason]),
                old=everyone(paid[reason]),
            )
    for what, before, after in (
        (say("Winners"), old.winners, new.winners),
        (say("Candidates"), old.candidates, new.candidates),
    ):
        if before != after:
            yield _moved(what, everyone(before), everyone(after))


def _prizes(result: Result) -> defaultdict[Phrase, list[PlayerId]]:
    takers = defaultdict(list)
    for payment in result.awards:
        takers[payment.reason].append(payment.player)
    return takers


def _among(show: Show, players: frozenset[PlayerId]) -> Value:
    return everyone(player for player in show.names if player in players)


def _moved(what: Phrase, old: Value, new: Value) -> Phrase:
    return say("{what}: {old} → {new}.", what=what, old=old, new=new)

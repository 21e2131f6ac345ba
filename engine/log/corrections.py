"""What a correction or a what-if would do, worked out before anything is recorded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ..games.base import flat
from ..show.episode import Episode
from ..show.ledger import CURRENCIES
from ..show.state import Show
from ..words import Phrase, PlayerId, Value, Who, everyone, say
from .records import Edit
from .replay import Conflict, Line, Revision, edit_script, replay
from .session import Session

DRAFT = "draft"


class Preview(Struct, frozen=True):
    revisions: list[Revision]
    lines: list[Line]
    #: The later entries that no longer fit. `show` is what is left without them.
    conflicts: list[Conflict]
    show: Show
    effects: list[Phrase]


def preview(session: Session, edits: Sequence[Edit]) -> Preview:
    script = [(line.id, line.entry) for line in session.lines]
    revisions = list(edit_script(script, edits, DRAFT))
    lines, conflicts = replay(script, session.lines)
    show = lines[-1].after if lines else Show()
    return Preview(revisions, lines, conflicts, show, list(differences(session.show, show)))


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
    for player in old.names | new.names:
        if old.names.get(player) != new.names.get(player):
            yield _moved(say("name"), old.names.get(player, "–"), new.names.get(player, "–"))
        for currency, word in CURRENCIES.items():
            was, now = old.ledger.held(player, currency), new.ledger.held(player, currency)
            if was != now:
                yield _moved(say("{who}, {what}", who=Who(player), what=word), was, now)
    if old.out != new.out:
        yield _moved(say("Out"), _among(old, old.out), _among(new, new.out))


def _episode_differences(old: Episode, new: Episode) -> Iterator[Phrase]:
    if len(old.match.steps) != len(new.match.steps):
        yield _moved(say("Settlements"), len(old.match.steps), len(new.match.steps))
    for player, was in old.match.scores.items():
        if (now := new.match.scores.get(player, was)) != was:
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
        (say("Candidates"), flat(old.candidates), flat(new.candidates)),
        (say("Tokens of life"), sorted(old.tokens), sorted(new.tokens)),
    ):
        if before != after:
            yield _moved(what, everyone(before), everyone(after))


def _prizes(episode: Episode) -> defaultdict[Phrase, list[PlayerId]]:
    takers = defaultdict(list)
    for payment in episode.match.awards:
        takers[payment.reason].append(payment.player)
    return takers


def _among(show: Show, players: frozenset[PlayerId]) -> Value:
    return everyone(player for player in show.names if player in players)


def _moved(what: Phrase, old: Value, new: Value) -> Phrase:
    return say("{what}: {old} → {new}.", what=what, old=old, new=new)

"""Who protected, picked and paid whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from ..base.charts import Chart
from ..base.words import Phrase, PlayerId, Who, say, say_n
from ..log.replay import AppliedEntry
from ..log.session import Session
from ..show.entries import BlackMission, Gift, GiveToken, PickOpponent
from ..show.ledger import Currency, money

SUBJECT = say("Who protected, picked and paid whom")
Kind = Literal["token", "picked"] | Currency
#: Each kind's sign, and its name in the key.
KINDS: dict[Kind, tuple[str, Phrase]] = {
    "token": ("♥\ufe0e", say("Gave a token of life")),
    "picked": ("⚔\ufe0e", say("Picked for the death match")),
    "garnet": ("◆", say("Gave garnets")),
    "black": ("◇", say("Gave black garnets")),
}
_FEWEST_TO_DRAW = 3


class Tie(Struct, frozen=True):
    kind: Kind
    source: PlayerId
    target: PlayerId
    #: How often, or how many garnets.
    count: int
    #: The parts of the show in which it was made.
    when: tuple[Phrase, ...] = ()

    def in_full(self) -> Phrase:
        return say("{key}: {reason}", key=self.when, reason=self.describe())

    def describe(self) -> Phrase:
        one, other = Who(self.source), Who(self.target)
        if self.kind == "token":
            return say_n(
                "{one} gave {other} a token of life.",
                "{one} gave {other} a token of life {n} times.",
                self.count,
                one=one,
                other=other,
            )
        if self.kind == "picked":
            return say_n(
                "{one} picked {other} for the death match.",
                "{one} picked {other} for the death match {n} times.",
                self.count,
                one=one,
                other=other,
            )
        amount = money(self.count, self.kind)
        return say("{one} gave {other} {amount}.", one=one, other=other, amount=amount)


class CastWeb(Chart, frozen=True, kw_only=True):
    kind = "web"

    players: tuple[PlayerId, ...]
    ties: Sequence[Tie]


def ties_in(session: Session) -> list[Tie]:
    """Those of one kind from one player to another are added up."""
    found: dict[tuple[Kind, PlayerId, PlayerId], Tie] = {}
    for applied in session.applied:
        for new in _made_by(applied):
            when = applied.before.chapter
            if applied.entry.secret():
                when = say("{reason} (private)", reason=when)
            old = found.get(key := (new.kind, new.source, new.target), Tie(*key, 0))
            found[key] = Tie(*key, old.count + new.count, tuple(dict.fromkeys((*old.when, when))))
    return list(found.values())


def _made_by(applied: AppliedEntry) -> Iterator[Tie]:
    entry, episode = applied.entry, applied.before.episode
    if isinstance(entry, Gift):
        yield Tie(entry.currency, entry.giver, entry.taker, entry.amount)
    elif isinstance(entry, BlackMission) and entry.replacement:
        yield Tie("picked", entry.player, entry.replacement, 1)
    elif isinstance(entry, PickOpponent) and episode and episode.candidate:
        yield Tie("picked", episode.candidate, entry.player, 1)
    elif isinstance(entry, GiveToken) and entry.player and episode and episode.sole_winner:
        yield Tie("token", episode.sole_winner, entry.player, 1)


def cast_web(session: Session) -> Chart | None:
    if not (ties := ties_in(session)):
        return None
    if len(ties) < _FEWEST_TO_DRAW:
        first, *others = (tie.in_full() for tie in ties)
        return Chart(subject=SUBJECT, finding=first, notes=others)
    tied = {player for tie in ties for player in (tie.source, tie.target)}
    players = session.show.in_seats(player for player in session.show.names if player in tied)
    return CastWeb(subject=SUBJECT, finding=_finding(ties), players=players, ties=ties)


def _finding(ties: Sequence[Tie]) -> Phrase:
    """The first in which one player stands out, or else the weightiest tie."""

    def foremost(kind: Kind, by_source: bool = False) -> tuple[Who, int] | None:
        counts = Counter[PlayerId]()
        for tie in ties:
            counts[tie.source if by_source else tie.target] += tie.count * (tie.kind == kind)
        (player, most), *others = counts.most_common(2)
        return (Who(player), most) if most > max([1, *(n for _, n in others)]) else None

    if it := foremost("token"):
        return say("{who} was protected most: {count} tokens of life", who=it[0], count=it[1])
    if it := foremost("picked"):
        return say("{who} was picked most: {count} times", who=it[0], count=it[1])
    if it := foremost("garnet", by_source=True):
        return say("{who} gave most: {garnets}", who=it[0], garnets=money(it[1]))
    return max(ties, key=lambda tie: tie.count).describe()

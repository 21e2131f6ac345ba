"""What may be entered now, and by whom. Buttons, keys and phones all take it from here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from ...base.entry import Entry, Slot, Topic, player_of, slot_of
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Value

#: How many garnets a player holds.
Purse: TypeAlias = Callable[[PlayerId], int]


class Pick(Struct, frozen=True):
    """One of some values."""

    allowed: tuple[Any, ...]
    #: All that a screen draws, if that is more: the cards that somebody lacks are a secret too.
    among: tuple[Any, ...] = ()

    @property
    def options(self) -> tuple[Any, ...]:
        """Without the empty value that takes an answer back."""
        return self.among or tuple(it for it in self.allowed if it not in (None, ""))


class Several(Struct, frozen=True):
    """Any number of these players. None may be named in two fields of one entry."""

    allowed: tuple[PlayerId, ...]


class Written(Struct, frozen=True):
    """Whatever the dealer writes, if the contest accepts it."""


class Each(Struct, frozen=True):
    """Several answers in one field, by their names."""

    asks: Mapping[str, Number | Pick]


Ask = Number | Pick | Several | Written | Each
#: By the name of an entry's field.
Asks: TypeAlias = Mapping[str, Ask]


class Offer(Struct, frozen=True):
    """An entry that fits now, with any values that `asks` allows in place of its own."""

    entry: Entry
    asks: Asks = field(default_factory=dict)
    #: Play is waiting for it, or for another that is due.
    due: bool = False
    #: Its question has no answer yet, and play does not wait for one.
    optional: bool = False
    #: Why the player may not send a personal entry just now. The dealer still may.
    locked: Phrase | None = None
    #: Names a part of the round. A lock that the dealer sets during that part ends with it.
    phase: str = ""
    #: What its player is asked, if more than the entry's title.
    prompt: "Value | None" = None
    #: Why a value that it does not allow is refused, where a replay would take one.
    otherwise: Phrase | None = None
    #: What the dealer is told once it is taken.
    warning: Phrase | None = None

    @property
    def player(self) -> PlayerId | None:
        return player_of(self.entry)

    def filled(self, **values: Any) -> Entry:
        return replace(self.entry, **values)

    def bounds(self, name: str) -> Number:
        ask = self.asks[name]
        assert isinstance(ask, Number)
        return ask

    def choices(self, name: str) -> tuple[Any, ...]:
        ask = self.asks[name]
        assert isinstance(ask, Pick | Several)
        return ask.allowed


class Offers:
    """All that is on offer at one point of the log."""

    def __init__(self, offers: Iterable[Offer], complete: Callable[[Entry], Entry]) -> None:
        self._all = list(offers)
        self._complete = complete
        self._own: defaultdict[Slot, list[Offer]] = defaultdict(list)
        for offer in self._all:
            self._own[slot_of(offer.entry)].append(offer)

    def __iter__(self) -> Iterator[Offer]:
        return iter(self._all)

    def of(self, kind: type[Entry], topic: Topic = ()) -> list[Offer]:
        """Those of this kind whose topic begins so."""
        found = [offer for offer in self._all if type(offer.entry) is kind]
        return [it for it in found if it.entry.topic[: len(topic)] == topic] if topic else found

    def find(
        self, kind: type[Entry], player: PlayerId | None = None, topic: Topic = ()
    ) -> Offer | None:
        return next(iter(self._own[kind, player, topic]), None)

    def due(self, kind: type[Entry], topic: Topic = ()) -> Offer | None:
        """The first of this kind that play is waiting for."""
        return next((offer for offer in self.of(kind, topic) if offer.due), None)

    def covering(self, entry: Entry) -> Offer | None:
        offers = self._own[slot_of(entry)]
        return next((offer for offer in offers if self._covers(offer, entry)), None)

    def _covers(self, offer: Offer, entry: Entry) -> bool:
        answers = {name: getattr(entry, name) for name in offer.asks}
        if not all(allows(ask, answers[name]) for name, ask in offer.asks.items()):
            return False
        offered = offer.filled(**answers)
        return offered == entry or self._complete(offered) == self._complete(entry)


def allows(ask: Ask, value: Any) -> bool:
    if isinstance(ask, Number):
        if type(value) is not int:
            return value is None and ask.optional
        return ask.low <= value <= ask.high and not (value - ask.low) % ask.step
    if isinstance(ask, Pick):
        return value in ask.allowed
    if isinstance(ask, Each):
        given = {name for name, answer in value.items() if answer is not None}
        return given <= ask.asks.keys() and all(
            allows(a, value.get(n)) for n, a in ask.asks.items()
        )
    return isinstance(ask, Written) or set(value) <= set(ask.allowed)

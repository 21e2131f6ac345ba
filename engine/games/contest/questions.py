"""A question put to some players: who is asked, what they may say, the lock and the turning over.

Bids, cards, stakes, signs, tiles, scores and the host's own questions are all asked this way.
"""

from collections.abc import Callable, Iterator
from itertools import filterfalse
from typing import Any, Self, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from ...base.entry import player_of
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, refuse, say
from .boards import Slip
from .entries import Answer
from .offers import Asks, Offer, Purse, allows

#: A player, or None for the dealer.
Seat: TypeAlias = PlayerId | None
DEALER = say("the dealer")


class Question(Struct, frozen=True, gc=False):
    #: An answer from nobody in particular. Each offer is made from it.
    blank: Answer
    #: In the order of the moves, where those are made in turn.
    asked: tuple[Seat, ...]
    #: What the answer's fields may hold; or what they may hold for a seat, given the purses.
    allowed: Asks | Callable[[Any, Purse], Asks]
    answers: dict[Seat, Answer] = field(default_factory=dict)
    #: Whose answers have been turned over.
    shown: tuple[Seat, ...] = ()
    #: What a player is asked, if more than the answer's name.
    prompt: "Value | None" = None
    #: Play waits for every answer.
    required: bool = True
    #: If not, nobody can answer it any more, not even through the dealer.
    is_open: bool = True
    #: Its answers stay as they are when the round is turned over.
    stays_down: bool = False
    #: Whose answers are turned over before the others'.
    turned_first: tuple[Seat, ...] = ()
    #: Why phones cannot answer; and why they cannot change an answer.
    lock: Phrase | None = None
    lock_on_changes: Phrase | None = None
    #: See `Offer.phase`.
    phase: str = ""
    #: Words the refusal of an answer that is not allowed, where the usual one would tell a secret.
    refusal: Callable[[Any], Refusal] | None = None

    @property
    def missing(self) -> tuple[Seat, ...]:
        return tuple(filterfalse(self.answers.__contains__, self.asked))

    @property
    def awaited(self) -> "Value | None":
        """What play is still waiting for, as a part of a sentence."""
        if not (self.required and (missing := self.missing)):
            return None
        if self.blank.in_turn:
            return seat_name(missing[0])
        who = tuple(map(seat_name, missing))
        if missing[1:]:
            return say("{what} from {who}", what=self.blank.nouns, who=who)
        return say("the {what} of {who}", what=self.blank.noun, who=who)

    @property
    def face_down(self) -> tuple[Seat, ...]:
        """Whose answers could be turned over now."""
        if self.stays_down or not self.blank.turns_over:
            return ()
        in_order = dict.fromkeys((*self.turned_first, *self.asked))
        return tuple(seat for seat in in_order if seat in self.answers and seat not in self.shown)

    def slips(self, face_up: bool = False) -> tuple[Slip, ...]:
        """As the room sees them; or with `face_up`, as it would once all are turned over."""

        def slip(seat: Seat) -> Slip:
            if (answer := self.answers.get(seat)) is None:
                return Slip(seat, handed_in=False)
            is_seen = face_up or seat in self.shown or not answer.sealed
            return Slip(seat, True, answer.word if is_seen else None)

        return tuple(map(slip, self.asked))

    def offers(self, purse: Purse) -> Iterator[Offer]:
        if not self.is_open:
            return
        lock = self.lock or (BEING_TURNED if self.shown else None)
        for seat in self.missing[:1] if self.blank.in_turn else self.asked:
            is_in = seat in self.answers
            yield Offer(
                replace(self.blank, player=seat),
                self._asks(seat, purse),
                due=self.required and not is_in,
                optional=not (self.required or is_in),
                locked=lock or (self.lock_on_changes if is_in else None),
                phase=self.phase,
                prompt=self.prompt,
            )

    def answered(self, answer: Answer, purse: Purse) -> Self:
        """Moves in turn are taken in either order, since a correction may change who leads."""
        if (seat := player_of(answer)) not in self.asked:
            raise refuse("{who} was not asked this question.", who=seat_name(seat))
        if answer.in_turn and seat in self.answers:
            raise moved_already(seat)
        for name, ask in self._asks(seat, purse).items():
            if not allows(ask, value := getattr(answer, name)):
                if self.refusal:
                    raise self.refusal(answer)
                not_on_offer = say("that {what} is not on offer", what=answer.noun)
                raise not_allowed(seat, ask, value, not_on_offer)
        if answer.value is None:
            return self.cleared(seat)
        return replace(self, answers={**self.answers, seat: answer})

    def cleared(self, seat: Seat) -> Self:
        return replace(
            self,
            answers={other: it for other, it in self.answers.items() if other != seat},
            shown=tuple(other for other in self.shown if other != seat),
        )

    def turning(self) -> Self:
        return replace(self, shown=(*self.shown, self.face_down[0]))

    def _asks(self, seat: Seat, purse: Purse) -> Asks:
        return self.allowed(seat, purse) if callable(self.allowed) else self.allowed


BEING_TURNED = say("The answers are being turned over. Ask the dealer.")


def seat_name(seat: Seat) -> Value:
    return DEALER if seat is None else Who(seat)


def moved_already(seat: Seat) -> Refusal:
    return refuse("{who} has moved in this round. To change it, undo it.", who=seat_name(seat))


def not_allowed(seat: Seat, ask: object, value: object, otherwise: Phrase) -> Refusal:
    """A number's refusal names the limit that it is past."""
    if isinstance(ask, Number):
        try:
            ask.check(value)
        except Refusal as past_a_limit:
            return Refusal(*past_a_limit.reasons, about=seat)
    return Refusal(otherwise, about=seat)

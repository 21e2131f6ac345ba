"""A round's questions on the desk: a field for each player's number, or one pad for all."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import tag_of
from engine.base.fields import Number
from engine.base.words import Phrase, Value, say
from engine.games.contest.offers import Ask, Offer, Pick
from engine.games.contest.questions import Question, Seat, seat_name
from engine.games.contest.rounds import SealedRounds
from engine.log.typed import NEXT

from ..desk.actions.view import PointAt
from ..desk.context import Desk
from ..live.templating import View
from ..widgets.control import Button, Control
from .pads import Artwork, Pad, emptied, pad

#: An open number that goes higher than this is typed, and not tapped.
_HIGHEST_TAPPED = 6
#: For the options of the first question that has no keys of its own, and of any other.
_KEYS = "1234567890qwertyuiop", "qwertasdg"
FOR_WHOEVER_IS_NEXT = Control(in_place=True, repeats="keys")


class Slip(Struct, frozen=True):
    player: Seat
    send: Control
    value: int | None
    by_phone: bool
    bounds: Number


class Slips(View, frozen=True):
    """A number for each player, which is stored as soon as the dealer moves on from it."""

    id: str
    title: Phrase
    noun: Phrase
    slips: list[Slip]
    masked: bool
    #: Digits that are typed outside any field go to the first that is empty.
    takes_digits: bool = True
    #: The keys that still work from inside a field.
    passes: str = ""
    #: The fields outlive their drawer, and each shows its limit.
    in_a_drawer: bool = False

    @classmethod
    def of(cls, desk: Desk, question: Question) -> Self:
        kind = type(question.blank)

        def slip(offer: Offer) -> Slip:
            answer = question.answers.get(offer.player)
            by_phone = answer is not None and desk.came_by_phone(kind, offer.player)
            value = answer.value if answer else None
            return Slip(
                offer.player, Control(offer.entry), value, by_phone, offer.bounds(kind.says)
            )

        masked = kind.sealed and not (desk.panel.peek or desk.panel.preview)
        slips = list(map(slip, desk.offers.of(kind)))
        return cls(desk.element_id(tag_of(kind)), kind.nouns, kind.title, slips, masked)

    @property
    def go_there(self) -> Control:
        return Control(key="i", page={"focus": f'[id="{self.id}"] input'})


class Mark(Struct, frozen=True):
    """Where one player stands with one question."""

    noun: Phrase
    is_in: bool
    is_next: bool
    by_phone: bool
    #: Only if it is no secret, or the dealer is peeking.
    answer: "Value | None"


class Answerer(Struct, frozen=True):
    player: Seat
    #: Gives the pads to this player. None where moves are made in turn.
    point_at: Control | None
    marks: list[Mark]
    remark: "Value | None"


class Answers(View, frozen=True):
    """One pad serves all players, so that a glance sees no more than who has answered."""

    players: list[Answerer]
    pads: list[Pad]
    slips: list[Slips]


def answers(
    desk: Desk,
    contest: SealedRounds,
    artwork: Artwork,
    questions: Iterable[Question] | None = None,
    remarks: Mapping[Seat, Value] | None = None,
    passes: str = "",
) -> Answers:
    """For all open questions, unless some are given. `remarks` stand beside the players' names."""
    asked = [it for it in questions or contest.questions() if it.is_open and it.asked]
    typed = [question for question in asked if _is_typed(desk, question)]
    tapped = [question for question in asked if question not in typed]
    marked = [desk.panel.marked(desk.offers.of(type(it.blank))) for it in tapped]

    def answerer(seat: Seat) -> Answerer:
        marks = [
            _mark(desk, question, seat, is_next=offer is not None and offer.player == seat)
            for question, offer in zip(tapped, marked, strict=True)
            if seat in question.asked
        ]
        remark = (remarks or {}).get(seat)
        if desk.panel.peek and seat and (holdings := contest.own(seat).holdings):
            remark = next(iter(holdings.values()))
        is_fixed = desk.panel.preview or all(question.blank.in_turn for question in tapped)
        is_pointed = desk.panel.insisted == (seat, ())
        point_at = None if is_fixed else Control(act=PointAt(seat), pressed=is_pointed)
        return Answerer(seat, point_at, marks, remark)

    seats = {seat for question in tapped for seat in question.asked}
    in_order = (seat for seat in (None, *contest.players) if seat in seats)
    pads = [
        drawn
        for at, (question, offer) in enumerate(zip(tapped, marked, strict=True))
        if not desk.panel.preview
        for keys in [_KEYS[bool(at or typed)]]
        if (drawn := _pad(desk, question, offer, artwork, keys, is_alone=len(asked) == 1))
    ]
    passes += "".join(option.control.key or "" for it in pads for option in it.options)
    return Answers(
        list(map(answerer, in_order if desk.show.duel else desk.show.in_seats(in_order))),
        pads,
        [replace(Slips.of(desk, question), passes=passes) for question in typed],
    )


def _is_typed(desk: Desk, question: Question) -> bool:
    offers = desk.offers.of(type(question.blank))
    asks = list(offers[0].asks.values()) if offers and not question.blank.in_turn else []
    if len(asks) != 1 or not isinstance(number := asks[0], Number):
        return False
    return question.blank.sealed or number.low < 0 or number.high > _HIGHEST_TAPPED


def _mark(desk: Desk, question: Question, seat: Seat, is_next: bool) -> Mark:
    answer, blank = question.answers.get(seat), question.blank
    is_seen = desk.panel.peek or not blank.sealed or (desk.panel.preview and blank.turns_over)
    return Mark(
        blank.noun,
        is_in=answer is not None,
        is_next=is_next and not desk.panel.preview,
        by_phone=answer is not None and desk.came_by_phone(type(blank), seat),
        answer=answer.word if answer and is_seen else None,
    )


def _pad(
    desk: Desk,
    question: Question,
    marked: Offer | None,
    artwork: Artwork,
    keys: str,
    is_alone: bool,
) -> Pad | None:
    """A pad of options stays when all are in, so that a key too many is noticed."""
    blank, offers = question.blank, desk.offers.of(type(question.blank))
    if (offer := marked or next(iter(offers), None)) is None:
        return None
    asks = {name: _as_tapped(desk, ask, blank.in_turn) for name, ask in offer.asks.items()}
    id, like = desk.element_id(f"pad-{tag_of(blank)}"), Control()
    if [type(ask) for ask in asks.values()] == [Pick] and question.asked[1:]:
        offer, like = (
            replace(offer, entry=offer.filled(player=NEXT), asks=asks),
            FOR_WHOEVER_IS_NEXT,
        )
    elif marked:
        id = f"{id}-{marked.player}"
    else:
        return None
    title = say("{what}: all are in", what=blank.nouns)
    if marked:
        title = say("the {what} of {who}", what=blank.noun, who=seat_name(marked.player))
    drawn = pad(
        id, title, offer, artwork, like, keyed=True, keys=keys, marks_allowed=desk.panel.peek
    )
    more = list(extras(question, marked, offers)) if marked and is_alone else []
    return replace(drawn, sealed=blank.sealed, at_desk=True, extras=more)


def _as_tapped(desk: Desk, ask: Ask, in_turn: bool) -> Ask:
    """A small number as options; and players by their seats, which gives their keys."""
    if isinstance(ask, Number) and not in_turn and 0 <= ask.low <= ask.high <= _HIGHEST_TAPPED:
        return Pick(tuple(range(ask.low, ask.high + 1)))
    if isinstance(ask, Pick) and None in ask.allowed:
        return replace(ask, among=desk.show.in_seats(ask.options))
    return ask


def extras(question: Question, marked: Offer, offers: list[Offer]) -> Iterator[Button]:
    if marked.player in question.answers and (empty := emptied(marked)):
        yield Button(say("Take it back"), Control(empty))
    at = offers.index(marked)
    if later := [offer for offer in (*offers[at + 1 :], *offers[:at]) if offer.due]:
        yield Button(
            say("Skip"),
            Control(act=PointAt(later[0].player, later[0].entry.topic), key="k", repeats="keys"),
        )

"""A player's forms, which are drawn from their offers whatever the game."""

from msgspec.structs import replace

from engine.audience import PlayerView
from engine.base.entry import slot_of, tag_of
from engine.base.words import Phrase, Value, say
from engine.games.contest.boards import Own
from engine.games.contest.entries import Answer, is_in_turn
from engine.games.contest.offers import Offer

from ..games.pads import Artwork, Pad, emptied, pad
from ..live.templating import View
from ..widgets.control import Button, Control


class Forms(View, frozen=True):
    pads: list[Pad]
    #: What they have handed in, and may still change.
    stored: list[Phrase]
    #: What they cannot send or change, and why.
    locked: list[Phrase]
    own: Own


def forms(player: PlayerView, own: Own, artwork: Artwork) -> Forms:
    given = {slot_of(answer): answer for answer in own.answers}
    open_slots = {slot_of(offer.entry) for offer in player.offers if not offer.locked}
    stored, locked = [], []
    for slot, answer in given.items():
        values: dict[str, Value] = {"what": answer.noun, "answer": answer.word or 0}
        is_stored = say("Your {what} is stored: {answer}.", **values)
        is_locked = say("Your {what} is locked: {answer}.", **values)
        if field := own.fields.get(answer.topic):  # Its name may be a plural, or a verb.
            values = {"what": field.label, "answer": field.word(answer.value)}
            is_stored = say("Stored, for {what}: {answer}.", **values)
            is_locked = say("Locked, for {what}: {answer}.", **values)
        if slot in open_slots or answer.in_turn:
            stored.append(is_stored)
        elif answer.personal:
            locked.append(is_locked)
    locked += (it.locked for it in player.offers if it.locked and slot_of(it.entry) not in given)
    pads = [
        _pad(offer, given.get(slot_of(offer.entry)), player.moment, artwork, own)
        for offer in player.offers
        if not offer.locked
    ]
    return Forms(pads, stored, list(dict.fromkeys(locked)), own)


def _pad(offer: Offer, given: Answer | None, moment: str, artwork: Artwork, own: Own) -> Pad:
    """A secret move in turn cannot be changed, so it takes a second tap to send."""
    entry, title = offer.entry, offer.prompt or offer.entry.title
    is_final = is_in_turn(entry)
    if isinstance(entry, Answer) and not offer.prompt:
        asking = say("Your turn: your {what}", what=entry.noun)
        title = asking if is_final else say("Your {what}", what=entry.noun)
    drawn = pad(
        "-".join((tag_of(entry), *entry.topic, moment)),
        title,
        offer,
        artwork,
        Control(in_place=not is_final),
        given=given,
        field=own.fields.get(entry.topic),
        ticks_all=is_final and isinstance(entry, Answer),
    )
    if given and (empty := emptied(offer)):
        return replace(drawn, extras=[Button(say("Take it back"), Control(empty, in_place=True))])
    return drawn

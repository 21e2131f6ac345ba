"""The controls of a move, which the desk and the phones share."""

from engine.contest.offers import Offer
from engine.games.betting_rps.entries import Bet, TakePart
from engine.games.betting_rps.signs import GUESSES, SIGNS, Sign
from engine.words import Phrase, PlayerId, Who, say

from ...controls.control import Button, Control
from ...live.templating import View

SIGN_KEYS = "qwe"


class Parts(View, frozen=True):
    template = "parts.html"

    player: PlayerId
    buttons: list[Button]

    @classmethod
    def of(cls, offer: Offer, keys: bool) -> "Parts":
        assert isinstance(offer.entry, TakePart)
        who = Who(offer.entry.player)
        play, bet = (
            Control(offer.filled(part=part), key=key if keys else None)
            for part, key in (("play", "a"), ("bet", "d"))
        )
        buttons = [
            Button(say("{who} plays", who=who), play),
            Button(say("{who} bets", who=who), bet),
        ]
        return cls(offer.entry.player, buttons)


class Betting(View, frozen=True):
    template = "betting.html"

    id: str
    player: PlayerId
    most: int
    guesses: list[Button]

    @classmethod
    def of(cls, id: str, offer: Offer, keys: bool) -> "Betting":
        assert isinstance(offer.entry, Bet)
        guesses = [
            Button(words, Control(offer.filled(on=guess), key=key if keys else None))
            for (guess, words), key in zip(GUESSES.items(), "ad", strict=True)
        ]
        return cls(id, offer.entry.player, offer.bounds("stake").high, guesses)


SignButtons = list[tuple[Sign, Phrase, Control]]


def sign_buttons(offer: Offer, keys: bool = False, shown: Sign | None = None) -> SignButtons:
    """All three look alike, unless one is to be `shown` as chosen."""
    return [
        (
            sign,
            name,
            Control(
                offer.filled(sign=sign), key=key if keys else None, pressed=sign == shown or None
            ),
        )
        for (sign, name), key in zip(SIGNS.items(), SIGN_KEYS, strict=True)
    ]

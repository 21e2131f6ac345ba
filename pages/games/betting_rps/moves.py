"""The controls of a move, which the desk and the phones share."""

from itertools import zip_longest

from engine.base.words import Phrase, PlayerId, Who, say
from engine.games.betting_rps.entries import Bet, TakePart
from engine.games.betting_rps.signs import GUESSES, SIGNS, Part, Sign
from engine.games.contest.offers import Offer

from ...live.templating import View
from ...widgets.control import Button, Control


class Parts(View, frozen=True):
    template = "parts.html"

    player: PlayerId
    buttons: list[Button]

    @classmethod
    def of(cls, player: PlayerId, at_desk: bool, offered: bool = True) -> "Parts":
        def button(label: Phrase, part: Part, key: str) -> Button:
            return Button(
                label,
                Control(TakePart(player, part), key=key if at_desk else None, offered=offered),
            )

        who = Who(player)
        play = say("{who} plays", who=who) if at_desk else say("I play")
        bet = say("{who} bets", who=who) if at_desk else say("I bet")
        return cls(player, [button(play, "play", "a"), button(bet, "bet", "d")])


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


def sign_buttons(offer: Offer, keys: str, shown: Sign | None = None) -> SignButtons:
    """All three look alike, unless one is to be `shown` as chosen."""
    return [
        (sign, name, Control(offer.filled(sign=sign), key=key, pressed=sign == shown or None))
        for (sign, name), key in zip_longest(SIGNS.items(), keys)
    ]

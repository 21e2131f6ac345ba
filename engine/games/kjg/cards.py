"""The three cards."""

from typing import Literal

from ...base.fields import fold
from ...base.words import Phrase, quoted, refuse, say

Card = Literal["king", "knight", "slave"]
Hand = tuple[Card, ...]

CARDS: dict[Card, Phrase] = {"king": say("King"), "knight": say("Knight"), "slave": say("Slave")}
BEATS: dict[Card, Card] = {"king": "knight", "knight": "slave", "slave": "king"}

CARD_WORDS: dict[str, Card] = {
    **{word: card for card in CARDS for word in (card, f"{card}s")},
    "왕": "king",
    "기사": "knight",
    "노예": "slave",
}


def clash(card: Card, against: Card) -> int:
    """1 for a win, 0 for a tie, -1 for a loss."""
    return (BEATS[card] == against) - (BEATS[against] == card)


def read_card(text: str) -> Card:
    if card := CARD_WORDS.get(fold(text).rstrip(".")):
        return card
    raise refuse("card {value} is not king, knight or slave", value=quoted(text))


def without(hand: Hand, card: Card) -> Hand:
    at = hand.index(card)
    return hand[:at] + hand[at + 1 :]

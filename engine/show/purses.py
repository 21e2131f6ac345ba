"""Entries that touch everybody's garnets at once, and how each is booked."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from ..base import limits
from ..base.entry import Entry, kinds_in
from ..base.fields import Figures, Number, PerPlayer, Text
from ..base.words import Phrase, per_player_signed, refuse, say
from ..games.contest.steps import Payment, awards_label
from .entries import CurrencyField, noted
from .ledger import CURRENCIES, Currency, money
from .rulings import Ruling
from .state import Show

Changes = Annotated[Figures, PerPlayer(say("amount"), -limits.AMOUNT)]


class Prizes(Entry, frozen=True, tag="prizes"):
    """Garnets that the dealer pays as prizes of the open episode's match."""

    title = say("Prizes")

    changes: Changes
    reason: Annotated[str, Text(say("reason"))] = ""

    def describe(self) -> Phrase:
        kind = awards_label(amount for _, amount in self.changes)
        listed = say("{key}: {reason}", key=kind, reason=per_player_signed(self.changes))
        return noted(listed, self.reason)


class RulePurses(Ruling, frozen=True, tag="rule.purses"):
    title = say("Pay or charge several")
    aside = True

    changes: Changes
    currency: CurrencyField = "garnet"

    def ruled(self) -> Phrase:
        changes = per_player_signed(self.changes)
        return say("{key}: {reason}", key=CURRENCIES[self.currency], reason=changes)


class CountPurses(Entry, frozen=True, tag="counts"):
    """Books the gaps between the ledger and what the players were found to hold."""

    title = say("Count check")
    sentence = say("Counted {currency}: {found}")
    aside = True

    found: Annotated[Figures, PerPlayer(say("found"))]
    currency: CurrencyField = "garnet"


class Exchange(Entry, frozen=True, tag="exchange"):
    """After an exchange, no black garnet is awarded, unless new terms say so."""

    title = say("Turn black garnets into garnets")
    aside = True

    rate: Annotated[int, Number(say("garnets for each"), 0, 1_000)] = 2

    def describe(self) -> Phrase:
        return say("Each black garnet is turned into {amount}", amount=money(self.rate))


class RevealGifts(Entry, frozen=True, tag="reveal_gifts"):
    """The room is told every private gift so far."""

    title = say("Private gifts revealed")
    aside = True


PURSE_ENTRIES = kinds_in(__name__, Entry)


def award(show: Show, prizes: Prizes) -> Show:
    episode = show.require_episode()
    for player, _ in prizes.changes:
        episode.match.require_present(player)
    why, fine = noted(say("Prize"), prizes.reason), noted(say("Fine"), prizes.reason)
    paid = [Payment(player, n, why if n > 0 else fine) for player, n in prizes.changes if n]
    show = replace(show, episode=replace(episode, prizes=(*episode.prizes, *paid)))
    return pay(show, paid, "garnet")


def pay(show: Show, payments: Sequence[Payment], currency: Currency) -> Show:
    if not any(payment.amount for payment in payments):
        raise refuse("Enter an amount to pay, or with a minus sign to charge.")
    ledger = show.ledger
    for payment in payments:
        ledger = ledger.with_bank(payment.player, payment.amount, currency, payment.reason)
    return replace(show, ledger=ledger)


def count(show: Show, found: Figures, currency: Currency) -> Show:
    if not found:
        raise refuse("Enter what was found in at least one purse.")
    ledger = show.ledger
    for player, amount in found:
        ledger = ledger.count(player, amount, currency)
    return replace(show, ledger=ledger)


def exchange(show: Show, rate: int) -> Show:
    if not show.has_black_garnets:
        raise refuse("There are no black garnets in this show.")
    ledger = show.ledger
    for player in show.active:
        ledger = ledger.exchange(player, rate, say("Black garnets turned in"))
    episode, terms = show.episode, replace(show.terms, black_garnets=False)
    if episode and episode.match.finished and show.awards_black_garnets:
        episode = replace(episode, black_garnet_rate=rate)
    return replace(show, ledger=ledger, episode=episode, terms=terms, exchanged=True)


def reveal_gifts(show: Show) -> Show:
    if not show.ledger.secrets:
        raise refuse("There is no private gift to reveal.")
    return replace(show, ledger=show.ledger.revealed())

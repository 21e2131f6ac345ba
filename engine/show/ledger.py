"""Garnets and black garnets. They move only by transfers, and no balance goes below 0."""

from collections.abc import Callable
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..words import Phrase, PlayerId, Value, Who, refuse, say, say_n

Currency = Literal["garnet", "black"]
CURRENCIES: dict[Currency, Phrase] = {"garnet": say("garnets"), "black": say("black garnets")}
Holdings = dict[tuple[PlayerId, Currency], int]


def money(amount: int, currency: Currency = "garnet") -> Phrase:
    if currency == "black":
        return say_n("{n} black garnet", "{n} black garnets", amount)
    return say_n("{n} garnet", "{n} garnets", amount)


def party(player: PlayerId | None) -> Value:
    return say("the bank") if player is None else Who(player)


class Transfer(Struct, frozen=True):
    """A movement between players, or with the bank, which is None."""

    source: PlayerId | None
    target: PlayerId | None
    amount: int
    currency: Currency
    reason: Phrase
    private: bool = False
    #: Its amount shows what a purse really held, and so may betray a private gift.
    telling: bool = False


class Ledger(Struct, frozen=True):
    balances: Holdings = field(default_factory=dict)
    #: The part of each balance that is due to private gifts in this episode.
    unseen: Holdings = field(default_factory=dict)
    #: The transfers of the latest entry alone. The whole ledger is read off the session's lines.
    moved: tuple[Transfer, ...] = ()

    def held(self, player: PlayerId, currency: Currency = "garnet") -> int:
        return self.balances.get((player, currency), 0)

    def seen(self, player: PlayerId, currency: Currency = "garnet") -> int:
        """The balance as the room knows it."""
        return max(0, self.held(player, currency) - self.unseen.get((player, currency), 0))

    def purse(self, private: bool) -> Callable[[PlayerId, Currency], int]:
        """The true balances, or those that the room knows."""
        return self.held if private else self.seen

    def book(self, transfer: Transfer) -> Self:
        source, amount, currency = transfer.source, transfer.amount, transfer.currency
        if not amount:
            return self
        if source is not None and self.held(source, currency) < amount:
            raise refuse(
                "{who} cannot pay {amount}, holding only {held}.",
                who=Who(source),
                amount=money(amount, currency),
                held=self.held(source, currency),
            )
        return replace(
            self,
            balances=_after(self.balances, transfer),
            unseen=_after(self.unseen, transfer) if transfer.private else self.unseen,
            moved=(*self.moved, transfer),
        )

    def with_bank(
        self,
        player: PlayerId,
        amount: int,
        currency: Currency,
        reason: Phrase,
        telling: bool = False,
    ) -> Self:
        """The bank pays the player, or is paid if the amount is negative."""
        source, target = (None, player) if amount > 0 else (player, None)
        return self.book(Transfer(source, target, abs(amount), currency, reason, telling=telling))

    def clear_out(self, player: PlayerId, heir: PlayerId | None, reason: Phrase) -> Self:
        """A leaver's garnets go to the heir or the bank, and their black garnets to the bank."""
        ledger = self.book(
            Transfer(player, heir, self.held(player), "garnet", reason, telling=True)
        )
        ledger = ledger.with_bank(
            player, -self.held(player, "black"), "black", reason, telling=True
        )
        # What the room did not know of the leaver's purse must not show in the heir's.
        unseen = {key: amount for key, amount in self.unseen.items() if key[0] != player}
        if heir is not None:
            inherited = self.held(player) - self.seen(player)
            unseen[heir, "garnet"] = unseen.get((heir, "garnet"), 0) + inherited
        return replace(ledger, unseen=unseen)

    def exchange(self, player: PlayerId, rate: int, reason: Phrase) -> Self:
        """Garnets for all their black ones. What the room did not know of them stays unknown."""
        held, seen = self.held(player, "black"), self.seen(player, "black")
        ledger = self.with_bank(player, -held, "black", reason, telling=True)
        ledger = ledger.with_bank(player, rate * held, "garnet", reason, telling=True)
        unseen = {key: amount for key, amount in self.unseen.items() if key != (player, "black")}
        unseen[player, "garnet"] = unseen.get((player, "garnet"), 0) + rate * (held - seen)
        return replace(ledger, unseen=unseen)


def _after(holdings: Holdings, transfer: Transfer) -> Holdings:
    after = dict(holdings)
    for player, sign in ((transfer.source, -1), (transfer.target, 1)):
        if player is not None:
            key = player, transfer.currency
            after[key] = after.get(key, 0) + sign * transfer.amount
    return after

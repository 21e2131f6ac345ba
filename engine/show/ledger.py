"""Garnets and black garnets. They move only by transfers, and no balance goes below 0."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from ..base.words import Phrase, PlayerId, Value, Who, refuse, say, say_n
from ..games.contest.steps import Payment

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
    #: The rules worked it out, as a prize or a leaver's purse, so a correction may change it.
    by_rule: bool = False


def as_gift(transfer: Transfer) -> Phrase:
    """A payment with the bank says what it was for. A gift's note stays private."""
    gift = say(
        "{giver} gives {taker} {amount}",
        giver=party(transfer.source),
        taker=party(transfer.target),
        amount=money(transfer.amount, transfer.currency),
    )
    is_gift = transfer.source and transfer.target
    return gift if is_gift else say("{text} ({note})", text=gift, note=transfer.reason)


class Ledger(Struct, frozen=True):
    balances: Holdings = field(default_factory=dict)
    #: The transfers of the latest entry alone. The session lists all of them.
    moved: tuple[Transfer, ...] = ()
    #: The private gifts and payments that the host has not revealed.
    secrets: tuple[Transfer, ...] = ()
    #: While there are private gifts, a second ledger that has only the public transfers.
    public: "Ledger | None" = None

    def held(self, player: PlayerId, currency: Currency = "garnet") -> int:
        return self.balances.get((player, currency), 0)

    def seen(self, player: PlayerId, currency: Currency = "garnet") -> int:
        """The balance as the room knows it."""
        return (self.public or self).held(player, currency)

    def for_next_entry(self) -> "Ledger":
        if not (self.moved or (self.public and self.public.moved)):
            return self
        return replace(self, moved=(), public=self.public and self.public.for_next_entry())

    def book(self, transfer: Transfer) -> "Ledger":
        source, amount, currency = transfer.source, transfer.amount, transfer.currency
        if source is not None and self.held(source, currency) < amount:
            raise refuse(
                "{who} cannot pay {amount}, holding only {held}.",
                who=Who(source),
                amount=money(amount, currency),
                held=self.held(source, currency),
            )
        if transfer.private:
            secrets = (*self.secrets, transfer)
            return replace(self._moving(transfer), secrets=secrets, public=self.public or self)
        return self._in_both(lambda ledger: ledger._moving(transfer))

    def with_bank(
        self, player: PlayerId, amount: int, currency: Currency, reason: Phrase
    ) -> "Ledger":
        """The bank pays the player, or is paid if the amount is negative."""
        return self.book(_with_bank(player, amount, currency, reason))

    def award(self, player: PlayerId, amount: int, currency: Currency, reason: Phrase) -> "Ledger":
        """The same, for an amount that the rules have worked out."""
        return self.book(_with_bank(player, amount, currency, reason, by_rule=True))

    def pay(self, payment: Payment) -> "Ledger":
        return self.book(_transfer_of(payment))

    def is_secret(self, payment: Payment) -> bool:
        return payment.private and _transfer_of(payment) in self.secrets

    def clear_out(self, player: PlayerId, heir: PlayerId | None, reason: Phrase) -> "Ledger":
        """A leaver's garnets go to the heir or the bank, and their black garnets to the bank."""

        def cleared(ledger: Ledger) -> Ledger:
            garnets, black = ledger.held(player), ledger.held(player, "black")
            return ledger._moving(
                Transfer(player, heir, garnets, "garnet", reason, by_rule=True),
                Transfer(player, None, black, "black", reason, by_rule=True),
            )

        return self._in_both(cleared)

    def exchange(self, player: PlayerId, rate: int, reason: Phrase) -> "Ledger":
        """Garnets for all their black ones."""

        def exchanged(ledger: Ledger) -> Ledger:
            black = ledger.held(player, "black")
            return ledger._moving(
                Transfer(player, None, black, "black", reason, by_rule=True),
                Transfer(None, player, rate * black, "garnet", reason, by_rule=True),
            )

        return self._in_both(exchanged)

    def count(self, player: PlayerId, found: int, currency: Currency) -> "Ledger":
        """Book the gap. If the purse holds a private gift, the gap is private too, to hide it."""
        expected = self.held(player, currency)
        why = say("Count check: expected {expected}, found {found}", expected=expected, found=found)
        gap = _with_bank(player, found - expected, currency, why)
        return self.book(gap) if expected == self.seen(player, currency) else self._moving(gap)

    def revealed(self) -> "Ledger":
        return Ledger(self.balances, self.moved)

    def disclosing(self, player: PlayerId) -> "Ledger":
        """The room learns how many garnets this player holds, and not where they came from."""
        if self.public is None:
            return self
        balances = {**self.public.balances, (player, "garnet"): self.held(player)}
        return replace(self, public=replace(self.public, balances=balances))

    def _in_both(self, change: Callable[["Ledger"], "Ledger"]) -> "Ledger":
        return replace(change(self), public=change(self.public)) if self.public else change(self)

    def _moving(self, *transfers: Transfer) -> "Ledger":
        """A public balance stops at 0, since its holder may be paying out of a private gift."""
        balances, made = dict(self.balances), [it for it in transfers if it.amount]
        for transfer in made:
            for player, sign in ((transfer.source, -1), (transfer.target, 1)):
                if player is not None:
                    key = player, transfer.currency
                    balances[key] = max(0, balances.get(key, 0) + sign * transfer.amount)
        return replace(self, balances=balances, moved=(*self.moved, *made))


def _with_bank(
    player: PlayerId, amount: int, currency: Currency, reason: Phrase, by_rule: bool = False
) -> Transfer:
    source, target = (None, player) if amount > 0 else (player, None)
    return Transfer(source, target, abs(amount), currency, reason, by_rule=by_rule)


def _transfer_of(payment: Payment) -> Transfer:
    transfer = _with_bank(payment.player, payment.amount, "garnet", payment.reason, by_rule=True)
    return replace(transfer, private=payment.private)

"""A session's garnets as pandas tables: the ledger, statements and balances."""

from collections.abc import Iterable

import pandas as pd

from ..base.voice import Voice
from ..base.words import Phrase, PlayerId, say
from ..log.replay import AppliedEntry
from ..log.series import purse_series
from ..log.session import Session
from ..show.entries import Count, Join
from ..show.ledger import CURRENCIES, Currency, Transfer, money, party
from ..show.purses import CountPurses
from .tables import crossed, over_time, table

Booking = tuple[AppliedEntry, Transfer]


def announced(session: Session) -> list[Booking]:
    """All that players were paid or given, but for openings and count checks."""
    return [
        (applied, transfer)
        for applied, transfer in session.transfers()
        if transfer.target and not isinstance(applied.entry, Join | Count | CountPurses)
    ]


def narrowed(
    booked: Iterable[Booking], player: PlayerId | None, episode: int | None, round: int | None
) -> list[Booking]:
    """None leaves a filter off. What moves between episodes counts to the next one."""
    return [
        (applied, transfer)
        for applied, transfer in booked
        if (player is None or player in (transfer.source, transfer.target))
        and episode in (None, applied.before.episode_number)
        and round in (None, applied.round)
    ]


def ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    headers = [say("When"), say("From"), say("To"), say("Amount"), say("Currency"), say("Reason")]
    rows = [
        (it.before.place, party(t.source), party(t.target), t.amount, currency, _why(t))
        for it, t in booked
        for currency in [CURRENCIES[t.currency]]
    ]
    return table(voice, headers, rows)


def brief_ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    """For a phone's width."""
    headers = [say("Episode"), say("From"), say("To"), say("Amount"), say("Reason")]
    rows = [
        (number, party(t.source), party(t.target), money(t.amount, t.currency), t.reason)
        for applied, t in booked
        for number in ["–" if applied.before.final else str(applied.before.episode_number)]
    ]
    return table(voice, headers, rows)


def _why(transfer: Transfer) -> Phrase:
    reason = transfer.reason
    return say("{reason} (private)", reason=reason) if transfer.private else reason


def statement(booked: Iterable[Booking], player: PlayerId, voice: Voice) -> pd.DataFrame:
    rows, held = [], dict.fromkeys(CURRENCIES, 0)
    for applied, t in narrowed(booked, player, None, None):
        other, change = (t.target, -t.amount) if player == t.source else (t.source, t.amount)
        held[t.currency] += change
        figures = change, CURRENCIES[t.currency], held[t.currency]
        rows.append((applied.before.place, _why(t), party(other), *figures))
    amounts = say("Difference"), say("Currency"), say("Balance")
    return table(voice, [say("When"), say("Reason"), say("With"), *amounts], rows)


def balances(session: Session, voice: Voice, currency: Currency) -> pd.DataFrame:
    held = purse_series(session, currency)
    return over_time(voice, held.points, held.players)


def payments(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    """Garnets that went from player to player: a row for each giver, a column for each taker."""
    gifts = (t for _, t in booked if t.currency == "garnet" and t.source and t.target)
    return crossed([(voice(party(t.source)), voice(party(t.target)), t.amount) for t in gifts])

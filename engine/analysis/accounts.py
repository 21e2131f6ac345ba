"""A session's garnets as pandas tables: the ledger, statements and balances."""

from collections.abc import Iterable

import pandas as pd

from ..base.voice import Voice
from ..base.words import Phrase, PlayerId, Who, say
from ..log.replay import AppliedEntry
from ..log.series import purse_series
from ..log.session import Session
from ..show.entries import Count, Join
from ..show.ledger import CURRENCIES, Currency, Transfer, money, party
from ..show.purses import CountPurses
from .tables import crossed, over_time, table

Booking = tuple[AppliedEntry, Transfer]


def bookings(session: Session) -> list[Booking]:
    return list(session.transfers())


def announced(session: Session) -> list[Booking]:
    """All that players were paid or given, but for openings and count checks."""
    return [
        (line, transfer)
        for line, transfer in session.transfers()
        if transfer.target and not isinstance(line.entry, Join | Count | CountPurses)
    ]


def narrowed(
    booked: Iterable[Booking], player: PlayerId | None, episode: int | None, round: int | None
) -> list[Booking]:
    """None leaves a filter off. What moves between episodes counts to the next."""
    return [
        (line, transfer)
        for line, transfer in booked
        if (player is None or player in (transfer.source, transfer.target))
        and episode in (None, line.before.episode_number)
        and round in (None, line.round)
    ]


def ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    return table(
        voice,
        [say("When"), say("From"), say("To"), say("Amount"), say("Currency"), say("Reason")],
        [
            (
                line.before.place,
                party(t.source),
                party(t.target),
                t.amount,
                CURRENCIES[t.currency],
                _why(t),
            )
            for line, t in booked
        ],
    )


def brief_ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    """For a phone's width."""
    headers = [say("Episode"), say("From"), say("To"), say("Amount"), say("Reason")]
    rows = [
        (number, party(t.source), party(t.target), money(t.amount, t.currency), t.reason)
        for line, t in booked
        for number in ["–" if line.before.final else str(line.before.episode_number)]
    ]
    return table(voice, headers, rows)


def _why(transfer: Transfer) -> Phrase:
    return (
        say("{reason} (private)", reason=transfer.reason) if transfer.private else transfer.reason
    )


def statement(booked: Iterable[Booking], player: PlayerId, voice: Voice) -> pd.DataFrame:
    rows, held = [], dict.fromkeys(CURRENCIES, 0)
    for line, transfer in booked:
        if player in (transfer.source, transfer.target):
            paying = player == transfer.source
            change = -transfer.amount if paying else transfer.amount
            held[transfer.currency] += change
            other = party(transfer.target if paying else transfer.source)
            currency = CURRENCIES[transfer.currency]
            rows.append(
                (
                    line.before.place,
                    _why(transfer),
                    other,
                    change,
                    currency,
                    held[transfer.currency],
                )
            )
    headers = [
        say("When"),
        say("Reason"),
        say("With"),
        say("Difference"),
        say("Currency"),
        say("Balance"),
    ]
    return table(voice, headers, rows)


def balances(session: Session, voice: Voice, currency: Currency) -> pd.DataFrame:
    held = purse_series(session, currency)
    return over_time(voice, held.points, held.players)


def payments(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    """Garnets that went from player to player: a row for each giver, a column for each taker."""
    return crossed(
        [
            (voice(Who(t.source)), voice(Who(t.target)), t.amount)
            for _, t in booked
            if t.source and t.target and t.currency == "garnet"
        ]
    )

"""A session's garnets as pandas tables: the ledger and the statements."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from ..base.voice import Voice
from ..base.words import Phrase, PlayerId, say
from ..log.history import is_after_play, place_of
from ..log.replay import AppliedEntry
from ..log.session import Session
from ..show.entries import Count, Join
from ..show.ledger import CURRENCIES, Currency, Transfer, money, party
from ..show.purses import CountPurses
from .tables import table


class Booking(NamedTuple):
    applied: AppliedEntry
    transfer: Transfer
    when: Phrase
    #: 0 outside any round that was played.
    round: int


def bookings(session: Session) -> list[Booking]:
    show = session.show
    return [
        Booking(it, transfer, place_of(it.before, show), round)
        for it, transfer in session.transfers()
        for round in [0 if is_after_play(it.before, show) else it.round]
    ]


def announced(booked: Iterable[Booking]) -> list[Booking]:
    """All that players were paid or given, but for openings and count checks."""
    unannounced = Join | Count | CountPurses
    return [b for b in booked if b.transfer.target and not isinstance(b.applied.entry, unannounced)]


def narrowed(
    booked: Iterable[Booking], player: PlayerId | None, episode: int | None, round: int | None
) -> list[Booking]:
    """None leaves a filter off. What moves between episodes counts to the next one."""
    return [
        it
        for it in booked
        if (player is None or player in (it.transfer.source, it.transfer.target))
        and episode in (None, it.applied.before.episode_number)
        and round in (None, it.round)
    ]


def ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    headers = [say("When"), say("From"), say("To"), say("Amount"), say("Currency"), say("Reason")]
    rows = [
        (when, party(t.source), party(t.target), t.amount, CURRENCIES[t.currency], _why(t))
        for _, t, when, _ in booked
    ]
    return table(voice, headers, rows)


def brief_ledger(booked: Iterable[Booking], voice: Voice) -> pd.DataFrame:
    """For a phone's width."""
    headers = [say("Episode"), say("From"), say("To"), say("Amount"), say("Reason")]
    rows = [
        (number, party(t.source), party(t.target), money(t.amount, t.currency), t.reason)
        for applied, t, _, _ in booked
        for number in ["–" if applied.before.final else str(applied.before.episode_number)]
    ]
    return table(voice, headers, rows)


def _why(transfer: Transfer) -> Phrase:
    reason = transfer.reason
    return say("{reason} (private)", reason=reason) if transfer.private else reason


def statement(
    booked: Iterable[Booking], player: PlayerId, currency: Currency, voice: Voice
) -> pd.DataFrame:
    rows, held = [], 0
    for _, t, when, _ in narrowed(booked, player, None, None):
        if t.currency == currency:
            other, change = (t.target, -t.amount) if player == t.source else (t.source, t.amount)
            held += change
            rows.append((when, _why(t), party(other), change, held))
    headers = [say("When"), say("Reason"), say("With"), say("Difference"), say("Balance")]
    return table(voice, headers, rows)

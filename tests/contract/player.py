"""The engine's player by lot, held to one game, with every way of meddling mixed in."""

from contextlib import suppress
from random import Random
from typing import get_args

from msgspec.structs import replace

from engine.audience.cues import CuedScene, Cues, Notice, Recall
from engine.audience.notices import is_announceable
from engine.audience.scenes import objection
from engine.base.entry import tag_of
from engine.base.fields import (
    Choice,
    Flag,
    Group,
    Listed,
    Number,
    OnePlayer,
    PerPlayer,
    Players,
    Teams,
    Text,
    fields_of,
)
from engine.base.words import Refusal
from engine.games import GAMES
from engine.games.contest.entries import Answer, Play, Start, is_personal
from engine.games.contest.lineup import suggest_teams
from engine.games.contest.offers import Pick, Written
from engine.log.contest_refs import contest_refs
from engine.log.corrections import completed, insertable, preview, substitutes
from engine.log.records import Change, Correction, Insert, Redo, Undo, Void
from engine.log.session import SessionInfo
from engine.log.typed import as_typed, read_entry
from engine.show.entries import Announcement, Gift, Join, Note, PrivateLine, Rename, Reseat, Terms
from engine.show.offers import offers, seating
from engine.show.purses import PURSE_ENTRIES
from engine.show.referee import complete
from engine.show.rulings import RULINGS, Arrive
from tests.table import cast, voiding
from tools import autoplay

MEDDLING = (
    *RULINGS,
    *PURSE_ENTRIES,
    Gift,
    Join,
    Rename,
    Reseat,
    Note,
    Announcement,
    PrivateLine,
    Terms,
    Undo,
    Redo,
    Correction,
)


def every_hold(session):
    """Cues for each scene that can be held, with the latest step and the latest announcement."""
    show, recall = session.show, Recall()
    for ref in contest_refs(show):
        if steps := ref.result(show).contest.steps:
            recall = Recall(ref.index, ref.is_duel, len(steps) - 1)
    told = next((it for it in reversed(session.applied) if is_announceable(it.entry)), None)
    every = (
        Cues(hold, recall=recall, notice=told and Notice(told.id)) for hold in get_args(CuedScene)
    )
    return [cues for cues in every if objection(show, cues) is None]


def answer(offer, lot):
    """As the engine's player answers, but now and then at a limit, or with nothing."""
    edges = {}
    for name, ask in offer.asks.items():
        if isinstance(ask, Number) and ask.optional and not offer.due and lot.random() < 0.3:
            edges[name] = None
        elif isinstance(ask, Number) and lot.random() < 0.1:
            edges[name] = lot.choice([ask.low, ask.high])
        elif isinstance(ask, Pick) and lot.random() < 0.2:
            edges[name] = lot.choice(ask.allowed)
    return replace(autoplay.answer(offer, lot), **edges)


def _typed(field, show, lot):
    match field:
        case Number(optional=True) if lot.random() < 0.3:
            return ""
        case Number():
            return str(lot.randint(max(field.low, -4), min(field.high, max(field.low, 4))))
        case Choice():
            return lot.choice(list(field.options))
        case Text():
            return f"text {lot.randrange(1000)}"
        case Flag():
            return lot.random() < 0.5
        case OnePlayer():
            return lot.choice([*show.names, ""])
        case Players():
            return [player for player in show.active if lot.random() < 0.3]
        case PerPlayer():
            number = Number(field.label, field.low, field.high)
            return {p: _typed(number, show, lot) for p in show.active if lot.random() < 0.5}
        case Listed():
            return "O, X"
        case Teams():
            return []
        case Group():
            return {}
    return None


def _form(kind, show, lot, given):
    """An entry's form, with what `given` lacks filled in by lot."""
    declared = kind.declared(given, show.contest)
    typed = {name: _typed(field, show, lot) for name, field in declared.items()}
    return read_entry({**typed, **given, "type": tag_of(kind)}, show)


class Player:
    def __init__(self, game, lot, session=None):
        self.game, self.lot = game, lot
        size = lot.randint(max(4, game.seats[0]), 6) if "main" in game.roles else 4
        self.session = session or cast("ABCDEF"[:size], garnets=lot.randint(0, 4))

    @property
    def show(self):
        return self.session.show

    def walk(self, length, meddling=0.15):
        """Yields after each record, until the show is over or the log is this much longer."""
        end = self.session.revision + length
        while self.session.revision < end:
            # The dealer has more to overrule once a match is over, and an undo invites a redo.
            if self.session.redoable() and self.lot.random() < 0.3:
                self.session.record(Redo())
                yield
            elif self.lot.random() < meddling * (1 if self.show.contest else 3):
                if self.meddle(self.lot.choice(MEDDLING)):
                    yield
            elif meddling and self.show.not_playing and self.lot.random() < 0.1:
                if self.meddle(Arrive, player=self.show.not_playing[0]):
                    yield
            elif entry := self.next_entry():
                by_phone = is_personal(entry) and self.lot.random() < 0.5
                self.session.record(entry, by=entry.player if by_phone else None)
                yield
            else:
                return

    def next_entry(self):
        """Something that the show must accept, or None if too few are left to play."""
        show, lot = self.show, self.lot
        if (role := self._duel_role()) in self.game.roles and lot.random() < 0.9:
            pair = show.episode.duellists if show.episode else lot.sample(show.active, 2)
            return self._start(self.game, tuple(pair), role)
        entry = autoplay.next_entry(show, lot)
        assert entry or len(show.contenders) < 2, f"Nothing is due at {show.place}"
        while isinstance(entry, Start) and entry.role != "main":
            entry = autoplay.next_entry(show, lot)
        if isinstance(entry, Start):
            players = entry.seated
            if (
                len(players) > max(4, self.game.seats[0]) and lot.random() < 0.3
            ):  # One may then arrive late.
                players = players[1:]
            fits = "main" in self.game.roles and len(players) in self.game.seats
            return self._start(self.game if fits else GAMES["other"], players, "main")
        offer = entry and offers(show).covering(entry)
        # Offers that take any text cover one another, so only the first would ever be played.
        return answer(offer, lot) if offer and Written() not in offer.asks.values() else entry

    def meddle(self, kind, **given):
        """Try an entry that nothing has asked for. It may well be refused."""
        before = self.session.show, self.session.revision
        with suppress(Refusal):
            if kind is Correction:
                self.session.record(self._correction())
            else:
                self.session.record(_form(kind, self.show, self.lot, given))
            return True
        assert (self.session.show, self.session.revision) == before
        return False

    def _duel_role(self):
        role = self.show.duel_role
        return role if role != "alone" or self.lot.random() < 0.2 else None

    def _start(self, game, players, role):
        seated = seating(self.show, players, role, lot=len(self.session.applied))
        if not game.needs_teams and self.lot.random() < 0.5:
            seated = replace(seated, teams=suggest_teams(players))
        offer = game.start_offer(seated)
        given = {name: it for name, it in as_typed(offer.entry).items() if name not in offer.asks}
        return _form(game.start, self.show, self.lot, given)

    def _correction(self):
        """One edit among the latest entries, and the voiding of whatever no longer fits."""
        lot = self.lot
        line = lot.choice(self.session.applied[-12:] or [None])
        if line is None or len(self.session.applied) < 8:
            raise Refusal
        edit, before, kind = Void(line.id), line.before, type(line.entry)
        if (roll := lot.random()) < 0.4 and (fields := fields_of(kind)):
            kept = as_typed(line.entry)
            kept.pop(lot.choice(list(fields)))
            edit = Change.of(line.id, line.entry, complete(before, _form(kind, before, lot, kept)))
        elif roll < 0.7:
            forgotten = _form(lot.choice(insertable(before)), before, lot, {})
            edit = Insert(line.id, completed(self.session, [], forgotten, before))
        conflict = preview(self.session, [edit]).conflict
        swaps = substitutes(self.session, conflict)[:1] if conflict else []
        return Correction(tuple(voiding(self.session, edit, *swaps)))


def due_kinds(show):
    return frozenset(type(offer.entry) for offer in offers(show) if offer.due)


def sights(game, seeds, length=220):
    """Copies of sessions, one for each kind of situation that the walks come to."""
    seen = set()
    for seed in seeds:
        player = Player(game, Random(seed))
        for _ in player.walk(length):
            show, latest = player.show, player.session.records[-1].entry
            cause = type(latest) if isinstance(latest, Play) else None
            result = show.result
            sight = (
                due_kinds(show),
                cause,
                show.duel and show.duel.role,
                result and result.overruled,
            )
            if sight not in seen and show.names:
                seen.add(sight)
                twin = player.session.copy()
                twin.info = SessionInfo.new("A walk")
                yield twin


def has_a_secret(kind):
    return kind.sealed if issubclass(kind, Answer) else "secret" in vars(kind)

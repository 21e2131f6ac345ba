"""The acts that lead from a set-up to a rehearsal or a forecast, and those of a rehearsal."""

from typing import Literal
from urllib.parse import urlencode

from msgspec import to_builtins

from engine.audience.cues import Cues
from engine.base.fields import fields_of
from engine.base.words import Phrase, say
from engine.games import game_of
from engine.games.contest.entries import Start
from engine.log.typed import read_entry
from engine.practice.rehearsal import copy_of, first_night, is_a_stop
from engine.show.referee import apply

from ...live.hosting import REHEARSAL
from ...live.messages import Json, not_understood
from ...live.rehearsing import Rehearsal, rehearsal_of
from ...worker.client import start_ahead
from .commands import Command
from .view import Act, Request

#: House rules can make a match so long that one tap should not wait for its end.
_MOST_AT_ONCE = 2_000


def _start(typed: Json | None, request: Request) -> Start:
    """The page fills `typed` with the start that the set-up would send."""
    show = request.session.show
    if not isinstance(start := read_entry(typed or {}, show), Start):
        raise not_understood()
    apply(show, start)
    return start


class Rehearse(Command, frozen=True):
    typed: Json | None = None

    def run(self, request: Request) -> None:
        rehearsal = rehearsal_of(request.hosting)
        if self.typed is None:
            rehearsal.open(first_night(), Cues())
            return
        cues = request.store.cues(request.tap.session)
        kept = Cues(standings=cues.standings, odds=cues.odds, sound=cues.sound)
        rehearsal.open(copy_of(request.session, _start(self.typed, request)), kept)

    def destination(self, request: Request) -> str:
        return f"{REHEARSAL}?"


class OpenForecast(Act, frozen=True):
    typed: Json | None = None

    def destination(self, request: Request) -> str:
        start_ahead()
        game = game_of(start := _start(self.typed, request))
        place = {"forecast": game.key, "players": len(start.seated), "show": request.tap.session}
        if teams := getattr(start, "teams", ()):
            place["teams"] = ", ".join(str(len(team)) for team in teams)
        rules, players = to_builtins(getattr(start, "rules", {})), len(start.seated)
        usual = game.rules(**game.rules_for(players))
        for name, field in fields_of(game.rules).items():
            if rules.get(name) not in (None, getattr(usual, name)):
                place[f"a.{name}"] = field.write(rules[name])
        return f"/games?{urlencode(place)}&"


def _rehearsal(request: Request) -> Rehearsal:
    """No stand-in ever plays in a real show."""
    if not isinstance(request.hosting, Rehearsal):
        raise not_understood()
    return request.hosting


class PlayOn(Command, frozen=True):
    until: Literal["entry", "settlement", "end"]

    def run(self, request: Request) -> Phrase | None:
        rehearsal, session = _rehearsal(request), request.session
        for count in range(_MOST_AT_ONCE):
            before = session.show
            if (entry := rehearsal.stand_ins.next_entry(session)) is None:
                why = getattr(before.contest, "waiting", None)
                return why or say("The stand-ins have nothing to play just now.")
            request.store.record(session.info.id, entry, f"{request.tap.id}-{count}")
            if self.until == "entry" or is_a_stop(before, session.show, self.until == "end"):
                return None
            rehearsal.follow_up()
        return say("This is a long match. Play on again for more of it.")


class EndRehearsal(Command, frozen=True):
    def run(self, request: Request) -> None:
        _rehearsal(request).end()

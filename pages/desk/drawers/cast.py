"""The drawers for the cast: its forms, a late arrival, and the seating order."""

from msgspec.structs import replace

from engine.base.voice import Voice
from engine.base.words import Phrase, PlayerId, say
from engine.log.typed import as_typed
from engine.show.contests import arrival_objection
from engine.show.entries import Join, Rename, Reseat, Terms
from engine.show.rulings import Arrive, Reinstate, Withdraw

from ...live.templating import View
from ...widgets.control import Button, Control, keyed, partial_entry
from ...widgets.forms import Fields, Input, Option
from ...widgets.parts import Picker
from ..actions.view import Close, TakeSeat
from ..context import Desk
from ..openers import form_button, form_opener, opener
from ..state import ArrivalDrawer, SeatingDrawer

LATE_ARRIVAL = Button(Arrive.title, opener(ArrivalDrawer()))


class Cast(View, frozen=True):
    forms: list[Button]


class Arrival(View, frozen=True):
    #: Either why nobody can join, or the form.
    note: Phrase
    fields: Fields | None = None
    newcomer: Control = form_opener(Join)
    record: Control = Control(partial_entry(Arrive), Close())


class Seating(View, frozen=True):
    players: Picker
    chosen: tuple[PlayerId, ...]
    rest: list[PlayerId]
    record: Control


def cast(desk: Desk) -> Cast:
    forms = [
        form_button(Rename),
        form_button(Join),
        form_button(Withdraw),
        form_button(Terms, as_typed(desk.show.terms)),
        Button(Reseat.title, opener(SeatingDrawer())),
        Button(say("Add a guest"), form_opener(Join, guest=True)),
        LATE_ARRIVAL,
        form_button(Reinstate),
    ]
    return Cast(keyed(forms))


def arrival(desk: Desk, voice: Voice) -> Arrival:
    show, contest = desk.show, desk.show.contest
    if contest is None or show.duel:
        return Arrival(say("No main match is in play. Whoever is added now can play the next."))
    if objection := arrival_objection(contest):
        return Arrival(
            say("{reason} Whoever is added stays in the cast meanwhile.", reason=objection)
        )
    if not (waiting := show.not_playing):
        return Arrival(say("The whole cast has a place in this match."))
    newest = max(waiting, key=list(show.names).index)
    teams = [Option(str(team.number), label=team.describe()) for team in contest.team_standings()]
    given = {"player": newest, "reason": voice(Arrive.title)}
    fields = Fields.of(Arrive, given, "entry", show, focus=False).by_field
    player, team, score = fields["player"], fields["team"], fields["score"]
    inputs: list[Input] = [
        replace(player, options=[it for it in player.options if it.player in waiting]),
        *([replace(team, widget="choice", options=teams)] if teams else []),
        replace(score, focus=True, takes="digits"),
        fields["reason"],
    ]
    scores = [contest.scores[player] for player in contest.present]
    note = say("The scores now run from {low} to {high}.", low=min(scores), high=max(scores))
    return Arrival(note, Fields(inputs))


def seating(desk: Desk, drawer: SeatingDrawer) -> Seating:
    active = desk.show.active
    chosen = tuple(player for player in drawer.order if player in active)

    def take(player: PlayerId) -> Control:
        return Control(act=TakeSeat(player, player not in chosen), pressed=player in chosen)

    seats = tuple((player, number) for number, player in enumerate(chosen, 1))
    return Seating(
        players=desk.picker(active, take, purses=False),
        chosen=chosen,
        rest=[player for player in active if player not in chosen],
        record=Control(Reseat(seats), Close(), "Enter"),
    )

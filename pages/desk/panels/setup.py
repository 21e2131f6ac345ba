"""The panel between episodes: which game is next, who plays it, and in which teams."""

from contextlib import suppress

from msgspec.structs import replace

from engine.base import limits
from engine.base.entry import tag_of
from engine.base.words import Phrase, PlayerId, Refusal, say
from engine.games import games_for, suggest_game
from engine.games.contest.entries import Rules
from engine.games.contest.ranking import Tiers
from engine.games.game import Game
from engine.log.typed import as_typed, read_entry
from engine.show.entries import StartFinal
from engine.show.offers import seating

from ...live.templating import View
from ...widgets.control import Button, Control, keyed, partial_entry
from ..actions.setup import (
    ChangeRules,
    ChooseGame,
    ChoosePreset,
    DrawLots,
    FormTeams,
    MoveToTeam,
    ReuseSetup,
    SitOut,
)
from ..actions.stage import FollowSetup
from ..actions.view import Preview
from ..context import Desk
from ..openers import opener
from ..start_form import Practice, StartFields
from ..state import DuelDrawer
from .endings import END_THE_NIGHT

_OPEN_DUEL = opener(DuelDrawer(), "d")
_MOST_SAVED = 30

#: How many games have keys. The next would be Y, which is Redo.
_KEYED = 15


class LastTwo(View, frozen=True):
    players: tuple[PlayerId, ...]
    another_episode: Control
    final: Control
    end_night: Control | None
    duel: Control = _OPEN_DUEL


class Teams(View, frozen=True):
    draw_lots: Control
    #: By team and member, the controls that move them to each team.
    teams: dict[int, dict[PlayerId, dict[int, Control]]]

    @classmethod
    def of(cls, desk: Desk, count: int) -> "Teams":
        """`count` is how many the dealer asked for, or 0 where the game needs teams."""
        lineup, cast = desk.opened.plan.lineup, desk.show.active
        numbers = lineup.team_numbers(cast, smallest=1 if count else 2)

        def moves(player: PlayerId, team: int) -> dict[int, Control]:
            return {to: Control(act=MoveToTeam(player, to), pressed=to == team) for to in numbers}

        formed = lineup.teams(cast).items()
        teams = {
            team: {player: moves(player, team) for player in members} for team, members in formed
        }
        return cls(Control(act=DrawLots(count), key="l"), teams)

    @property
    def formed(self) -> Tiers:
        return tuple(map(tuple, self.teams.values()))


class NextMatch(View, frozen=True):
    episode: int
    games: list[Button]
    #: The game files, while one of them is chosen.
    shelf: list[Button]
    final: Control | None
    seats: dict[PlayerId, Control]
    #: It differs for each game, so that what was typed for one stays there.
    form_id: str
    start: Control
    form: StartFields
    presets: list[Button]
    #: The host's own games of earlier shows.
    earlier: list[Button]
    #: Only where teams are optional.
    team_counts: list[Button]
    teams: Teams | None
    objections: tuple[Phrase, ...]
    duel: Control | None
    end_night: Control | None
    #: The act that carries each change of the form: to the briefing, or for a caution.
    previews: str | None
    practice: Practice | None
    #: Why the house rules would upset the season, and the change that it offers.
    caution: tuple[Phrase, Button] | None


def setup_view(desk: Desk) -> LastTwo | NextMatch:
    cast, final = desk.show.active, desk.offers.find(StartFinal)
    games = [*games_for("main"), *desk.saved_games()]
    chosen = next((game for game in games if game.key == desk.opened.plan.game), None)
    game = chosen or suggest_game(len(cast))
    if final and final.due and not chosen:
        another = Control(act=ChooseGame(game.key))
        return LastTwo(cast, another, Control(final.entry, key="Enter"), _end_night(desk))
    return _next_match(desk, game, games, Control(final.entry) if final else None)


def _next_match(desk: Desk, game: Game, games: list[Game], final: Control | None) -> NextMatch:
    show, plan = desk.show, desk.opened.plan
    playing, preset = plan.lineup.playing(show.active), plan.preset_of(game)
    may_team = "teams" in game.start.__struct_fields__ and not (game.needs_teams or game.source)
    count = len(plan.lineup.teams(show.active)) if may_team and plan.teamed else 0
    teams = Teams.of(desk, count) if count or game.needs_teams else None
    seated = replace(seating(show, playing, "main", plan.lot), teams=teams.formed if teams else ())
    form = StartFields.of(game, seated, plan.filled(game), show, preset)
    saved = desk.saved_setups()[:_MOST_SAVED] if game.hosts_own else []
    counts = (0, *range(2, min(limits.TEAMS, len(playing)) + 1)) if may_team else ()
    asked = plan.filled(game).get("questions")
    tabs, shelf = _choices(game, games, len(playing))
    form_id = desk.element_id(f"start-{game.key}{plan.recalls or ''}")
    return NextMatch(
        episode=show.episode_number,
        games=tabs,
        shelf=shelf,
        final=final,
        seats={p: Control(act=SitOut(p, p in playing), pressed=p in playing) for p in show.active},
        form_id=form_id,
        start=Control(as_typed(form.start) | {"questions": asked} if asked else form.start),
        form=form,
        presets=[
            Button(label, Control(act=ChoosePreset(name), key=name[0], pressed=name == preset))
            for name, label in game.preset_names.items()
        ],
        earlier=[
            Button(setup["name"], Control(act=ReuseSetup(partial_entry(game.start, **setup))))
            for setup in saved
        ],
        team_counts=[
            Button(number or say("None"), Control(act=FormTeams(number), pressed=number == count))
            for number in counts
        ],
        teams=teams,
        objections=() if len(playing) in game.seats else game.wrong_count(len(playing)).reasons,
        duel=_OPEN_DUEL if show.duel_role else None,
        end_night=_end_night(desk),
        previews=_previews(desk, game),
        practice=Practice.of(game, desk.is_rehearsal),
        caution=_caution(desk, game, form_id, len(playing)),
    )


def _has_cautions(game: Game) -> bool:
    return game.rules.caution is not Rules.caution


def _previews(desk: Desk, game: Game) -> str | None:
    if desk.cues.planned is not None:
        return tag_of(FollowSetup)
    return tag_of(Preview) if _has_cautions(game) else None


def _caution(desk: Desk, game: Game, form_id: str, players: int) -> tuple[Phrase, Button] | None:
    """Of the rules as they are typed, or while they cannot be read, as the form opened."""
    if not _has_cautions(game):
        return None
    show, plan = desk.show, desk.opened.plan
    opened = {**game.presets.get(plan.preset_of(game), {}), **plan.filled(game).get("rules", {})}
    rules = game.rules(**opened)
    with suppress(Refusal):
        start = read_entry(desk.opened.typed_in(form_id).get("entry", {}), show)
        rules = typed if isinstance(typed := getattr(start, "rules", None), Rules) else rules
    if (caution := rules.caution(players, sum(map(show.ledger.held, show.active)))) is None:
        return None
    change = Control(act=ChangeRules(dict(caution.changes)), key="c", page={"quote": True})
    return caution.text, Button(caution.label, change)


def _choices(chosen: Game, games: list[Game], players: int) -> tuple[list[Button], list[Button]]:
    """One tab stands for all the game files, so that they do not crowd the others."""

    def button(game: Game) -> Button:
        is_chosen, fits = game.key == chosen.key, players in game.seats or not game.source
        return Button(game.name, Control(act=ChooseGame(game.key), pressed=is_chosen, offered=fits))

    files = [game for game in games if game.source]
    first = chosen if chosen.source else min(files, key=lambda game: players not in game.seats)
    tabs = [button(game) for game in games if not game.source]
    tabs.append(Button(say("More games"), replace(button(first).control, offered=True)))
    buttons = keyed([*tabs, *map(button, files if chosen.source else ())])
    buttons[_KEYED:] = (Button(it.label, replace(it.control, key=None)) for it in buttons[_KEYED:])
    return buttons[: len(tabs)], buttons[len(tabs) :]


def _end_night(desk: Desk) -> Control | None:
    return END_THE_NIGHT if desk.show.past else None

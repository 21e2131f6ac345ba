"""The panel between episodes: which game is next, and who plays it."""

from engine.base.words import Phrase, PlayerId
from engine.games import games_for, suggest_game
from engine.games.game import Game
from engine.show.entries import StartFinal

from ...games import presenter_of
from ...live.templating import View
from ...widgets.control import Button, Control, choice_key
from ...widgets.forms import Fields
from ..actions.setup import ChooseGame, SitOut
from ..context import Desk
from ..openers import BRIEF, opener
from ..state import DuelDrawer
from .endings import END_THE_NIGHT

_OPEN_DUEL = opener(DuelDrawer(), "d")


class LastTwo(View, frozen=True):
    template = "last_two.html"

    players: tuple[PlayerId, ...]
    another_episode: Control
    final: Control
    end_night: Control | None
    duel: Control = _OPEN_DUEL


class NextMatch(View, frozen=True):
    template = "setup.html"

    episode: int
    games: list[Button]
    final: Control | None
    seats: dict[PlayerId, Control]
    #: It differs for each game, so that what was typed for one stays there.
    form_id: str
    start: Control
    own_part: View | None
    rules: Fields
    #: If so, they are unfolded.
    has_own_rules: bool
    objections: tuple[Phrase, ...]
    duel: Control | None
    end_night: Control | None
    #: If so, the briefing is told of each change.
    is_briefed: bool
    brief: Control = BRIEF


def setup_view(desk: Desk) -> LastTwo | NextMatch:
    cast, final = desk.show.active, desk.offers.find(StartFinal)
    chosen = next((game for game in games_for("main") if game.key == desk.opened.plan.game), None)
    game = chosen or suggest_game(len(cast))
    if final and final.due and not chosen:
        another = Control(act=ChooseGame(game.key))
        return LastTwo(cast, another, Control(final.entry, key="Enter"), _end_night(desk))
    return _next_match(desk, game, Control(final.entry) if final else None)


def _next_match(desk: Desk, game: Game, final: Control | None) -> NextMatch:
    show, plan, presenter = desk.show, desk.opened.plan, presenter_of(game.key)
    playing = plan.lineup.playing(show.active)
    setup, preset = presenter.setup(desk, playing), presenter.preset(desk)
    own_rules = plan.filled(game).get("rules", {})
    return NextMatch(
        episode=show.episode_number,
        games=[
            Button(g.name, Control(act=ChooseGame(g.key), key=choice_key(at), pressed=g is game))
            for at, g in enumerate(games_for("main"))
        ],
        final=final,
        seats={p: Control(act=SitOut(p, p in playing), pressed=p in playing) for p in show.active},
        form_id=desk.element_id(f"start-{game.key}{plan.recalls or ''}"),
        start=Control(setup.start),
        own_part=setup.view,
        rules=Fields.of(
            game.rules,
            {**game.presets.get(preset, {}), **own_rules},
            "entry.rules",
            show,
            focus=False,
        ),
        has_own_rules=bool(own_rules),
        objections=() if len(playing) in game.seats else game.wrong_count(len(playing)).reasons,
        duel=_OPEN_DUEL if show.duel_role else None,
        end_night=_end_night(desk),
        is_briefed=desk.cues.planned is not None,
    )


def _end_night(desk: Desk) -> Control | None:
    return END_THE_NIGHT if desk.show.past else None

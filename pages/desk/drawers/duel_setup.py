"""Setting a duel up: its game, who leads and, for one on its own, who plays."""

from msgspec.structs import replace

from engine.base.entry import tag_of
from engine.base.words import Phrase, PlayerId, say
from engine.games import GAMES, games_for
from engine.log.history import undone_start
from engine.log.typed import as_typed
from engine.show.duel import ROLES
from engine.show.offers import seating

from ...live.templating import View
from ...widgets.control import Button, Control, choice_key
from ...widgets.parts import WhichPlayer
from ..actions.setup import DrawDuel
from ..actions.view import Close
from ..context import Desk
from ..openers import opener
from ..start_form import Practice, StartFields
from ..state import DuelDrawer, StaleView

#: Keys 1 and 2 name a winner, on the panel behind the drawer.
_FIRST_KEY = 2


class DuelSetup(View, frozen=True):
    role: Phrase
    games: list[Button]
    drawer: DuelDrawer
    swap: Control
    form_id: str
    start: Control
    form: StartFields
    #: The briefing has been opened, so each change of the form is sent to it.
    is_briefed: bool
    practice: Practice | None


def game_buttons(drawer: DuelDrawer) -> list[Button]:
    """Each button leads to the set-up of a game. The last draws one by lot."""

    def choose(game: str, at: int) -> Control:
        chosen = replace(drawer, game=game, by_lot=False)
        return opener(chosen, choice_key(at), pressed=game == drawer.game or None)

    games = enumerate(games_for("alone"), _FIRST_KEY)
    return [
        *(Button(game.name, choose(game.key, at)) for at, game in games),
        Button(say("Draw by lot"), Control(act=DrawDuel(drawer.pair), key="l")),
    ]


def duel_setup(desk: Desk, drawer: DuelDrawer) -> WhichPlayer | DuelSetup:
    show = desk.show
    if (role := show.duel_role) is None:
        raise StaleView
    pair = tuple(player for player in drawer.pair if player in show.active)
    if show.pair and set(pair) != set(show.pair):
        pair = show.pair
    if len(pair) != 2:
        return _duellists(desk, drawer, pair)
    game = GAMES[drawer.game] if drawer.game in GAMES else games_for(role)[0]
    drawer = replace(drawer, game=game.key, pair=pair)
    undone = undone_start(desk.session, role)
    filled = as_typed(undone) if undone and tag_of(undone) == tag_of(game.start) else {}
    form = StartFields.of(game, seating(show, pair, role, desk.opened.plan.lot), filled, show)
    return DuelSetup(
        role=ROLES[role],
        games=game_buttons(drawer),
        drawer=drawer,
        swap=opener(replace(drawer, pair=pair[::-1]), "s"),
        form_id=desk.element_id(f"start-{game.key}"),
        start=Control(form.start, Close()),
        form=form,
        is_briefed=desk.cues.planned is not None,
        practice=Practice.of(game, desk.is_rehearsal),
    )


def _duellists(desk: Desk, drawer: DuelDrawer, chosen: tuple[PlayerId, ...]) -> WhichPlayer:
    def choose(player: PlayerId) -> Control:
        again = player in chosen
        return opener(replace(drawer, pair=() if again else (*chosen, player)), pressed=again)

    return WhichPlayer(
        say("A duel on its own"),
        say("Against whom?") if chosen else say("Who leads first?"),
        desk.picker(desk.show.active, choose, purses=False),
        say("Nobody is eliminated, and nothing is paid."),
    )

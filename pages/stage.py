"""The public screen, at `/stage`. It is drawn from the public view and nothing else."""

from engine.audience import PublicView, public_view
from engine.contest.duelling import DUEL_ROLES
from engine.show.duel import ROLES
from engine.words import Phrase, PlayerId

from .games import presenter_of
from .live.screen import Screen
from .live.templating import View


class Versus(View, frozen=True):
    template = "versus.html"

    public: PublicView
    role: Phrase
    pair: tuple[PlayerId, ...]
    #: If so, the second has lost.
    decided: bool


class Arena(View, frozen=True):
    """A duel at the desk."""

    template = "arena.html"

    public: PublicView
    role: Phrase
    #: None while the rules are shown.
    board: View | None


class ShowScene(View, frozen=True):
    """A scene that is the same whatever the game."""

    template = "scenes.html"

    public: PublicView


class Stage(View, frozen=True):
    template = "stage.html"

    #: None until there is a show.
    public: PublicView | None = None
    scene: View | None = None


class StageScreen(Screen):
    def render(self) -> str:
        if (session := self.store.live()) is None:
            return self.page(Stage(), {})
        public = public_view(session, self.store.cues(session.cover.id))
        return self.page(Stage(public, _scene(public)), public.names)


def _scene(public: PublicView) -> View:
    play = None
    if public.scene == "play" and (contest := public.contest):
        play = presenter_of(contest.game).scene(contest.board, contest)
    if public.duel and public.scene in ("play", "rules"):
        return Arena(public, ROLES[public.duel.role], play)
    if play:
        return play
    if public.scene not in DUEL_ROLES:
        return ShowScene(public)
    role = ROLES[public.scene]
    if public.duellists:
        return Versus(public, role, public.duellists, decided=False)
    last = public.verdicts[-1]
    return Versus(public, role, (last.winner, last.loser), decided=True)

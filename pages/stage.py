"""The public screen, at `/stage`. It is drawn from the public view and nothing else."""

from engine.audience import public_view

from .live.screen import Screen


class StageScreen(Screen):
    def render(self) -> str:
        session = self.store.live()
        view = session and public_view(session, self.store.cues())
        return self.page("stage/stage.html", view.names if view else {}, view=view)

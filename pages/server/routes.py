"""The routes beside Streamlit's: the stage, the phones, the live sockets and their files."""

import asyncio
import os
import webbrowser
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from importlib.resources import files
from mimetypes import guess_type

from anyio import from_thread
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from engine.base.fields import Number
from engine.base.voice import Voice, choose_language
from engine.base.words import Refusal, say
from engine.charts.contest import latest_scores
from engine.charts.garnets import balances
from engine.files.charts import STATIC as CHARTS
from engine.files.charts import drawn
from engine.files.scoresheets import Scoresheet, as_csv, blank_sheet
from engine.log.session import Session
from engine.store.games import SavedGames

from ..desk.screen import DeskScreen, RehearsalScreen
from ..games import joined
from ..kit.page import NoKit, kit_page, planned
from ..live.frame import Frame
from ..live.hosting import REHEARSAL, STATIC, Hosting, hosting, is_loopback
from ..live.hub import Hub
from ..live.rehearsing import Rehearsal, rehearsal_of
from ..live.screen import Screen
from ..live.templating import render
from ..phone.screen import PhoneScreen
from ..stage.screen import StageScreen
from ..worker.client import Abandoned, work
from ..worker.jobs import exported
from .stopping import when_the_terminal_closes

#: The static files to which each game may add.
_JOINED = "base.css", "desk.css", "stage.css", "phone.css", "kit.css", "shapes.svg"
#: Compressing Plotly's 5 MB would hold up every tap meanwhile.
_UNCOMPRESSED = {"Content-Encoding": "identity"}
_WHICH = Number(say("Match"), 1)
_SessionRoute = Callable[[Request, Session, Voice], Response]


_chores: list[asyncio.Task[None]] = []


@cache
def _hub() -> Hub:
    return Hub(hosting())


@cache
def _rehearsal_hub() -> Hub:
    """With a thread of its own, so that no tap of the real show waits for Play on."""
    hub = Hub(rehearsal_of(hosting()))
    _chores.append(asyncio.create_task(hub.watch()))
    return hub


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    print(f"Shows are kept in {hosting().store.db.folder}\nTo stop, press Ctrl+C.")
    print(f"Garnet Desk is open at {hosting().desk_url}", flush=True)
    when_the_terminal_closes(_hub().caretaker.stop)
    if os.environ.get("GARNET_DESK_BROWSER"):
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, hosting().desk_url)
    _chores.extend(map(asyncio.create_task, (_hub().watch(), _hub().back_up())))
    yield
    for chore in _chores:
        chore.cancel()
    if isinstance(rehearsal := hosting().rehearsal, Rehearsal):
        rehearsal.close()
    _hub().caretaker.stop()
    with suppress(OSError):  # The terminal may be what has closed.
        for trouble in hosting().store.backup_troubles:
            print(Voice()(trouble), flush=True)


def _frame(screen: str, request: Request) -> Response:
    """A page without Streamlit's weight, which a TV's browser and a phone load at once."""
    headers = {"Referrer-Policy": "no-referrer"}
    return HTMLResponse(render(Frame(screen), _voice(request)), headers=headers)


async def _socket(hub: Callable[[], Hub], name: str, socket: WebSocket) -> None:
    await hub().serve(socket, _screen(name, hub().hosting, socket))


def _screen(name: str, hosting: Hosting, socket: WebSocket) -> Screen:
    if name == "desk":
        return RehearsalScreen(hosting) if hosting.is_rehearsal else DeskScreen(hosting)
    if name == "stage":
        return StageScreen(hosting)
    address = socket.client.host if socket.client and not is_loopback(socket.client.host) else None
    return PhoneScreen(hosting, socket.query_params.get("key"), address)


def _live_routes(root: str, hub: Callable[[], Hub]) -> Iterator[BaseRoute]:
    for name in ("desk", "stage", "phone"):
        yield Route(f"{root}/live/{name}", _knock)
        yield WebSocketRoute(f"{root}/live/{name}", partial(_socket, hub, name))
    yield from (Route(f"{root}/{name}", partial(_frame, name)) for name in ("stage", "phone"))


def _knock(request: Request) -> Response:
    """A page asks here before it opens its socket, to learn whether the gate lets it in."""
    return Response(status_code=204, headers={"Cache-Control": "no-store"})


def _with_session(answer: _SessionRoute, request: Request) -> Response:
    try:
        session = hosting().store.load(request.path_params["session"])
        return answer(request, session, _voice(request).knowing(session.show.names))
    except Refusal as refusal:
        return PlainTextResponse("\n".join(_voice(request).refusal(refusal)), 400)


def _chart(request: Request, session: Session, voice: Voice) -> Response:
    chart = latest_scores(session) or balances(session)
    return HTMLResponse(drawn(chart, voice, for_reading=False) if chart else "")


def _kit(request: Request, session: Session, voice: Voice) -> Response:
    query = request.query_params
    saved = SavedGames(hosting().store.db)
    try:
        show = planned(session, query.get("start"), query.get("duel"), saved)
        if "sheet" in query and (contest := show.on_the_table):
            return _download(blank_sheet(contest, show.names), query["sheet"], voice)
        page = render(kit_page(session, show, hosting(), query), voice.knowing(show.names))
    except Refusal as refusal:
        return HTMLResponse(render(NoKit(refusal.phrases), voice), 400)
    return HTMLResponse(page, headers={"Cache-Control": "no-store"})


def _download(sheet: Scoresheet, ending: str, voice: Voice) -> Response:
    if ending == "csv":
        return Response(as_csv(sheet.rows), media_type="text/csv")
    from engine.files.spreadsheets.workbook import write_workbook

    workbook = write_workbook({voice.text("Scoresheet"): sheet.rows}, [len(sheet.heading) + 1])
    return Response(workbook, media_type="application/octet-stream")


def _export(request: Request, session: Session, voice: Voice) -> Response:
    """A download is a plain request, so that no redrawing of its page can lose it."""

    def waiting(done: float | None) -> None:
        if from_thread.run(request.is_disconnected):
            raise Abandoned

    query, id = request.query_params, session.info.id
    which = {name: _WHICH.read(query[name]) for name in ("match", "duel") if name in query}
    ending, private = query.get("as", ".html"), "private" in query
    try:
        data = work(
            hosting().store, waiting, exported, id, ending, voice.language, private=private, **which
        )
    except Abandoned:
        return Response(status_code=204)
    headers = {**_UNCOMPRESSED, "Cache-Control": "no-store"}
    return Response(data, headers=headers, media_type=guess_type(f"export{ending}")[0])


def _game_file(request: Request) -> Response:
    source = SavedGames(hosting().store.db).source(request.query_params.get("game", ""))
    headers = {"Cache-Control": "no-store"}
    return Response(source, 200 if source else 404, headers, media_type="application/toml")


def _joined(name: str, request: Request) -> Response:
    kind = "text/css" if name.endswith(".css") else "text/plain"
    return Response(joined(name), headers={"Cache-Control": "no-cache"}, media_type=kind)


def _plotly(request: Request) -> Response:
    script = files("plotly") / "package_data" / "plotly.min.js"
    headers = {**_UNCOMPRESSED, "Cache-Control": "max-age=86400"}
    return FileResponse(str(script), headers=headers, media_type="text/javascript")


def _voice(request: Request) -> Voice:
    wishes = request.query_params.get("lang"), request.headers.get("accept-language")
    return Voice(choose_language(*wishes))


class _FreshFiles(StaticFiles):
    """Browsers ask again each time, so that an upgrade never meets an old script."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if path.endswith(".js"):  # Some Windows registries call it text/plain, which will not run.
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


ROUTES: list[BaseRoute] = [
    *_live_routes("", _hub),
    *_live_routes(REHEARSAL, _rehearsal_hub),
    Route(REHEARSAL, partial(_frame, "desk")),
    # Giving Streamlit the icon as an image would load NumPy before the first page.
    Route("/favicon.png", lambda _: FileResponse(STATIC / "icon.svg", media_type="image/svg+xml")),
    Route("/live/game-file", _game_file),
    Route("/live/plotly.js", _plotly),
    *(Route(f"/live/static/{name}", partial(_joined, name)) for name in _JOINED),
    Mount("/live/static/charts", _FreshFiles(directory=CHARTS)),
    Mount("/live/static", _FreshFiles(directory=STATIC)),
    Route("/live/{session}/kit", partial(_with_session, _kit)),
    Route("/live/{session}/export", partial(_with_session, _export)),
    Route("/live/{session}/chart", partial(_with_session, _chart)),
]

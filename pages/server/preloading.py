"""Has the browser fetch and parse Plotly for the overview while Streamlit is still starting."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LINKS = (
    "</live/plotly.js>; rel=preload; as=script, </live/static/charts/charts.js>; rel=modulepreload"
)


class PreloadCharts:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Link", _LINKS)
            await send(message)

        await self.app(scope, receive, with_links if scope.get("path") == "/season" else send)

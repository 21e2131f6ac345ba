"""Garnet Desk: `streamlit run app.py`, or the `garnet-desk` command."""

import streamlit as st
from starlette.middleware import Middleware

from pages.desk import page as desk
from pages.editor import page as editor
from pages.review import page as review
from pages.server.gate import Gate
from pages.server.preloading import PreloadCharts
from pages.server.routes import ROUTES, lifespan


def main() -> None:
    st.set_page_config("Garnet Desk", layout="wide")
    screens = [
        st.Page(desk.render, title="Garnet Desk", url_path="desk", default=True),
        st.Page(review.render_season, title="Garnet Desk", url_path="season"),
        st.Page(review.render, title="Garnet Desk", url_path="review"),
        st.Page(editor.render, title="Garnet Desk", url_path="games"),
    ]
    st.navigation(screens, position="hidden").run()


app = st.App(
    main, routes=ROUTES, middleware=[Middleware(Gate), Middleware(PreloadCharts)], lifespan=lifespan
)

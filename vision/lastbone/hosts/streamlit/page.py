"""One run of the Streamlit page: find the visitor, handle the taps, and show what the screens draw."""

import hashlib
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from lastbone.hosts.streamlit.cookies import identify
from lastbone.hosts.streamlit.gate import LOCAL_HEADER, NO_KEY
from lastbone.hosts.streamlit.server import Server
from lastbone.screens import shell
from lastbone.screens.catalogue import offered
from lastbone.screens.context import Address, Context
from lastbone.screens.ui.styles import ASSETS, stylesheets
from lastbone.store.database import StoreError

HOST_ASSETS = Path(__file__).parent / "assets"


def run_page(server: Server) -> None:
    st.html(_styles())
    # Asked on every run, since a key can stop working while its websocket is open.
    visitor = identify(server, st.context.cookies, st.context.headers.get(LOCAL_HEADER) == "yes")
    if visitor is None:
        st.info(NO_KEY)
        return
    ctx: Context = st.session_state.setdefault("context", Context(server, visitor))
    ctx.visitor = visitor
    pages = {
        s.path: st.Page(lambda: None, title=s.title, url_path=s.path, default=s.path == "home")
        for s in offered(visitor)
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(f"{page.title} · Last Bone", ASSETS / "icon.svg", layout="wide")
    sent = _component("link")(key="link", on_sent_change=lambda: None).get("sent")
    if onward := shell.handle(ctx, Address(page.url_path or "home", st.query_params.to_dict()), sent):
        st.switch_page(pages[onward.screen], query_params=onward.params)
    _component("panel")(key="panel", data={"html": shell.draw(ctx)})


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the terminal."""
    cause = error if isinstance(error, StoreError) else "Something went wrong on this page."
    st.error(f"{cause} Reload to carry on. The laptop's terminal has the details.")
    return True


@cache
def _styles() -> str:
    sheets = [*stylesheets(), HOST_ASSETS / "frame.css"]
    return f"<style>{''.join(path.read_text('utf-8') for path in sheets)}</style>"


@cache
def _component(function: str) -> ComponentRenderer:
    """Runs one function of assets/bridge.js. Its address changes with the scripts, so versions never mix."""
    scripts = sorted([*ASSETS.rglob("*.js"), *HOST_ASSETS.glob("*.js")])
    version = hashlib.sha256(b"".join(path.read_bytes() for path in scripts)).hexdigest()[:10]
    module = f"await import(location.origin + '/assets/{version}/host/bridge.js')"
    # Streamlit takes a script of one line for the path of a file.
    loader = f"export default async (component) =>\n({module}).{function}(component);"
    return st.components.v2.component(f"lastbone_{function}", js=loader, isolate_styles=False)

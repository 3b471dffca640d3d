"""Shows HTML built with htpy, which escapes all text: a name can never become markup or markdown."""

from functools import cache
from typing import Any

import htpy as h
import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from lastbone.web.server.assets import asset_url
from lastbone.web.ui.tab import tab


@cache
def component(script: str, function: str = "default") -> ComponentRenderer:
    """A Streamlit component that runs one exported function of a script in the assets folder."""
    module = f"await import(location.origin + '{asset_url(script)}')"
    # Streamlit takes a script of one line for the path of a file.
    loader = f"export default async (component) =>\n({module}).{function}(component);"
    return st.components.v2.component(f"lastbone_{script[:-3]}_{function}", js=loader, isolate_styles=False)


def panel(*nodes: h.Node, key: str | None = None) -> None:
    """Streamlit's own elements may go between panels. Inside a fragment, give a key."""
    now = tab()
    if key is None:
        now.panels += 1
        key = f"panel-{now.panels}"
    component("page.js", "panel")(key=key, data={"html": str(h.fragment[nodes])})


def taps_sent() -> Any:
    """Mounts the component that carries every tap to the server, and gives what it last sent."""
    return component("page.js", "link")(key="link", on_sent_change=lambda: None).get("sent")

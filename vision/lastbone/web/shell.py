"""What happens on every run of the page: find the visitor, handle taps, draw the frame and the screen."""

from collections.abc import Sequence
from functools import partial

import htpy as h
import streamlit as st

from lastbone.store.topics import NIGHTS, device_topic
from lastbone.web.home import home_screen
from lastbone.web.server.assets import ASSETS, stylesheet
from lastbone.web.server.gate import NO_KEY
from lastbone.web.server.routes import REFUSALS
from lastbone.web.server.state import Server
from lastbone.web.server.visitors import identify
from lastbone.web.ui.controls import close_sheet, icon, note
from lastbone.web.ui.panel import panel, taps_sent
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import Tab, go_to, open_tab, watch
from lastbone.web.ui.taps import handle_taps, on_tap
from lastbone.web.ui.tiles import logo


def run_page(server: Server, screens: Sequence[Screen]) -> None:
    st.html(f"<style>{stylesheet()}</style>")
    # Asked on every run, since a key can stop working while its websocket is open.
    visitor = identify(server.store, st.context.cookies, server.lan)
    if visitor is None:
        st.info(NO_KEY)
        return
    now = open_tab(server, visitor)
    offered = [screen for screen in screens if visitor.is_host or not screen.host_only]
    offered.insert(0, home_screen(tuple(offered)))
    pages = {
        screen.path: st.Page(
            partial(_show, screen), title=screen.title, url_path=screen.path, default=not index
        )
        for index, screen in enumerate(offered)
    }
    page = st.navigation(list(pages.values()), position="hidden")
    screen = next(screen for screen in offered if screen.title == page.title)
    st.set_page_config(f"{screen.title} · Last Bone", ASSETS / "icon.svg", layout="wide")

    sent = taps_sent()
    _arrive(now, screen.path, st.query_params.to_dict())
    handle_taps(now, sent)
    if now.destination:
        (path, params), now.destination = now.destination, None
        st.switch_page(pages[path], query_params=params)

    now.start_drawing()
    watch(NIGHTS, device_topic(visitor.device))
    panel(_bar(offered, screen), key="bar")
    page.run()
    panel(_notice(now), _pulse(now), key="foot")
    now.drawn = True


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the terminal."""
    st.error("Something went wrong on this page. Your scores are safe. Reload to carry on.")
    return True


def _arrive(now: Tab, screen: str, params: dict[str, str]) -> None:
    if (screen, params) != (now.screen, now.params):
        now.screen, now.params = screen, params
        close_sheet()


def _show(screen: Screen) -> None:
    try:
        screen.show()
    except REFUSALS as refusal:
        panel(note("problem", str(refusal)))


def _bar(screens: Sequence[Screen], shown: Screen) -> h.Element:
    return h.nav(".bar", {"data-wide": shown.wide}, aria_label="Screens")[
        h.button(".brand", on_tap(go_to, screens[0].path), type="button")[logo(), "Last Bone"],
        (
            h.button(".tab", on_tap(go_to, s.path), type="button", aria_current=s is shown and "page")[
                icon(s.icon), s.short
            ]
            for s in screens
            if s.short
        ),
    ]


def _notice(now: Tab) -> h.Node:
    if now.notice is None:
        return None
    return h.div(".toast", role="alert", data_key=str(id(now.notice)))[note(now.notice.kind, now.notice.text)]


def _pulse(now: Tab) -> h.Element:
    """Tells the page's script what this drawing depends on, which view it is, and which tap it answers."""
    return h.span(
        "#pulse",
        hidden=True,
        data_topics=",".join(now.watched),
        data_stamps=",".join(now.watched.values()),
        data_view=f"{now.screen} {now.params}",
        data_page=now.last_tap[0],
        data_handled=now.last_tap[1],
    )

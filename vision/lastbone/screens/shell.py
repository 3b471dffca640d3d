"""The two calls that a host makes for every page: handle the taps, then draw."""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import htpy as h

from lastbone.game import IllegalMoveError
from lastbone.screens.catalogue import Screen, offered
from lastbone.screens.context import Address, Context
from lastbone.screens.purposes import arrive, open_new_photo
from lastbone.screens.routing import REFUSALS
from lastbone.screens.ui.controls import icon, note
from lastbone.screens.ui.learner import learner
from lastbone.screens.ui.tiles import logo
from lastbone.store.topics import NIGHTS, device_topic


def handle(ctx: Context, address: Address, sent: Any = None) -> Address | None:
    """Gives the address to go to, if a tap or a new photo asked for one.

    The browser sends its unanswered taps, numbered, every time. Each is handled once, in order.
    """
    if address != (ctx.screen, ctx.params):
        ctx.screen, ctx.params = address
        ctx.close_sheet()
        with suppress(*REFUSALS):
            arrive(ctx)
    for number, name, value in sent["taps"] if sent else ():
        if ctx.last_tap[0] != sent["page"] or number > ctx.last_tap[1]:
            ctx.last_tap = sent["page"], number
            _tap(ctx, name, value)
    with _refusals_shown(ctx):
        open_new_photo(ctx)
    destination, ctx.destination = ctx.destination, None
    return destination


def draw(ctx: Context) -> str:
    """The whole page. htpy escapes all text, so a name can never become markup."""
    ctx.watched = {}
    ctx.handlers.appendleft({})
    ctx.watch(NIGHTS, device_topic(ctx.visitor.device))
    screens = offered(ctx.visitor)
    screen = next((screen for screen in screens if screen.path == ctx.screen), screens[0])
    try:
        body = import_module(f"lastbone.screens.{screen.module}").show(ctx)
    except REFUSALS as refusal:
        body = note("problem", str(refusal))
    # Drawn before the marker is made, since a generator in it may still watch a topic.
    page = str(h.main(".screen.stack", data_key=f"{ctx.screen} {ctx.params}")[body])
    return str(_bar(ctx, screens, screen)) + page + str(h.fragment[_notice(ctx), _marker(ctx)])


def _tap(ctx: Context, name: str, value: object) -> None:
    """A browser can only set off what was drawn for it."""
    if handler := ChainMap(*ctx.handlers).get(name):
        ctx.notice = None
        with _refusals_shown(ctx):
            handler(value)


@contextmanager
def _refusals_shown(ctx: Context) -> Iterator[None]:
    try:
        yield
    except (*REFUSALS, IllegalMoveError) as refusal:
        ctx.notify(str(refusal), "problem")


def _bar(ctx: Context, screens: list[Screen], shown: Screen) -> h.Element:
    tabs = [
        h.button(".tab", ctx.link(s.path), type="button", aria_current=s.path == shown.under and "page")[
            icon(s.icon), s.title
        ]
        for s in screens
        if s.path == s.under
    ]
    return h.nav(".bar", {"data-wide": shown.path == "big"}, aria_label="Screens")[
        h.button(".brand", ctx.link("home"), type="button")[logo(), "Last Bone"], tabs
    ]


def _notice(ctx: Context) -> h.Node:
    return ctx.notice and h.div(".toast", role="alert", data_key=str(id(ctx.notice)))[note(*ctx.notice)]


def _marker(ctx: Context) -> h.Element:
    """Tells the page's script what this drawing depends on, and which tap it answers."""
    watched = {"data-topics": ",".join(ctx.watched), "data-stamps": ",".join(ctx.watched.values())}
    large = {"data-large-text": learner(ctx).large_text}
    return h.span(
        "#drawn", watched, large, hidden=True, data_page=ctx.last_tap[0], data_handled=ctx.last_tap[1]
    )

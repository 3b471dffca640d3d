"""What the app knows about the browser tab that it is drawing."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, cast

import streamlit as st

from lastbone.store.store import Store
from lastbone.web.server.state import Server
from lastbone.web.server.visitors import Visitor

T = TypeVar("T")
Handler = Callable[[Any], object]


class Notice(NamedTuple):
    kind: Literal["good", "problem"]
    text: str


@dataclass
class Tab:
    """Lost when a phone sleeps for long. What must last goes in the store, or in the page's address."""

    server: Server
    visitor: Visitor
    screen: str = ""
    params: dict[str, str] = field(default_factory=dict)
    memory: dict[str, Any] = field(default_factory=dict)
    notice: Notice | None = None
    destination: tuple[str, dict[str, str]] | None = None
    watched: dict[str, str] = field(default_factory=dict)
    panels: int = 0
    handlers: dict[str, Handler] = field(default_factory=dict)
    earlier_handlers: dict[str, Handler] = field(default_factory=dict)
    last_tap: tuple[str, int] = ("", 0)
    drawn: bool = False

    @property
    def store(self) -> Store:
        return self.server.store

    def start_drawing(self) -> None:
        """Quick taps cut drawings short. The buttons still on the screen must go on working meanwhile."""
        if self.drawn:
            self.earlier_handlers, self.handlers = self.handlers, {}
        self.watched, self.panels, self.drawn = {}, 0, False

    def remember(self, name: str, make: Callable[[], T]) -> T:
        """This tab's value of that name, made on first use."""
        if name not in self.memory:
            self.memory[name] = make()
        return cast(T, self.memory[name])

    def number(self, name: str) -> int | None:
        """A whole number from the page's address."""
        text = self.params.get(name, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


# Streamlit may abandon a run whenever st.session_state is touched. Holding the tab here lets a tap finish.
_running: ContextVar[Tab | None] = ContextVar("tab", default=None)


def open_tab(server: Server, visitor: Visitor) -> Tab:
    opened: Tab = st.session_state.setdefault("tab", Tab(server, visitor))
    opened.visitor = visitor
    _running.set(opened)
    return opened


def tab() -> Tab:
    return _running.get() or cast(Tab, st.session_state["tab"])


def notify(text: str, kind: Literal["good", "problem"] = "good") -> None:
    """Shows a line until the next tap."""
    tab().notice = Notice(kind, text)


def go_to(screen: str, **params: object) -> None:
    """Opens a screen once the tap has been handled. The parameters survive a reload."""
    tab().destination = screen, {name: str(value) for name, value in params.items() if value is not None}


def watch(*topics: str) -> None:
    """Draws the page again when the store announces one of these topics. Call it before reading."""
    now = tab()
    for topic in topics:
        now.watched.setdefault(topic, now.store.changes.stamp(topic))

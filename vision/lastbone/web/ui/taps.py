"""Ties taps in the page to Python functions.

Each of these gives attributes for an element: `h.button(on_tap(remove, 3))["Remove"]`. The function
runs before the page is drawn again. A browser can only set off what was drawn for it. A tap is known
by its function's name and the `repr` of its arguments, so use named functions and small values.
"""

import hashlib
from collections.abc import Callable, Mapping
from typing import Any, ParamSpec, TypeVarTuple

from lastbone.game import IllegalMoveError
from lastbone.web.server.routes import REFUSALS
from lastbone.web.ui.tab import Handler, Tab, notify, tab

Attributes = Mapping[str, str]
Fields = Mapping[str, str]
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


def on_tap(action: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Attributes:
    return {"data-tap": _register(action, (args, kwargs), lambda _: action(*args, **kwargs))}


def on_value(action: Callable[[*Ts, str], object], *args: *Ts) -> Attributes:
    """For an input or a select. The action gets the new value last."""
    return {"data-change": _register(action, args, lambda value: action(*args, str(value)))}


def on_submit(action: Callable[[*Ts, Fields], object], *args: *Ts) -> Attributes:
    """For a form. The action gets the fields last, with the name and value of the button pressed."""

    def submit(fields: object) -> None:
        if isinstance(fields, dict):
            action(*args, {name: str(value) for name, value in fields.items()})

    return {"data-submit": _register(action, args, submit)}


def _register(action: Callable[..., object], arguments: object, handler: Handler) -> str:
    identity = (action.__module__, action.__qualname__, getattr(action, "__self__", None), arguments)
    name = hashlib.blake2s(ascii(identity).encode(), digest_size=6).hexdigest()
    tab().handlers[name] = handler
    return name


def handle_taps(now: Tab, sent: Any) -> None:
    """The browser sends its unanswered taps, numbered, every time. Each is handled once, in order."""
    if not sent:
        return
    page, last = now.last_tap if now.last_tap[0] == sent["page"] else (sent["page"], 0)
    for number, name, value in sent["taps"]:
        if number <= last:
            continue
        now.last_tap = page, number
        if handler := now.handlers.get(name) or now.earlier_handlers.get(name):
            now.notice = None
            try:
                handler(value)
            except (*REFUSALS, IllegalMoveError) as refusal:
                notify(str(refusal), "problem")

"""What a screen is drawn from: one browser tab, its address, and the host that carries it."""

import hashlib
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar, TypeVarTuple, cast

from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.screens.seam import AppHost, LaptopHost
from lastbone.store.store import Store

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")
Attributes = Mapping[str, str]
Fields = Mapping[str, str]
Handler = Callable[[Any], object]
# The browser may be showing an earlier drawing than the latest. Its buttons must go on working.
_DRAWINGS_KEPT = 8


class Address(NamedTuple):
    screen: str
    params: dict[str, str]


class Notice(NamedTuple):
    kind: Literal["good", "problem"]
    text: str


@dataclass(eq=False, repr=False)
class Context:
    """Lost when a phone sleeps for long. What must last goes in the store, or in the page's address."""

    app: AppHost
    visitor: Visitor
    screen: str = ""
    params: dict[str, str] = field(default_factory=dict)
    memory: dict[str, Any] = field(default_factory=dict)
    sheet: tuple[Any, ...] = ()
    notice: Notice | None = None
    destination: Address | None = None
    watched: dict[str, str] = field(default_factory=dict)
    handlers: deque[dict[str, Handler]] = field(default_factory=lambda: deque([{}], _DRAWINGS_KEPT))
    last_tap: tuple[str, int] = ("", 0)

    @property
    def store(self) -> Store:
        return self.app.store

    @property
    def laptop(self) -> LaptopHost:
        if not isinstance(self.app, LaptopHost):
            raise NotAllowedError("That needs Last Bone on a laptop.")
        return self.app

    def number(self, name: str) -> int | None:
        """A whole number from the page's address."""
        text = self.params.get(name, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None

    def remember(self, name: str, make: Callable[[], T], about: object = None) -> T:
        """This tab's value of that name, made on first use and whenever what it is `about` has changed."""
        if name not in self.memory or self.memory.get(f"{name} about") != about:
            self.memory |= {name: make(), f"{name} about": about}
        return cast(T, self.memory[name])

    def preference(self, name: str) -> Any:
        return self.store.preferences.get(self.visitor.device, name)

    def prefer(self, name: str, value: object) -> None:
        self.store.preferences.set(self.visitor.device, name, value)

    def watch(self, *topics: str) -> None:
        """Draws the page again when the store announces one of these topics. Call it before reading."""
        for topic in topics:
            self.watched.setdefault(topic, self.store.changes.stamp(topic))

    def notify(self, text: str, kind: Literal["good", "problem"] = "good") -> None:
        """Shows a line until the next tap."""
        self.notice = Notice(kind, text)

    def go_to(self, /, screen: str, **params: object) -> None:
        """Opens a screen once the tap has been handled. The parameters survive a reload."""
        self.destination = Address(screen, {name: str(v) for name, v in params.items() if v is not None})

    def open_sheet(self, *what: object) -> None:
        """Notes which sheet is up. Whoever draws it asks `sheet_is`."""
        self.sheet = what

    def close_sheet(self) -> None:
        self.sheet = ()

    def sheet_is(self, *what: object) -> bool:
        return self.sheet == what

    def on_tap(
        self, action: Callable[Concatenate["Context", P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Attributes:
        """Attributes for an element: a tap on `h.button(ctx.on_tap(remove, 3))` calls `remove(ctx, 3)`.

        A tap is known by its function's name and its arguments' `repr`: use named functions and small values.
        """
        return {"data-tap": self._register(action, (args, kwargs), lambda _: action(self, *args, **kwargs))}

    def on_value(self, action: Callable[["Context", *Ts, str], object], *args: *Ts) -> Attributes:
        """For an input or a select. The action gets the new value last."""
        return {"data-change": self._register(action, args, lambda value: action(self, *args, str(value)))}

    def on_submit(self, action: Callable[["Context", *Ts, Fields], object], *args: *Ts) -> Attributes:
        """For a form. The action gets the fields last, with the name and value of the button pressed."""

        def submit(fields: object) -> None:
            if isinstance(fields, dict):
                action(self, *args, {name: str(value) for name, value in fields.items()})

        return {"data-submit": self._register(action, args, submit)}

    def calls(self, action: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> Attributes:
        """As `on_tap`, for a function that wants no context. It closes any sheet."""

        def call(_: object) -> None:
            self.close_sheet()
            action(*args, **kwargs)

        return {"data-tap": self._register(action, (args, kwargs), call)}

    def link(self, screen: str, **params: object) -> Attributes:
        return self.on_tap(Context.go_to, screen, **params)

    def opens(self, *sheet: object) -> Attributes:
        return self.on_tap(Context.open_sheet, *sheet)

    def closes(self) -> Attributes:
        return self.on_tap(Context.close_sheet)

    def _register(self, action: Callable[..., object], arguments: object, handler: Handler) -> str:
        identity = action.__module__, action.__qualname__, arguments
        name = hashlib.blake2s(ascii(identity).encode(), digest_size=6).hexdigest()
        self.handlers[0][name] = handler
        return name

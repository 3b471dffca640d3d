"""Buttons that take or choose a photo. It is read on the server, and lands in a draft."""

from urllib.parse import urlencode

import htpy as h

from lastbone.web.server.reader import Expect
from lastbone.web.ui.controls import Look, button
from lastbone.web.ui.taps import Attributes


def camera(slot: str, expect: Expect, top: int | None, *, add: bool = False) -> Attributes:
    """Opens a phone's rear camera, or a laptop's webcam. `add` keeps the slot's other photos."""
    return {"data-camera": _address(slot, expect, top, add)}


def gallery(slot: str, expect: Expect, top: int | None, *, add: bool = False) -> Attributes:
    return {"data-gallery": _address(slot, expect, top, add)}


def photo_buttons(
    slot: str,
    expect: Expect,
    top: int | None,
    label: str = "Take a photo",
    look: Look = "main",
    *,
    add: bool = False,
) -> h.Element:
    """The camera, with the gallery beside it. `load_draft(slot)` then gives what was read."""
    return h.div(".photo-buttons")[
        button(label, camera(slot, expect, top, add=add), look, "photo_camera"),
        button("Choose a photo", gallery(slot, expect, top, add=add), "quiet", "image"),
    ]


def photo_url(photo: str) -> str:
    return f"/api/photos/{photo}"


def _address(slot: str, expect: Expect, top: int | None, add: bool) -> str:
    return "/api/photos?" + urlencode({"slot": slot, "expect": expect, "top": top or ""}) + "&add=1" * add

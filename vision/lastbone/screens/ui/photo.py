"""Buttons that take or choose a photo. Its reading lands in a draft."""

from urllib.parse import urlencode

import htpy as h

from lastbone.screens.context import Attributes
from lastbone.screens.seam import Expect
from lastbone.screens.ui.controls import ButtonStyle, button


def camera(slot: str, expect: Expect, top: int | None, *, add: bool = False) -> Attributes:
    """Opens the viewfinder, or else the phone's own camera. `add` keeps the slot's other photos."""
    return {"data-camera": _address(slot, expect, top, add)}


def gallery(slot: str, expect: Expect, top: int | None, *, add: bool = False) -> Attributes:
    return {"data-gallery": _address(slot, expect, top, add)}


def photo_buttons(
    slot: str, expect: Expect, top: int | None, label: str = "Take a photo", look: ButtonStyle = "main"
) -> h.Element:
    """The camera, with the gallery beside it. `load_draft` then gives what was read."""
    return h.div(".photo-buttons")[
        button(label, camera(slot, expect, top), look, "photo_camera"),
        button("Choose a photo", gallery(slot, expect, top), "quiet", "image"),
    ]


def photo_url(photo: str) -> str:
    return f"/api/photos/{photo}"


def _address(slot: str, expect: Expect, top: int | None, add: bool) -> str:
    return "/api/photos?" + urlencode({"slot": slot, "expect": expect, "top": top or ""}) + "&add=1" * add

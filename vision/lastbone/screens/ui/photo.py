"""Buttons that take or choose a photo. It lands in the round that the button was drawn for."""

from urllib.parse import urlencode

import htpy as h

from lastbone.screens.context import Attributes
from lastbone.screens.ui.controls import ButtonStyle, button
from lastbone.store.lines import Where


def camera(where: Where, *, add: bool = False) -> Attributes:
    """Opens the viewfinder, or else the phone's own camera. `add` keeps the hand's other photos."""
    return {"data-camera": _address(where, add)}


def gallery(where: Where, *, add: bool = False) -> Attributes:
    return {"data-gallery": _address(where, add)}


def photo_buttons(where: Where, label: str = "Take a photo", look: ButtonStyle = "main") -> h.Element:
    """The camera, with the gallery beside it."""
    return h.div(".photo-buttons")[
        button(label, camera(where), look, "photo_camera"),
        button("Choose a photo", gallery(where), "quiet", "image"),
    ]


def photo_url(photo: str) -> str:
    return f"/api/photos/{photo}"


def _address(where: Where, add: bool) -> str:
    return f"/api/photos?{urlencode(where._asdict())}" + "&add=1" * add

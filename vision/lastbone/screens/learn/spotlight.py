"""A learner's own photo, dimmed but for the tiles that a hint is about."""

from collections.abc import Sequence

import htpy as h

from lastbone.draw.marks import Mark
from lastbone.screens.review.picture import HalfTap, picture
from lastbone.screens.ui.photo import photo_url
from lastbone.store.drafts import Shot


def spotlit(shot: Shot, marks: Sequence[Mark], tap: HalfTap | None = None) -> h.Node:
    if shot.photo is None:
        return None
    width, height = shot.reading.size
    outlines = [shot.reading.tiles[index].corners for index in {mark.tile for mark in marks}]
    holes = "".join(
        "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in corners) + "Z" for corners in outlines if corners
    )
    return h.div(".spotlit", data_key=shot.photo)[
        h.svg(".under", viewBox=f"0 0 {width} {height}", aria_hidden="true")[
            h.image(href=photo_url(shot.photo), width=width, height=height),
            holes and h.path(d=f"M0 0H{width}V{height}H0Z{holes}"),
        ],
        picture(shot, marks, tap),
    ]

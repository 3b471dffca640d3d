"""Bundled photos, for someone with no dominoes at hand."""

import base64
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import htpy as h

from lastbone.assistant.samples import Sample
from lastbone.camera.photo import load_photo
from lastbone.draw.overlay import jpeg
from lastbone.web.server.reader import Expect, Order
from lastbone.web.ui.controls import card
from lastbone.web.ui.game_choice import choose
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap


def sample_picker(offered: Iterable[Sample], slot: str, expect: Expect) -> h.Element:
    return card(
        h.div(".samples")[
            [
                h.button(on_tap(_try, sample.path, sample.game, sample.top, slot, expect), type="button")[
                    h.img(src=_thumbnail(sample.path), alt=""), h.span[sample.title]
                ]
                for sample in offered
            ]
        ],
        title="No dominoes at hand? Try a sample",
    )


def _try(path: Path, game: str, top: int, slot: str, expect: Expect) -> None:
    now = tab()
    choose(game, top)
    with path.open("rb") as file:
        now.server.reader.submit(file, Order(now.visitor.device, slot, expect, top)).result()


@cache
def _thumbnail(path: Path) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg(load_photo(path).view(240), 65)).decode()

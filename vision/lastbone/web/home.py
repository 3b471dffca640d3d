"""The first screen: a way into each of the others."""

from collections.abc import Sequence
from functools import partial

import htpy as h

from lastbone.web.ui.controls import fold, icon
from lastbone.web.ui.panel import panel
from lastbone.web.ui.qr import join_code
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import go_to, tab
from lastbone.web.ui.taps import on_tap
from lastbone.web.ui.tiles import tile

_CHAIN = ((15, 7), (7, 7), (7, 12), (12, 3))


def home_screen(screens: Sequence[Screen]) -> Screen:
    return Screen("home", "Home", "home", "", partial(_show, screens), short="Home")


def _show(screens: Sequence[Screen]) -> None:
    now = tab()
    panel(
        h.header(".hero")[
            h.div[h.h1["Last Bone"], h.p["You play the dominoes. The camera does the counting."]],
            h.div(".chain", aria_hidden="true")[[tile(v, 40, upright=v[0] == v[1]) for v in _CHAIN]],
        ],
        h.div(".doors")[
            [
                h.button(".door", on_tap(go_to, screen.path), type="button")[
                    icon(screen.icon), h.span[h.b[screen.title], h.span(".soft")[screen.blurb]]
                ]
                for screen in screens
                if screen.blurb
            ]
        ],
        now.visitor.is_host
        and h.div(".card")[
            fold(
                "Use it on a phone",
                h.p(".soft")["For scoring and learning. At a game night, each table has a code of its own."],
                join_code(now.store.keys.guest),
            )
        ],
    )

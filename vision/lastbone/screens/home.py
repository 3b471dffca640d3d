"""The first screen: a way into each of the others."""

import htpy as h

from lastbone.screens.catalogue import offered
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import door, fold
from lastbone.screens.ui.qr import join_code
from lastbone.screens.ui.tiles import tile

_CHAIN = ((15, 7), (7, 7), (7, 12), (12, 3))


def show(ctx: Context) -> h.Node:
    return [
        h.header(".hero")[
            h.div[h.h1["Last Bone"], h.p["You play the dominoes. The camera does the counting."]],
            h.div(".chain", aria_hidden="true")[[tile(v, 40, upright=v[0] == v[1]) for v in _CHAIN]],
        ],
        h.div(".doors")[
            [door(ctx.link(s.path), s.icon, s.title, s.blurb) for s in offered(ctx.visitor) if s.blurb]
        ],
        ctx.visitor.is_host
        and not ctx.visitor.alone
        and h.div(".card")[
            fold(
                "Use it on a phone",
                h.p(".soft")["For scoring and learning. At a game night, each table has a code of its own."],
                join_code(ctx, ctx.store.keys.guest),
            )
        ],
    ]

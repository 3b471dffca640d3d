"""More: what is not needed every turn."""

import htpy as h

from lastbone import __version__
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import card, columns, fold, heading, link
from lastbone.screens.ui.doors import doors
from lastbone.screens.ui.learner import learner_choices, tile_picture
from lastbone.screens.ui.qr import join_code, phones_switch

_HELP = {
    "Taking a good photo": "Lay the tiles face up, get all of them in the picture, and keep glare off them.",
    "A tile was misread": "Tap its number, then the right one. “This was wrong” then makes a file that "
    "helps the makers. If it happens often, use Learn my set.",
    "A score is wrong": "On Home, tap it on the scorecard to change it or undo it.",
    "What is kept, and where": "Scores and photos stay where Last Bone runs. It sends nothing to anyone.",
}


def show(ctx: Context) -> h.Node:
    seeing = card(
        learner_choices(ctx),
        h.div(".sample-tile")[
            tile_picture(ctx, (7, 12)), h.p(".soft")["Child mode has big tiles and few words, read aloud."]
        ],
        title="On this device",
    )
    alone = ctx.visitor.alone
    phones = card(
        ctx.app.lan and h.p(".soft")["For scoring and learning. In a game, each table has its own code."],
        join_code(ctx, ctx.store.keys.guest) if ctx.visitor.is_host else None,
        ctx.app.lan and phones_switch(ctx),
        title="Use it on a phone",
    )
    about = card(
        h.p[f"Last Bone {__version__}. Free software, under the GNU Affero General Public License 3."],
        h.div[[fold(question, h.p[answer]) for question, answer in _HELP.items()]],
        link("The source", "source.zip" if alone else "/api/source.zip"),
        title="About",
    )
    return [
        heading("More"),
        doors(ctx, "more"),
        columns([seeing, ctx.visitor.is_host and not alone and phones], about),
    ]

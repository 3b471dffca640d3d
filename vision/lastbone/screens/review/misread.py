"""After a correction: "This was wrong", a file that the user may pass on, and the offer to learn the set."""

from typing import TYPE_CHECKING
from urllib.parse import urlencode

import htpy as h

from lastbone.game import Rules, rules_for
from lastbone.game.tiles import format_tiles
from lastbone.play.draft import Draft
from lastbone.screens.context import Context
from lastbone.screens.photos import round_keeper
from lastbone.screens.review.crops import photo_image
from lastbone.screens.review.edits import offer_to_learn
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, download
from lastbone.screens.ui.controls import button, link, sheet
from lastbone.screens.ui.typed import whole_number
from lastbone.store.lines import Where

if TYPE_CHECKING:
    from lastbone.api.misreads import Misread

_PATH = "/api/misread"
_ABOUT = (
    "The file has this picture, its tiles as read and as corrected, the game and the app's version. "
    "The app sends nothing. If you pass it on to Last Bone's makers, it helps the camera to learn."
)


def after_correction(ctx: Context, draft: Draft, rules: Rules) -> h.Node:
    if not (draft.corrected and draft.shots):
        return None
    from lastbone.api.misreads import misreads  # loads NumPy

    if not (wrong := misreads(draft, rules)):
        return offer_to_learn(ctx)
    asking = "this was wrong", draft.where.part
    address = f"{_PATH}?{urlencode(draft.where._asdict() | {'game': rules.name, 'top': rules.top})}"
    contents: h.Node = [map(_shown, wrong), h.p(".soft")[_ABOUT], link("Save the file", address)]
    return [
        button("This was wrong", ctx.opens(*asking), "quiet", "feedback"),
        ctx.sheet_is(*asking) and sheet(ctx, "This was wrong", contents),
        offer_to_learn(ctx),
    ]


def _shown(one: "Misread") -> h.Node:
    """The inner picture is cut at its frame, just as the file's is."""
    width, height = int(one.frame.width), int(one.frame.height)
    cut = h.svg(viewBox=str(one.frame), width=width, height=height)[photo_image(one.shot)]
    return [
        h.svg(".photo", viewBox=f"0 0 {width} {height}", role="img", aria_label="The file's photo")[cut],
        h.p[
            bool(one.read_only) and ["Read wrongly: ", h.b[format_tiles(one.read_only)], ". "],
            bool(one.true_only) and ["Really there: ", h.b[format_tiles(one.true_only)], "."],
        ],
    ]


def _send(request: Request) -> Reply:
    """A draft has only the photos that this device took."""
    from lastbone.api.misreads import labelled_folder, misreads

    app, asked = request.app, request.params
    table, number, top = (whole_number(asked.get(n, ""), f"The {n}") for n in ("table", "round", "top"))
    where, rules = Where(table, number, asked.get("part", "")), rules_for(asked.get("game", ""), top)
    wrong = misreads(round_keeper(app).round(where, request.visitor.device, rules).draft(where.part), rules)
    jpegs = app.store.photos.jpegs([one.shot.photo for one in wrong])
    if not wrong or len(jpegs) < len(wrong):
        raise NotFoundError("That photo, or its correction, is no longer here.")
    return download(labelled_folder(app.camera, wrong, jpegs), "application/zip", "this-was-wrong.zip")


ROUTES = [Route(_PATH, _send)]

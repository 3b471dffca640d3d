"""Naming a new set from one photo: one question for each group of halves that look alike."""

from collections import Counter

import htpy as h

from lastbone.camera.reading import Half
from lastbone.play.draft import Draft
from lastbone.screens.context import Attributes, Context
from lastbone.screens.review.crops import half_crop
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import button, card, fold, sheet
from lastbone.screens.ui.tiles import number_key
from lastbone.store.lines import Named, Where

# Each group's suggested number, and its halves that are still to be named, by their tiles' places.
_Groups = list[tuple[int, list[Half]]]


def next_question(ctx: Context, draft: Draft, top: int) -> h.Node:
    """None once every group has been named."""
    groups = ctx.remember("set questions", lambda: _groups(ctx, draft, top), draft.photos)
    pieces = {piece.place.number: piece for piece in draft.pieces}
    left = ((key, n, [x for x in halves if x.tile in pieces]) for key, (n, halves) in enumerate(groups))
    key, number, halves = next((group for group in left if group[2]), (0, 0, []))
    if not halves:
        return None

    def naming(these: list[Half], value: int) -> Attributes:
        values = {half.tile: list(pieces[half.tile].seen.values) for half in these}
        for half in these:
            values[half.tile][half.end] = value
        said = Named(tuple((pieces[tile].place.views, (a, b)) for tile, (a, b) in values.items()))
        return ctx.on_tap(_answer, draft.where, said, these)

    which = "are these all" if halves[1:] else "is this"
    stray = next((half for half in halves if ctx.sheet_is("stray half", *half)), None)
    crops = [
        h.button(ctx.opens("stray half", *half), type="button", aria_label="This one is different")[
            half_crop(pieces[half.tile], half.end, half.turn)
        ]
        for half in halves
    ]
    return [
        card(
            h.div(".alike")[crops],
            h.p(".soft")["Tap any that is different."],
            button(f"Yes, {number or 'blank'}", naming(halves, number), "main", "check"),
            fold(
                "They are another number",
                h.div(".keys")[[number_key(n, naming(halves, n)) for n in range(top + 1)]],
            ),
            title=f"{key + 1} of {len(groups)}: {which} {number or 'blank'}?",
            key=f"group {key}",
        ),
        stray is not None
        and sheet(
            ctx,
            "Which number is this?",
            h.div(".alike")[half_crop(pieces[stray.tile], stray.end, stray.turn)],
            h.div(".keys")[[number_key(n, naming([stray], n)) for n in range(top + 1)]],
        ),
    ]


def trial_words(ctx: Context, draft: Draft) -> str:
    from lastbone.api.teaching import trial  # loads NumPy

    shot, camera, about = draft.shots[0], ctx.app.camera, (draft.photos, draft.tiles)
    if (jpeg := ctx.store.photos.jpeg(shot.photo)) is None:
        return ""
    result = ctx.remember("trial", lambda: trial(camera, camera.load(jpeg), shot.reading), about)
    return bool(result.tiles) * (
        f"Untaught, the camera reads {result.before} of these {result.tiles} tiles right. "
        f"Taught from the others each time, it reads {result.after}."
    )


def _groups(ctx: Context, draft: Draft, top: int) -> _Groups:
    from lastbone.api.teaching import groups_to_name

    shot, camera, groups = draft.shots[0], ctx.app.camera, _Groups()
    jpeg = ctx.store.photos.jpeg(shot.photo)
    for suggested, halves in groups_to_name(camera, camera.load(jpeg), shot.reading, top) if jpeg else ():
        # After a page has been reopened, what was said of a group is the better suggestion.
        told = [draft.tiles[half.tile][half.end] for half in halves if draft.pieces[half.tile].place.told]
        number = Counter(told).most_common(1)[0][0] if len(told) == len(halves) else suggested
        groups.append((number, [half._replace(tile=draft.pieces[half.tile].place.number) for half in halves]))
    return groups


def _answer(ctx: Context, where: Where, said: Named, named: list[Half]) -> None:
    say(ctx, where, said)
    for _, halves in ctx.memory.get("set questions", ()):
        halves[:] = [half for half in halves if half not in named]
    ctx.close_sheet()

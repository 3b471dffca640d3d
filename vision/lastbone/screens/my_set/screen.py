"""Learn my set: confirm a photo or two of the owner's tiles, and read better from then on."""

import htpy as h

from lastbone.screens.context import Context, Fields
from lastbone.screens.my_set.routes import export_url
from lastbone.screens.review import edits
from lastbone.screens.review.draft import Draft, load_draft
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import advice, hand_tiles, photos, tile_adder
from lastbone.screens.ui.controls import (
    ask_first,
    badge,
    button,
    card,
    columns,
    heading,
    icon,
    labelled,
    name,
    row,
    submit,
)
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.screens.ui.photo import photo_buttons
from lastbone.screens.ui.typed import plural
from lastbone.store.profiles import LONGEST_NAME, Profiles, Summary

SLOT = "my-set"
_HOW = (
    "Lay out about twenty of your tiles face up, a little apart, with every number showing at least twice. "
    "Photograph them, put right anything misread, and give the set a name."
)


def show(ctx: Context) -> h.Node:
    rules = chosen_rules(ctx)
    draft = load_draft(ctx, SLOT, rules.top)
    known = Profiles(ctx.app.data).summaries()
    if draft.photos:
        checking = [
            hand_tiles(ctx, draft, rules),
            tile_adder(ctx, draft, rules.top),
            _keeping(ctx, draft, known, rules.top),
        ]
        body = columns([advice(draft, draft.reading.doubts), photos(ctx, draft)], checking)
    else:
        body = columns(card(h.p[_HOW], photo_buttons(SLOT, "hand", rules.top)), [_set(ctx, s) for s in known])
    lead = "For tiles that are often misread or queried."
    return [
        heading("Learn my set", lead, ctx.link("more")),
        game_button(ctx, rules),
        body,
        editor(ctx, draft, rules.top),
    ]


def _keeping(ctx: Context, draft: Draft, known: list[Summary], top: int) -> h.Element:
    usual = next((summary.name for summary in known if summary.active), "My set")
    learnt = (
        [values for _, _, labels in Profiles(ctx.app.data).photos(usual) for values in labels["tiles"]]
        if known
        else []
    )
    shown = {value for values in (*draft.tiles, *learnt) for value in values}
    lacking = ", ".join(str(value) for value in range(top + 1) if value not in shown)
    where = "this photo or the earlier ones" if learnt else "this photo"
    return card(
        lacking and h.p(".soft")[f"Not in {where}: {lacking}. Another photo can show them."],
        h.form(".stack", ctx.on_submit(_keep))[
            labelled("Name of the set", h.input(name="name", value=usual, maxlength=LONGEST_NAME)),
            submit("Every tile is right: learn them", symbol="school"),
        ],
        button("Throw this photo away", ctx.on_tap(edits.clear, SLOT), "quiet", "close"),
    )


def _set(ctx: Context, summary: Summary) -> h.Element:
    count = plural(summary.photos, "photo")
    question = ["This deletes ", name(summary.name), f" and its {count}."]
    return card(
        row(summary.active and badge("In use", "good", "check"), h.span(".soft")[count]),
        summary.active and h.p["Every phone reads with it, and it learns from each confirmed correction."],
        button("Stop using it", ctx.on_tap(_use, None))
        if summary.active
        else button("Use this set", ctx.on_tap(_use, summary.name), "main"),
        row(
            h.a(".button.quiet", href=export_url(summary.name), download=True)[icon("download"), "Export"],
            ask_first(ctx, "Forget", question, "Delete it", ctx.on_tap(_forget, summary.name), "delete"),
        ),
        title=name(summary.name),
    )


def _keep(ctx: Context, fields: Fields) -> None:
    ctx.visitor.require_host()
    for shot in load_draft(ctx, SLOT).shots:
        if shot.photo and (jpeg := ctx.store.photos.jpeg(shot.photo)):
            kept = ctx.app.teach(fields.get("name", ""), jpeg, shot.reading)
            _use(ctx, kept)
            ctx.notify(f"Learnt {sum(bool(tile.corners) for tile in shot.reading.tiles)} tiles of {kept}.")
    edits.clear(ctx, SLOT)


def _use(ctx: Context, set_name: str | None) -> None:
    ctx.visitor.require_host()
    Profiles(ctx.app.data).activate(set_name)


def _forget(ctx: Context, set_name: str) -> None:
    ctx.visitor.require_host()
    Profiles(ctx.app.data).forget(set_name)
    ctx.close_sheet()

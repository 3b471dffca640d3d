"""Learn my set: confirm a photo or two of the owner's tiles, and read better from then on."""

import htpy as h

from lastbone.play.draft import Draft
from lastbone.screens.context import Context, Fields
from lastbone.screens.my_set.naming import next_question, trial_words
from lastbone.screens.my_set.routes import IMPORT_URL, export_url
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import advice, hand_tiles, photos, tile_adder
from lastbone.screens.seat import load_draft
from lastbone.screens.ui.controls import (
    ask_first,
    badge,
    button,
    card,
    columns,
    fold,
    heading,
    icon,
    labelled,
    name,
    note,
    row,
    submit,
)
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.screens.ui.photo import photo_buttons
from lastbone.screens.ui.typed import plural
from lastbone.store.lines import OWN, Where
from lastbone.store.profiles import LONGEST_NAME, Profiles, Summary
from lastbone.store.topics import HOME

_WHERE = Where(HOME, OWN, "set")
_HOW = (
    "Lay out about thirty of your tiles face up, a little apart, with every number showing at least twice. "
    "Photograph them, say which number is which, and give the set a name."
)


def show(ctx: Context) -> h.Node:
    rules = chosen_rules(ctx)
    draft = load_draft(ctx, _WHERE, rules)
    known = Profiles(ctx.app.data).summaries()
    if draft.photos:
        question = bool(draft.pieces) and next_question(ctx, draft, rules.top)
        tried = not question and bool(draft.pieces) and trial_words(ctx, draft)
        body = columns(
            [question, tried and note("info", tried), _keeping(ctx, draft, known, rules.top, bool(question))],
            [
                advice(draft, draft.reading.doubts),
                photos(ctx, draft),
                card(fold("Tile by tile", hand_tiles(ctx, draft, rules), tile_adder(ctx, draft, rules))),
            ],
        )
    else:
        imported = ctx.on_tap(Context.notify, "The set was imported, and is in use.")["data-tap"]
        chooser = h.input(type="file", accept=".zip", data_upload=IMPORT_URL, data_tap_after=imported)
        importing = card(labelled("The zip that Export made", chooser), title="Import a set")
        body = columns(card(h.p[_HOW], photo_buttons(_WHERE)), [[_set(ctx, s) for s in known], importing])
    lead = "For tiles that are often misread or queried."
    return [
        heading("Learn my set", lead, ctx.link("more")),
        game_button(ctx, rules),
        body,
        editor(ctx, draft, rules.top),
    ]


def _keeping(ctx: Context, draft: Draft, known: list[Summary], top: int, asking: bool) -> h.Element:
    discard = button("Throw this photo away", ctx.on_tap(edits.clear, _WHERE), "quiet", "close")
    if asking:
        return discard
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
        discard,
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
    from lastbone.api.profiles import teach  # loads NumPy

    ctx.visitor.require_host()
    for shot in load_draft(ctx, _WHERE, chosen_rules(ctx)).shots:
        if jpeg := ctx.store.photos.jpeg(shot.photo):
            camera, set_name = ctx.app.camera, fields.get("name", "")
            kept = teach(camera, set_name, ctx.app.data, camera.load(jpeg), shot.reading, by_half=True)
            ctx.prefer(edits.CORRECTIONS, edits.NO_MORE_OFFERS)
            _use(ctx, kept)
            ctx.notify(f"Learnt {sum(bool(tile.corners) for tile in shot.reading.tiles)} tiles of {kept}.")
    edits.clear(ctx, _WHERE)


def _use(ctx: Context, set_name: str | None) -> None:
    ctx.visitor.require_host()
    Profiles(ctx.app.data).activate(set_name)


def _forget(ctx: Context, set_name: str) -> None:
    ctx.visitor.require_host()
    Profiles(ctx.app.data).forget(set_name)
    ctx.close_sheet()

"""Learn my set: confirm a photo or two of the owner's tiles, and read better from then on."""

import htpy as h

from lastbone.game.words import plural
from lastbone.play.draft import Draft
from lastbone.screens.context import Context, Fields
from lastbone.screens.my_set.naming import next_question, trial_words
from lastbone.screens.my_set.routes import IMPORT_URL, export_url
from lastbone.screens.review import edits
from lastbone.screens.review.editor import editor
from lastbone.screens.review.hand import hand_tiles, photos, tile_adder, to_check
from lastbone.screens.seat import load_draft
from lastbone.screens.ui import controls as ui
from lastbone.screens.ui.game_choice import chosen_rules, game_button
from lastbone.screens.ui.photo import photo_buttons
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
        unplaced = [doubt for doubt in draft.reading.doubts if not doubt.tiles]
        body = ui.columns(
            [
                question,
                tried and ui.note("info", tried),
                _keeping(ctx, draft, known, rules.top, bool(question)),
            ],
            [
                to_check(ctx, (), unplaced, rules),
                photos(ctx, draft),
                ui.card(
                    ui.fold("Tile by tile", hand_tiles(ctx, draft, rules), tile_adder(ctx, draft, rules))
                ),
            ],
        )
    else:
        importing = ui.importer(ctx, "set", "The zip that Export made", IMPORT_URL)
        body = ui.columns(
            ui.card(h.p[_HOW], photo_buttons(_WHERE)), [[_set(ctx, s) for s in known], importing]
        )
    lead = "For tiles that are often misread or queried."
    return [
        ui.heading("Learn my set", lead, ctx.link("more")),
        game_button(ctx, rules),
        body,
        editor(ctx, draft, rules.top),
    ]


def _keeping(ctx: Context, draft: Draft, known: list[Summary], top: int, asking: bool) -> h.Element:
    discard = ui.button("Throw this photo away", ctx.on_tap(edits.clear, _WHERE), "quiet", "close")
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
    return ui.card(
        lacking and h.p(".soft")[f"Not in {where}: {lacking}. Another photo can show them."],
        h.form(".stack", ctx.on_submit(_keep))[
            ui.labelled("Name of the set", h.input(name="name", value=usual, maxlength=LONGEST_NAME)),
            ui.submit("Every tile is right: learn them", symbol="school"),
        ],
        discard,
    )


def _set(ctx: Context, summary: Summary) -> h.Element:
    sets, count = Profiles(ctx.app.data), plural(summary.photos, "photo")
    question = ["This deletes ", ui.name(summary.name), f" and its {count}."]
    return ui.card(
        ui.row(summary.active and ui.badge("In use", "good", "check"), h.span(".soft")[count]),
        summary.active and h.p["Every phone reads with it, and it learns from each confirmed correction."],
        ui.button("Stop using it", ctx.calls(sets.activate, None))
        if summary.active
        else ui.button("Use this set", ctx.calls(sets.activate, summary.name), "main"),
        ui.row(
            ui.link("Export", export_url(summary.name)),
            ui.ask_first(
                ctx, "Forget", question, "Delete it", ctx.calls(sets.forget, summary.name), "delete"
            ),
        ),
        title=ui.name(summary.name),
    )


def _keep(ctx: Context, fields: Fields) -> None:
    from lastbone.api.profiles import teach  # loads NumPy

    ctx.visitor.require_host()
    for shot in load_draft(ctx, _WHERE, chosen_rules(ctx)).shots:
        if jpeg := ctx.store.photos.jpeg(shot.photo):
            camera, set_name = ctx.app.camera, fields.get("name", "")
            kept = teach(camera, set_name, ctx.app.data, camera.load(jpeg), shot.reading, by_half=True)
            ctx.prefer(edits.CORRECTIONS, edits.NO_MORE_OFFERS)
            Profiles(ctx.app.data).activate(kept)
            ctx.notify(f"Learnt {sum(bool(tile.corners) for tile in shot.reading.tiles)} tiles of {kept}.")
    edits.clear(ctx, _WHERE)

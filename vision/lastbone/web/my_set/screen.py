"""Learn my set: confirm a photo or two of the owner's tiles, and read better from then on."""

import htpy as h

from lastbone.api.profiles import LONGEST_NAME, profiles_in, teach
from lastbone.camera.photo import load_photo
from lastbone.store.profiles import Summary
from lastbone.web.my_set.routes import export_url
from lastbone.web.review import edits
from lastbone.web.review.draft import Draft, load_draft
from lastbone.web.review.editor import editor
from lastbone.web.review.hand import advice, hand_tiles, photos, tile_adder
from lastbone.web.ui.controls import (
    ask_first,
    badge,
    button,
    card,
    close_sheet,
    columns,
    heading,
    icon,
    labelled,
    name,
    row,
    submit,
)
from lastbone.web.ui.game_choice import chosen_rules, game_button
from lastbone.web.ui.panel import panel
from lastbone.web.ui.photo import photo_buttons
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import notify, tab
from lastbone.web.ui.taps import Fields, on_submit, on_tap

SLOT = "my-set"
_HOW = (
    "Lay out about twenty of your tiles face up, a little apart, with every number showing at least twice. "
    "Photograph them, put right anything misread, and give the set a name."
)


def show() -> None:
    rules, draft = chosen_rules(), load_draft(SLOT)
    known = profiles_in(tab().server.data).summaries()
    if draft.photos:
        checking = [hand_tiles(draft, rules), tile_adder(draft, rules.top), _keeping(draft, known, rules.top)]
        body = columns([advice(draft, draft.reading.doubts), photos(draft)], checking)
    else:
        body = columns(card(h.p[_HOW], photo_buttons(SLOT, "hand", rules.top)), [_set(s) for s in known])
    lead = "For tiles that are often misread or queried."
    panel(heading("Learn my set", lead), game_button(rules), body, editor(draft, rules.top))


def _keeping(draft: Draft, known: list[Summary], top: int) -> h.Element:
    shown = {value for values in draft.tiles for value in values}
    lacking = ", ".join(str(value) for value in range(top + 1) if value not in shown)
    usual = next((summary.name for summary in known if summary.active), "My set")
    return card(
        lacking and h.p(".soft")[f"Not in this photo: {lacking}. A second photo can show them."],
        h.form(".stack", on_submit(_keep))[
            labelled("Name of the set", h.input(name="name", value=usual, maxlength=LONGEST_NAME)),
            submit("Every tile is right: learn them", symbol="school"),
        ],
        button("Throw this photo away", on_tap(edits.clear, SLOT), "quiet", "close"),
    )


def _set(summary: Summary) -> h.Element:
    count = f"{summary.photos} {'photo' if summary.photos == 1 else 'photos'}"
    question = ["This deletes ", name(summary.name), f" and its {count}."]
    return card(
        row(summary.active and badge("In use", "good", "check"), h.span(".soft")[count]),
        summary.active and h.p["Every phone reads with it, and it learns from each confirmed correction."],
        button("Stop using it", on_tap(_use, None))
        if summary.active
        else button("Use this set", on_tap(_use, summary.name), "main"),
        row(
            h.a(".button.quiet", href=export_url(summary.name), download=True)[icon("download"), "Export"],
            ask_first("Forget", question, "Delete it", on_tap(_forget, summary.name), "delete"),
        ),
        title=name(summary.name),
    )


def _keep(fields: Fields) -> None:
    now = tab()
    now.visitor.require_host()
    for shot in load_draft(SLOT).shots:
        if shot.photo and (jpeg := now.store.photos.jpeg(shot.photo)):
            kept = teach(fields.get("name", ""), now.server.data, load_photo(jpeg), shot.reading)
            _use(kept)
            notify(f"Learnt {sum(bool(tile.corners) for tile in shot.reading.tiles)} tiles of {kept}.")
    edits.clear(SLOT)


def _use(set_name: str | None) -> None:
    tab().visitor.require_host()
    profiles_in(tab().server.data).activate(set_name)


def _forget(set_name: str) -> None:
    tab().visitor.require_host()
    profiles_in(tab().server.data).forget(set_name)
    close_sheet()


SCREEN = Screen("my-set", "Learn my set", "school", "Teach the camera your own tiles.", show, host_only=True)

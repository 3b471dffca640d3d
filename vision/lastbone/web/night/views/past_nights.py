"""Every night so far: open one, print it, export it, delete it, or import another."""

import htpy as h
import streamlit as st

from lastbone.store.archive import import_night
from lastbone.store.database import StoreError
from lastbone.store.records import Night
from lastbone.web.night.routes import export_url
from lastbone.web.night.scorecard import rules_of
from lastbone.web.night.seat import watched_card
from lastbone.web.night.views.grid import scorecard
from lastbone.web.night.views.ranking import hall_ranking
from lastbone.web.night.views.words import long_date
from lastbone.web.ui.controls import ask_first, button, heading, icon, name, row
from lastbone.web.ui.panel import panel
from lastbone.web.ui.screen import Screen
from lastbone.web.ui.tab import go_to, notify, tab
from lastbone.web.ui.taps import on_tap


def show() -> None:
    now = tab()
    if night := now.store.nights.get(now.number("night") or 0):
        panel(_one_night(night))
        return
    uploader = f"import {now.memory.get('imports', 0)}"
    if file := st.session_state.get(uploader):
        uploader = _import(file.getvalue())
    nights = now.store.nights.newest_first()
    panel(
        heading("Past nights", "Kept on this computer only." if nights else "None yet."),
        h.div(".doors")[[_door(night) for night in nights]],
        h.h2["Import a night"],
    )
    st.file_uploader("A JSON file that Last Bone exported", key=uploader)


def _door(night: Night) -> h.Element:
    when = long_date(night.started_at) if night.closed_at else "Still going"
    return h.button(".door", on_tap(go_to, "nights", night=night.id), type="button")[
        icon("history" if night.closed_at else "play_arrow"),
        h.span[h.b[name(night.title)], h.span(".soft")[f"{when} · {rules_of(night).title}"]],
    ]


def _one_night(night: Night) -> h.Node:
    cards = [watched_card(table.id) for table in tab().store.tables.of(night.id)]
    facts = f"{long_date(night.started_at)} · {rules_of(night).title} · double-{night.top}"
    downloads = [
        h.a(".button.plain", href=export_url(night.id, kind), download=True)[icon("download"), label]
        for kind, label in (("csv", "Spreadsheet (CSV)"), ("json", "Backup (JSON)"))
    ]
    return [
        heading(name(night.title), facts, on_tap(go_to, "nights")),
        row(
            button("Print", {"data-print": ""}, symbol="print"),
            downloads,
            button("Big screen", on_tap(go_to, "big", night=night.id), symbol="tv"),
        ),
        row(_open_or_close(night), _delete_button(night)),
        [scorecard(card, name(card.table.name), notable=False) for card in cards],
        len(cards) > 1 and hall_ranking(cards),
    ]


def _open_or_close(night: Night) -> h.Node:
    if night.closed_at:
        return button("Reopen and play on", on_tap(_reopen, night.id), "quiet", "play_arrow")
    question = "The scores are kept, and you can reopen it. Until then its codes stop working."
    return ask_first("Put the night away", question, "Put it away", on_tap(_close, night.id), "inventory_2")


def _delete_button(night: Night) -> h.Node:
    question = [
        "This erases ",
        h.b[name(night.title)],
        " with all its scores and photos. It cannot be undone.",
    ]
    return ask_first("Delete the night", question, "Delete it for good", on_tap(_delete, night.id), "delete")


def _import(file: bytes) -> str:
    """Gives the key for a new, empty uploader."""
    now = tab()
    try:
        import_night(now.store, file)
        notify("The night was imported.")
    except StoreError as error:
        notify(str(error), "problem")
    now.memory["imports"] = now.memory.get("imports", 0) + 1
    return f"import {now.memory['imports']}"


def _close(night: int) -> None:
    tab().store.nights.close(night)
    go_to("nights")


def _reopen(night: int) -> None:
    tab().store.nights.reopen(night)
    go_to("night")


def _delete(night: int) -> None:
    tab().store.nights.delete(night)
    notify("The night and its photos are gone.")
    go_to("nights")


SCREEN = Screen("nights", "Past nights", "history", "Look back, print or export.", show, host_only=True)

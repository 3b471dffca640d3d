"""What the rules make of the table, in a few words."""

import htpy as h

from lastbone.api.results import TableCheck
from lastbone.game.status import Status
from lastbone.screens.ui.controls import card, note
from lastbone.screens.ui.tiles import ink, tile_row


def verdict(check: TableCheck) -> h.Node:
    status = check.status
    in_order = status.tree is not None and not check.problems and not check.needs_review
    return [
        [note("problem", problem.message) for problem in check.problems],
        [
            note("info", h.b[formation.message], " Nothing else may be played.")
            for formation in check.incomplete
        ],
        in_order and not check.incomplete and note("good", "Every tile is where the rules allow."),
        _pair(status),
        _count(status),
        _open_ends(status),
        [note("info", notice) for notice in check.notices],
    ]


def _open_ends(status: Status) -> h.Node:
    ends = [h.li(".key", style=ink(value))[value] for value in status.open_ends]
    title = "Ends for later" if status.incomplete else "Open ends"
    return ends and card(h.ul(".ends", aria_label="Open ends")[ends], title=title)


def _count(status: Status) -> h.Node:
    if status.count is None or not status.tree:
        return None
    spinner = "No spinner yet."
    if status.spinner is not None:
        spinner = "The spinner is the {}-{}.".format(*status.layout.tiles[status.spinner])
    scored = f"That scores {status.count}." if status.board.points else "That is not a score."
    return h.section(".total")[
        h.div(".figure")[h.strong[status.count], h.span["on the ends"]], h.p[f"{scored} {spinner}"]
    ]


def _pair(status: Status) -> h.Node:
    pair = status.pair
    if pair is None:
        return None
    tiles = tile_row((status.layout.tiles[index] for index in pair.tiles), 52)
    return card(tiles, note("good" if pair.made else "info", h.b[pair.message]), title="Turned up")

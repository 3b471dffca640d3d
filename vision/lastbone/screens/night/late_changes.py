"""Changes to rounds that were already finished, for the whole table to see."""

import htpy as h

from lastbone.night.scorecard import Cell, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.grid import open_score
from lastbone.screens.night.words import author, clock_time, describe
from lastbone.screens.ui.controls import card, icon, name
from lastbone.store.records import Entry, Player


def late_changes(ctx: Context, score: Scorecard) -> h.Node:
    """Newest first. The history behind each says the rest."""
    found = [
        (change, player, line)
        for line in score.rounds
        for player in score.players
        for change in _changes(score, player, line.cells[player.id])
    ]
    rows = [
        h.li[
            h.button(open_score(ctx, player, line.number), type="button")[
                h.span(".change")[
                    h.span[name(player.name), f", round {line.number}: {what}"],
                    h.small(".soft")[f"{clock_time(when)} by ", name(who)],
                ],
                icon("chevron_right"),
            ]
        ]
        for (when, what, who), player, line in sorted(found, key=lambda item: item[0][0])[::-1]
    ]
    return rows and card(h.ul(".roll.late")[rows], title="Changed after the round")


def _changes(score: Scorecard, player: Player, cell: Cell) -> list[tuple[str, str, str]]:
    """When, what and who."""

    def before(entry: Entry) -> str:
        earlier = cell.results[: cell.results.index(entry)] if entry in cell.results else []
        return f", in place of {describe(earlier[-1], score.rules)}" if earlier else ""

    changes = []
    for entry in cell.history:
        text = describe(entry, score.rules)
        if entry.late:
            changes.append(
                (
                    entry.made_at,
                    text + before(entry),
                    author(player, entry.by_host or entry.accepted_by == "host"),
                )
            )
        for undo in entry.undos:
            if undo.late:
                changes.append(
                    (
                        undo.made_at,
                        f"{'undid' if undo.undone else 'brought back'} {text}",
                        author(player, undo.by_host),
                    )
                )
    return changes

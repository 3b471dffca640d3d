"""Who entered what, and when: for one score, and for the changes made to finished rounds."""

import htpy as h

from lastbone.night.scorecard import Cell, Scorecard
from lastbone.night.scorekeeper import undo_reopens
from lastbone.screens.context import Context
from lastbone.screens.night.grid import open_score
from lastbone.screens.night.words import author, clock_time, describe
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import ask_first, card, chip, icon, name
from lastbone.store.records import BY_CAMERA, Entry, Player


def history(ctx: Context, score: Scorecard, player: Player, number: int) -> h.Node:
    cell = score.line(number).cells[player.id]
    held = [entry for entry in score.sheet.held if (entry.player, entry.round) == (player.id, number)]
    items = [_item(ctx, score, player, cell, entry) for entry in reversed([*cell.history, *held])]
    return items and card(h.ol(".history")[items], title="History")


def late_changes(ctx: Context, score: Scorecard) -> h.Node:
    """For the whole table to see, newest first. The history behind each says the rest."""
    changes = []
    for entry in score.sheet.entries:
        if entry.round <= len(score.rounds) and (entry.late or entry.undos):
            text, results = describe(entry, score.rules), score.line(entry.round).cells[entry.player].results
            earlier = results[: results.index(entry)][-1:] if entry in results else []
            instead = "".join(f", in place of {describe(old, score.rules)}" for old in earlier)
            steps = [
                (entry.made_at, text + instead, entry.by_host or entry.accepted_by == "host")
            ] * entry.late
            steps += [
                (undo.made_at, f"{'undid' if undo.undone else 'brought back'} {text}", undo.by_host)
                for undo in entry.undos
                if undo.late
            ]
            changes += [(*step, score.player(entry.player), entry.round) for step in steps]
    rows = [
        h.li[
            h.button(open_score(ctx, player, number), type="button")[
                h.span(".change")[
                    h.span[name(player.name), f", round {number}: {what}"],
                    h.small(".soft")[f"{clock_time(when)} by ", name(author(ctx, score, player, by_host))],
                ],
                icon("chevron_right"),
            ]
        ]
        for when, what, by_host, player, number in sorted(changes, key=lambda change: change[0])[::-1]
    ]
    return rows and card(h.ul(".roll.late")[rows], title="Changed after the round")


def _item(ctx: Context, score: Scorecard, player: Player, cell: Cell, entry: Entry) -> h.Element:
    def by(host: bool) -> str:
        return author(ctx, score, player, host)

    replaced = entry in cell.results[:-1]
    if entry.on_card:
        state = " · undone" if entry.undone_at else " · replaced" * replaced
        action = not replaced and _undo_button(ctx, score, entry)
    else:
        state = " · waiting" if entry.waiting else " · not used"
        use = chip("Use it", ctx.calls(keeper(ctx).accept, entry.token))
        action = not entry.waiting and ctx.visitor.is_host and use
    sender = "a phone that had left this seat" if entry.held == "seat" else by(entry.by_host)
    steps = [
        (f"{clock_time(entry.made_at)} by ", "the camera" if entry.device == BY_CAMERA else sender, state)
    ]
    steps += [
        (
            f"{clock_time(undo.made_at)} {'taken off' if undo.undone else 'brought back'} by ",
            by(undo.by_host),
            "",
        )
        for undo in entry.undos
    ]
    steps += [("Accepted by ", by(entry.accepted_by == "host"), "")] * bool(entry.accepted_by)
    text = describe(entry, score.rules)
    lines = [h.small(".soft")[what, name(who), after] for what, who, after in steps]
    return h.li[h.div[h.s[text] if state else h.b[text], lines], action]


def _undo_button(ctx: Context, score: Scorecard, entry: Entry) -> h.Node:
    if keeper(ctx).why_not_undo(score, entry):
        return None
    label = "Bring back" if entry.undone_at else "Undo"
    action = ctx.calls(keeper(ctx).set_undone, entry.token, not entry.undone_at)
    if undo_reopens(score, entry):
        question = f"Round {entry.round} will be left out of everyone's total until this score is in again."
        return ask_first(ctx, label, question, "Reopen the round", action, "undo")
    return chip(label, action)

"""Everything that was entered for one player in one round, with who did it and when."""

import htpy as h

from lastbone.night.scorecard import Cell, Scorecard
from lastbone.night.scorekeeper import undo_reopens
from lastbone.screens.context import Context
from lastbone.screens.night.waiting import accept
from lastbone.screens.night.words import author, clock_time, describe
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import ask_first, card, chip, name
from lastbone.store.records import BY_CAMERA, Entry, Player


def history(ctx: Context, score: Scorecard, player: Player, number: int) -> h.Node:
    cell = score.line(number).cells[player.id]
    held = [entry for entry in score.sheet.held if (entry.player, entry.round) == (player.id, number)]
    items = [_item(ctx, score, player, cell, entry) for entry in reversed([*cell.history, *held])]
    return items and card(h.ol(".history")[items], title="History")


def _item(ctx: Context, score: Scorecard, player: Player, cell: Cell, entry: Entry) -> h.Element:
    replaced = entry in cell.results[:-1]
    if entry.on_card:
        state = " · undone" if entry.undone_at else " · replaced" * replaced
        action = not replaced and _undo_button(ctx, score, entry)
    else:
        state = " · waiting" if entry.waiting else " · not used"
        action = not entry.waiting and ctx.visitor.is_host and chip("Use it", ctx.on_tap(accept, entry.token))
    sender = "a phone that had left this seat" if entry.held == "seat" else author(player, entry.by_host)
    sender = "the camera" if entry.device == BY_CAMERA else sender
    steps = [(f"{clock_time(entry.made_at)} by ", sender, state)]
    steps += [
        (
            f"{clock_time(undo.made_at)} {'taken off' if undo.undone else 'brought back'} by ",
            author(player, undo.by_host),
            "",
        )
        for undo in entry.undos
    ]
    steps += [("Accepted by ", author(player, entry.accepted_by == "host"), "")] * bool(entry.accepted_by)
    text = describe(entry, score.rules)
    lines = [h.small(".soft")[what, name(who), after] for what, who, after in steps]
    return h.li[h.div[h.s[text] if state else h.b[text], lines], action]


def _undo_button(ctx: Context, score: Scorecard, entry: Entry) -> h.Node:
    if keeper(ctx).why_not_undo(score, entry):
        return None
    label, action = (
        "Bring back" if entry.undone_at else "Undo",
        ctx.on_tap(set_undone, entry.token, not entry.undone_at),
    )
    if undo_reopens(score, entry):
        question = f"Round {entry.round} will be left out of everyone's total until this score is in again."
        return ask_first(ctx, label, question, "Reopen the round", action, "undo")
    return chip(label, action)


def set_undone(ctx: Context, token: str, undone: bool) -> None:
    ctx.close_sheet()
    keeper(ctx).set_undone(token, undone)

"""Scores and seats that wait for a person's yes. The host sees them all, and a phone its own."""

import hashlib

import htpy as h

from lastbone.night.scorecard import Scorecard
from lastbone.screens.context import Context
from lastbone.screens.night.words import author, clock_time, describe
from lastbone.screens.seat import keeper, seating
from lastbone.screens.ui.controls import chip, icon, name, reveal, row
from lastbone.store.records import RESULT_KINDS, Entry, Player
from lastbone.store.topics import WAITING, table_topic

WHY_HELD = {
    "conflict": "It was typed without seeing the score that is there now.",
    "seat": "It came from a phone that no longer has this seat.",
    "over": "It came after the game was over.",
    "put-away": "It came after that game was closed.",
    "reopens": "With it, the round could not be scored.",
}


def waiting_cards(ctx: Context) -> h.Node:
    ctx.watch(WAITING)
    is_host, device = ctx.visitor.is_host, ctx.visitor.device
    requests = {k: p for k, p in ctx.store.players.seat_requests().items() if is_host or k == device}
    scores = [entry for entry in ctx.store.entries.waiting() if is_host or entry.device == device]
    cards = [*(_seat(ctx, *request) for request in requests.items()), *(_score(ctx, e) for e in scores)]
    if is_host:
        return cards and h.div(".decisions.stack", data_key="decisions")[cards]
    return [reveal([*(str(p.id) for p in requests.values()), *(entry.token for entry in scores)]), cards]


def _seat(ctx: Context, device: str, player: Player) -> h.Element:
    """Both screens show one number, so that the host can tell two phones apart."""
    number = hashlib.blake2s(device.encode()).digest()[0] % 90 + 10
    if not ctx.visitor.is_host:
        asked = ["Waiting for the host to let you be ", name(player.name)]
        never_mind = chip("Never mind", ctx.calls(seating(ctx).ask_for_seat, None))
        return _card(str(number), asked, f"Show the host this number: {number}.", never_mind)
    others = [p.name for p in ctx.store.players.scored_as(device) if p != player]
    facts = [f"It shows the number {number}.", *(f"It has scored as {other}." for other in others)]
    facts += ["The phone that has the seat now would lose it."] * bool(player.device)
    table = ctx.store.tables.get(player.table)
    return _card(
        f"{number} {player.id}",
        ["A phone asks to be ", name(player.name), table is not None and [" at ", name(table.name)]],
        " ".join(facts),
        chip("Let it in", ctx.calls(seating(ctx).answer, device, player.id, True)),
        chip("No", ctx.calls(seating(ctx).answer, device, player.id, False)),
    )


def _score(ctx: Context, entry: Entry) -> h.Node:
    if (player := ctx.store.players.get(entry.player)) is None:
        return None
    ctx.watch(table_topic(player.table))
    score, may_accept = Scorecard(ctx.store.sheet(player.table)), keeper(ctx).may_accept(entry)
    cells = [line.cells[player.id] for line in score.rounds if line.number == entry.round]
    there = [cell.result for cell in cells if cell.result and entry.kind in RESULT_KINDS]
    return _card(
        entry.token,
        ["Not counted yet: ", name(player.name), f", round {entry.round}: {describe(entry, score.rules)}"],
        [
            [name(score.sheet.night.title), ", "] if score.put_away else None,
            name(score.table.name),
            f". {WHY_HELD[entry.held or 'conflict']}",
            [_on_the_card(ctx, score, player, result) for result in there],
            not may_accept and " The host can accept it.",
        ],
        may_accept and chip("Use this score", ctx.calls(keeper(ctx).accept, entry.token)),
        chip("Discard it", ctx.calls(keeper(ctx).discard, entry.token)),
    )


def _on_the_card(ctx: Context, score: Scorecard, player: Player, result: Entry) -> str:
    by = f"by {author(ctx, score, player, result.by_host)} at {clock_time(result.made_at)}"
    return f" On the card: {describe(result, score.rules)}, {by}."


def _card(key: str, title: h.Node, text: h.Node, *choices: h.Node) -> h.Element:
    return h.div(".note.check.waiting", data_key=key)[
        icon("hourglass_top"), h.div(".stack")[h.b[title], h.p[text], row(choices)]
    ]

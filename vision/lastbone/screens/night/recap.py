"""After a round: its table of points, with who moved up."""

import htpy as h

from lastbone.game.words import either
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.night.standings import round_standings
from lastbone.screens.context import Context
from lastbone.screens.seat import keeper
from lastbone.screens.ui.controls import button, icon, name
from lastbone.screens.ui.voice import announced, read_aloud
from lastbone.store.records import BY_CAMERA


def recap_card(ctx: Context, score: Scorecard, number: int, more: h.Node = None) -> h.Node:
    """Nothing until that round is finished."""
    if not 1 <= number <= len(score.rounds) or not (line := score.line(number)).finished:
        return None
    title, ended, rows = (
        f"Round {number} is saved",
        _who_went_out(score, line),
        round_standings(score, number),
    )
    words = " ".join([f"{title}.", ended, *(f"{r.name}, {r.points}, for {r.total} in all." for r in rows)])
    body = [
        h.tr[
            h.th(scope="row")[
                name(r.name), r.rose > 0 and h.span(".rose")[icon("arrow_upward"), f"up {r.rose}"]
            ],
            h.td[f"{r.points:+}" if r.points else "0"],
            h.td[h.b[str(r.total)]],
        ]
        for r in rows
    ]
    head = h.tr[h.td[ended], h.th(scope="col")["Points"], h.th(scope="col")["Total"]]
    return h.section(".recap", announced(words))[
        h.header[h.h2[title], read_aloud(words)], h.table[h.thead[head], h.tbody[body]], more
    ]


def undo_round(ctx: Context, score: Scorecard, number: int) -> h.Node:
    """For the host, of the camera's scores, or else where no score came from another phone."""
    cells = score.line(number).cells.values() if 1 <= number <= len(score.rounds) else ()
    results = [cell.result for cell in cells if cell.result and not cell.away]
    filmed = [result for cell in cells for result in cell.results if result.device == BY_CAMERA]
    if filmed or any(result.device != ctx.visitor.device for result in results):
        results = filmed
    if not ctx.visitor.is_host or not results:
        return None
    photos = {photo for result in results for photo in result.photos}
    swept = len(photos) == 1 and all(r.photos and r.device != BY_CAMERA for r in results)
    undo = ctx.on_tap(_undo, [result.token for result in results], swept, score.table.id, number)
    return button(f"Undo round {number}", undo, "quiet", "undo")


def _undo(ctx: Context, tokens: list[str], swept: bool, table: int, number: int) -> None:
    """One photo of every hand comes back, with its names."""
    with ctx.store.database.transaction():
        for token in tokens:
            keeper(ctx).set_undone(token, True)
    if swept:
        ctx.go_to("round", table=table, round=number)


def _who_went_out(score: Scorecard, line: RoundLine) -> str:
    """A typed total does not say, since a last tile can count nothing."""
    results = {p.name: result for p in score.players if (result := line.cells[p.id].result)}
    if score.rules.shape == "grid":
        takers = [name for name, result in results.items() if result.kind == "last-pair"]
        return f"{takers[0]} took the last pair." if takers else ""
    if out := [name for name, result in results.items() if result.kind == "tiles" and not result.tiles]:
        return f"{either(out, 'and')} went out."
    unclear = any(result.kind == "total" and not result.amount for result in results.values())
    return "" if unclear else "Nobody went out."

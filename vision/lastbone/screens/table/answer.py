"""The answer, which comes first: the tiles that I can play, or else what the table is waiting for."""

import htpy as h

from lastbone.api.results import TableCheck
from lastbone.game import Tile
from lastbone.game.status import LegalPlay
from lastbone.game.words import either, half
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyPosition
from lastbone.screens.table.my_tiles import after_no_play
from lastbone.screens.table.words import my_turn
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import badge, note
from lastbone.screens.ui.learner import half_pictures, tile_picture, tile_pictures
from lastbone.screens.ui.typed import plural
from lastbone.screens.ui.voice import announced, read_aloud
from lastbone.store.lines import CAMERA

MOST_NAMED = 2


def answer(ctx: Context, position: MyPosition) -> h.Node:
    table, check = position.table, position.check
    if table is None or check is None:
        return None
    title, words, body = _the_table(ctx, check) if check.plays is None else _my_plays(ctx, position, check)
    return [
        h.section(announced(words), class_=["answer", {"unsure": check.needs_review}])[
            h.header[h.h2[title], read_aloud(words)], body, h.small[source(position)]
        ],
        [note("problem", problem.message) for problem in check.problems],
    ]


def source(position: MyPosition) -> h.Node:
    if (table := position.table) is None:
        return None
    players = position.game.card.players if position.game.card else ()
    whose = {player.device: f"{player.name}'s photo" for player in players}
    whose |= {position.play.device: "your photo", CAMERA: "the live table"}
    said = f"From {whose.get(table.last.device, 'a photo on another phone')}, "
    hidden = sum(seen.hidden for seen in table.draft.reading.tiles)
    where = "From the live table" if table.is_filmed else [said, ago(table.last.at)]
    return [where, hidden > 0 and f", with {plural(hidden, 'tile')} out of sight"]


def plays_to_show(ctx: Context, check: TableCheck) -> list[LegalPlay]:
    """The tapped tile's plays, or else all of them."""
    picked = picked_tile(ctx, check)
    return [play for play in check.plays or () if picked in (None, play.tile)]


def picked_tile(ctx: Context, check: TableCheck) -> Tile | None:
    picks: dict[int, Tile | None] = ctx.memory.get("picked tile", {})
    return picks.get(_moment(check))


def _my_plays(ctx: Context, position: MyPosition, check: TableCheck) -> tuple[str, str, h.Node]:
    said, picked = my_turn(position), picked_tile(ctx, check)

    def places(held: Tile) -> list[str]:
        plays = [play for play in check.plays or () if play.tile == held]
        if not any(play.points for play in plays):
            return [f"on {'the ' * (len(plays) == 1)}{either([half(play.on) for play in plays])}"]
        return [f"on the {half(p.on)}" + f", scores {p.points}" * bool(p.points) for p in plays]

    tiles = [
        h.button(
            ".play",
            ctx.on_tap(_pick, _moment(check), None if held == picked else held),
            type="button",
            aria_pressed="true" if held == picked else "false",
        )[tile_picture(ctx, held), [h.span[place] for place in places(held)]]
        for held in said.tiles
    ]
    more = f"{_unfinished(check)} {said.more}".strip()
    each = "".join(f" {held} {either(places(held))}." for held in said.tiles)
    body = [tiles and h.div(".plays")[tiles], more and h.p[more], after_no_play(ctx, position)]
    return said.short, f"{said.short}.{each} {more}", body


def _the_table(ctx: Context, check: TableCheck) -> tuple[str, str, h.Node]:
    status = check.status
    if pair := status.pair:
        turned = tile_pictures(ctx, (status.layout.tiles[index] for index in pair.tiles))
        sum_so_far = " + ".join(str(sum(status.layout.tiles[index])) for index in pair.tiles)
        return (
            pair.message,
            pair.message,
            [turned, len(pair.tiles) > 1 and h.p[f"{sum_so_far} = {pair.total}"]],
        )
    if not status.tree:
        title = "Turn up two tiles" if status.rules.shape == "grid" else "No played tiles in view"
        return title, title, None
    waiting = _unfinished(check)
    ends = f"Open ends: {either([half(value) for value in status.open_ends], 'and')}." * bool(
        status.open_ends
    )
    count = _count(check)
    in_order = not check.problems and not check.needs_review and not waiting
    body = [
        waiting and h.p["Nothing else may be played." + " These ends are for later:" * bool(ends)],
        ends and h.div(".ends", role="group", aria_label="Open ends")[half_pictures(ctx, status.open_ends)],
        count and h.p(".count")[count],
        in_order and h.div[badge("Every tile is where the rules allow", "good", "check")],
    ]
    return waiting.rstrip(".") or "Open ends", f"{waiting} {ends} {count}".strip(), body


def _unfinished(check: TableCheck) -> str:
    """Many doubles played past are more likely to be another game than so many mistakes."""
    if check.problems and len(check.incomplete) > MOST_NAMED:
        return f"{len(check.incomplete)} doubles are unfinished. Is this {check.status.rules.title}?"
    return " ".join(formation.message for formation in check.incomplete)


def _count(check: TableCheck) -> str:
    status = check.status
    if status.count is None:
        return ""
    spinner = "No spinner yet."
    if status.spinner is not None:
        spinner = "The spinner is the {}-{}.".format(*status.layout.tiles[status.spinner])
    scored = f"which scores {status.count}" if status.board.points else "which is not a score"
    return f"The ends make {status.count}, {scored}. {spinner}"


def _moment(check: TableCheck) -> int:
    """A pick lasts only while the hand and the table stay the same."""
    return hash((check.hand, check.tiles))


def _pick(ctx: Context, moment: int, held: Tile | None) -> None:
    ctx.memory["picked tile"] = {moment: held}

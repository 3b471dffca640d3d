"""The answer, which comes first: as much of my turn as I have asked for, or else the table's ends."""

from dataclasses import replace

import htpy as h

from lastbone.api.hints import hint_for, why_not
from lastbone.api.results import TableCheck
from lastbone.coach.real_turn import does_it_fit, the_count, the_table, unfinished
from lastbone.coach.saying import Saying
from lastbone.coach.steps import BEST, TILES, WHERE, hint_step
from lastbone.coach.view import view_of_table
from lastbone.game import Tile
from lastbone.game.words import either, half, plural
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyPosition
from lastbone.screens.table.coaching import Asked, asking, bubble, next_question, refusal_of_advice
from lastbone.screens.table.my_tiles import after_no_play, asked_now
from lastbone.screens.ui.ages import ago
from lastbone.screens.ui.controls import badge, note, reveal
from lastbone.screens.ui.learner import half_pictures, tile_picture, tile_pictures
from lastbone.screens.ui.voice import announced, read_aloud
from lastbone.store.lines import CAMERA


def answer(ctx: Context, position: MyPosition) -> h.Node:
    if (check := position.check) is None:
        return None
    asked, turn, said = asked_now(ctx, position), position.turn, coach_says(ctx, position)
    told = turn if asked.steps >= (TILES if check.plays else 1) or position.has_drawn else None
    title, words, body = _my_plays(ctx, position, check, told, asked) if told else _the_table(ctx, check)
    more_to_ask = asked.steps < BEST if check.plays else turn is not None and not told
    return [
        said is not None and [reveal([said.text]), bubble(ctx, said)],
        h.section(announced(words), class_=["answer", {"unsure": check.needs_review}])[
            h.header[h.h2[title], read_aloud(words)],
            body,
            h.footer[h.small[source(position)], more_to_ask and next_question(ctx, asked)],
        ],
        [note("problem", problem.message) for problem in check.problems],
    ]


def coach_says(ctx: Context, position: MyPosition) -> Saying | None:
    """About the tile that I tapped or the question that I asked, where the list of my plays does not."""
    check, asked, players = position.check, asked_now(ctx, position), position.game.player_count
    steps, picked = asked.steps, asked.picked if isinstance(asked.picked, Tile) else None
    if check is None or check.plays is None:
        return None
    if steps == BEST and (refusal := refusal_of_advice(ctx, position.game)):
        return does_it_fit(check.status, picked) if picked else refusal
    if picked and (steps != WHERE or check.status.why_not(picked)):
        said = does_it_fit(check.status, picked)
        said = replace(said, text=why_not(hint_for(check, players), picked)) if steps == BEST else said
    elif check.plays and steps not in (0, TILES, WHERE):
        said = hint_step(view_of_table(check.status, position.rack.tiles, players), steps - 1)
    else:
        return None
    unsure = replace(
        said, text=f"If I have read the tiles right: {said.text}", short=f"I think: {said.short}"
    )
    return unsure if check.needs_review else said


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


def _my_plays(
    ctx: Context, position: MyPosition, check: TableCheck, said: Saying, asked: Asked
) -> tuple[str, str, h.Node]:
    def places(held: Tile) -> list[str]:
        plays = [play for play in check.plays or () if play.tile == held and asked.steps >= WHERE]
        if plays and not any(play.points for play in plays):
            return [f"on {'the ' * (len(plays) == 1)}{either([half(play.on) for play in plays])}"]
        return [f"on the {half(p.on)}" + f", scores {p.points}" * bool(p.points) for p in plays]

    tiles = [
        h.button(
            ".play",
            asking(ctx, asked._replace(picked=None if held == asked.picked else held)),
            type="button",
            aria_pressed="true" if held == asked.picked else "false",
        )[tile_picture(ctx, held), [h.span[place] for place in places(held)]]
        for held in said.shown
    ]
    more = f"{unfinished(check.status)} {said.more}".strip()
    each = "".join(f" {held} {either(places(held))}." for held in said.shown)
    body = [tiles and h.div(".plays")[tiles], more and h.p[more], after_no_play(ctx, position)]
    return said.short, f"{said.short}.{each} {more}", body


def _the_table(ctx: Context, check: TableCheck) -> tuple[str, str, h.Node]:
    status, said = check.status, the_table(check.status)
    if pair := status.pair:
        turned = [status.layout.tiles[index] for index in pair.tiles]
        added = len(turned) > 1 and h.p[f"{' + '.join(str(sum(tile)) for tile in turned)} = {pair.total}"]
        return said.short, said.text, [tile_pictures(ctx, turned), added]
    waits, later = bool(status.board.waiting), sorted({*status.open_ends} - {*said.numbers})
    in_order = status.tree is not None and not (check.problems or check.needs_review or waits)
    body = [
        h.div(".ends", role="group", aria_label="To play on now")[half_pictures(ctx, said.numbers)],
        waits and h.p[said.more],
        bool(later) and h.div(".ends.later")[h.small["For later"], half_pictures(ctx, later)],
        status.tree is not None and (count := the_count(status)) and h.p(".count")[count],
        in_order and h.div[badge("Every tile is where the rules allow", "good", "check")],
    ]
    return said.short, said.text, body

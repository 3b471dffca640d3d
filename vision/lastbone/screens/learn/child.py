"""A child's turn: one full screen, round and round, with pictures and a voice in place of reading."""

import time
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from lastbone.api.position import TableNow
from lastbone.api.results import TableCheck
from lastbone.coach.childs_turn import ChildsTurn, Done, asking_for_a_photo
from lastbone.coach.saying import Saying
from lastbone.draw.laying import tile_in_photo, with_laid
from lastbone.draw.marks import Mark, action_of, table_marks
from lastbone.screens.context import Attributes, Context
from lastbone.screens.my_game import MyPosition, my_game, position_now
from lastbone.screens.review.picture import picture
from lastbone.screens.table import screen as my_turn
from lastbone.screens.table.checking import questions
from lastbone.screens.table.coaching import bubble, hand
from lastbone.screens.table.my_tiles import after_no_play
from lastbone.screens.table.pictures import diagram
from lastbone.screens.table.trains import trains_card
from lastbone.screens.ui.controls import button, icon
from lastbone.screens.ui.learner import learner, tile_picture, tile_pictures
from lastbone.screens.ui.photo import camera

# The preference that has what she has done in this turn, and when and where she did it.
_DONE = "child's turn"
_FRESH_SECONDS = 180


def show(ctx: Context) -> h.Node:
    position = position_now(ctx, game := my_game(ctx))
    if game.rules.shape == "grid":  # a turn has no tile to pick
        return my_turn.show(ctx)
    table, check, done, lack = position.table, position.check, _done(ctx, position), position.rack.lack
    # She cannot read how old a picture is, so only a fresh one starts a turn.
    fresh = table and (table.is_filmed or done != Done() or time.time() - table.last.at < _FRESH_SECONDS)
    knows_her_tiles = position.turn or (lack == "played" and done != Done())
    if table and check and fresh and knows_her_tiles and not position.photo_set_aside:
        turn = ChildsTurn(check.status, position.rack.tiles, done, position.is_sure, position.has_drawn)
        said = turn.saying(position.turn)
        scene = _scene(ctx, position, table, check, turn, said)
        doing = _doing(ctx, position, table, turn, said)
    else:
        said = asking_for_a_photo(not lack, bool(fresh), bool(position.photo_set_aside))
        shutter = camera(game.where.to("rack" if lack else "table"))
        scene, doing = h.div(".scene.bare", shutter)[icon("photo_camera")], _onward("Take a photo", shutter)
    in_order = position.is_sure and not (check and check.problems)
    return h.div(".childs-turn")[
        h.header[
            h.button(".round-button", ctx.link("home"), type="button", aria_label="Leave")[icon("close")],
            h.h1["My turn"],
            h.button(".round-button", camera(game.where), type="button", aria_label="New photo")[
                icon("photo_camera")
            ],
            button(
                "Grown-ups", ctx.link("table"), "quiet" if in_order else "plain", None if in_order else "help"
            ),
        ],
        bubble(ctx, said),
        scene,
        h.div(".doing.stack")[questions(ctx, position), doing],
    ]


def _scene(
    ctx: Context, position: MyPosition, table: TableNow, check: TableCheck, turn: ChildsTurn, said: Saying
) -> h.Element:
    """Her own table, with her tiles drawn where they go."""
    if turn.stage == "over":
        return h.div(".scene.bare.cheer")[[icon("star") for _ in range(5)], tile_pictures(ctx, turn.laid)]
    if turn.stage == "stuck" and position.must_draw and not position.maybe_drawn:
        return h.div(".scene.bare")[tile_picture(ctx, None), icon("back_hand")]
    status, laying = turn.pictured, turn.stage == "laying"
    drawn = range(len(check.tiles), len(status.layout.tiles))
    marks = (
        [Mark("target", n) for n in (*(end.at for end in said.ends), drawn[-1])]
        if laying
        else table_marks(status)
    )
    near = [*action_of(marks), *drawn]
    for shot in table.draft.shots[:1]:
        reading = with_laid(shot.reading, status.board)
        if all(reading.tiles[n].corners for n in drawn):
            over = [Markup(tile_in_photo(reading.tiles[n], learner(ctx).face)) for n in drawn]
            return h.div(".scene")[
                picture(shot._replace(reading=reading), marks, near=near, dim=laying, over=over)
            ]
    check = replace(check, status=status, reading=with_laid(check.reading, status.board))
    return h.div(".scene")[diagram(ctx, check, marks, near=near)]


def _doing(ctx: Context, position: MyPosition, table: TableNow, turn: ChildsTurn, said: Saying) -> h.Node:
    """What she can tap. One big button, at most, takes her on."""
    where, filmed = position.game.where, table.is_filmed
    tiles = hand(ctx, turn.state.hand, lambda t: ctx.on_tap(_keep, turn.picking(t)), said.tiles, turn.picked)
    stop = turn.may_stop and button("All done", ctx.on_tap(_keep, turn.stopping()), symbol="done_all")
    again = (
        _onward("My turn again", ctx.on_tap(_keep, Done()), "play_arrow")
        if filmed
        else _onward("My turn again", camera(where))
    )
    match turn.stage:
        case "whose":
            return trains_card(ctx, position)
        case "over":
            return again if turn.state.hand else _onward("Count the hands", ctx.link("round"), "flag")
        case "laying":
            return [tiles, _onward("I played it", ctx.on_tap(_keep, turn.played()), "check")]
        case "misplaced":
            return not filmed and _onward("Take a photo", camera(where))
        case "stuck" | "picking" if not turn.sure and (turn.picked or turn.stage == "stuck"):
            return [tiles, stop, _onward("Take another photo", camera(where))]
        case "stuck" if position.maybe_drawn:
            return [tile_pictures(ctx, position.maybe_drawn), after_no_play(ctx, position)]
        case "stuck" if position.must_draw:
            return [tiles, stop, _onward("Show me the new one", camera(where.to("rack")))]
    return [tiles, stop, turn.stage == "stuck" and not filmed and again]


def _onward(label: str, action: Attributes, symbol: str = "photo_camera") -> h.Element:
    return h.button(".button.main.onward", action, type="button")[icon(symbol), h.span[label]]


def _done(ctx: Context, position: MyPosition) -> Done:
    """A turn lasts until the round ends, or she photographs the table again."""
    at, where, done = ctx.preference(_DONE) or (0, (), Done())
    is_over = (*where,) != position.game.where or position.begins_a_turn_after(at)
    return Done() if is_over else Done.from_json(done)


def _keep(ctx: Context, done: Done) -> None:
    ctx.prefer(_DONE, (time.time(), my_game(ctx).where, done))

"""A lesson, one page at a time. The page is in the address, so a reload keeps the place."""

from functools import partial
from typing import NamedTuple

import htpy as h

from lastbone.coach.lessons import LESSONS
from lastbone.coach.lessons import pages as kinds
from lastbone.coach.practice import watched_move
from lastbone.game import DEFAULT_GAME, Rules, parse_tiles
from lastbone.game.memory import Flip, MemoryRound
from lastbone.game.moves import Move
from lastbone.game.notation import parse_entries
from lastbone.game.round import Round
from lastbone.game.trains import MY_SEAT
from lastbone.screens.context import Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.grid import grid, in_short, running_total, turned_up
from lastbone.screens.learn.pictures import NAMES, table_picture
from lastbone.screens.learn.practice_setup import begin_practice
from lastbone.screens.learn.turn import TurnControls
from lastbone.screens.ui.controls import button, columns
from lastbone.screens.ui.learner import tile_pictures
from lastbone.screens.ui.voice import says


class _Drawn(NamedTuple):
    picture: h.Node
    below: h.Node
    passed: bool


def show(ctx: Context) -> h.Node:
    lesson = LESSONS.get(ctx.params.get("game", ""), LESSONS[DEFAULT_GAME])
    rules, number, last = lesson.rules, max(1, ctx.number("page") or 1), len(lesson.pages)
    if number > last:
        return learning_page(ctx, rules.title, "The end", _the_end(ctx, rules))
    page = lesson.pages[number - 1]
    drawn = _draw(ctx, page, lesson.rules_on(page))
    onward = ctx.on_tap(_turn_to, rules.name, number + 1)
    return learning_page(
        ctx,
        page.topic,
        f"{rules.title} · {number} of {last}",
        h.progress(value=number - 1 + drawn.passed, max=last, aria_label="How far through the lesson"),
        columns(
            drawn.picture,
            [
                drawn.below,
                drawn.passed and button("Next", onward, "main", "arrow_forward"),
                number > 1
                and button("The page before", ctx.on_tap(_turn_to, rules.name, number - 1), "quiet", "undo"),
            ],
        ),
    )


def finished_lessons(ctx: Context) -> list[str]:
    return list(ctx.preference("lessons") or [])


def _draw(ctx: Context, page: kinds.Page, rules: Rules) -> _Drawn:
    if isinstance(page, kinds.Turn):
        return _turn(ctx, page, rules)
    if isinstance(page, kinds.Sum):
        return _sum(ctx, page, rules)
    if isinstance(page, kinds.Pairs):
        return _pairs(ctx, page, rules)
    loose = h.div(".felt.loose")[tile_pictures(ctx, [entry.values for entry in parse_entries(page.tiles)])]
    return _Drawn(
        table_picture(ctx, page.status(rules)) if page.table else loose,
        says(ctx, page.text, page.short),
        True,
    )


def _turn(ctx: Context, page: kinds.Turn, rules: Rules) -> _Drawn:
    start = page.start(rules)
    state = kept if isinstance(kept := _attempt(ctx), Round) else start
    _keep(ctx, _place(ctx), state)
    turn, done_well = TurnControls(ctx, state, partial(_move, ctx, _place(ctx))), page.done_well(state)
    if done_well is None:
        coach = turn.reply() or says(ctx, page.text, page.short)
    else:
        coach = (
            says(ctx, page.praise, "Well done!", "good")
            if done_well
            else says(ctx, page.retry, "Try again", "no")
        )
    again = done_well is False and button("Try again", ctx.on_tap(_keep, _place(ctx), None), "main", "replay")
    return _Drawn(
        turn.table(range(len(start.board.tiles), len(state.board.tiles))),
        [coach, turn.hand(), h.div(".pair")[turn.buttons()] if done_well is None else again],
        bool(done_well),
    )


def _sum(ctx: Context, page: kinds.Sum, rules: Rules) -> _Drawn:
    given = _attempt(ctx)
    right = given == page.answer(rules)
    hands = [
        h.div(".stack")[
            len(page.hands) > 1 and h.b[NAMES[seat]],
            tile_pictures(ctx, parse_tiles(hand)) if hand else "Went out",
        ]
        for seat, hand in enumerate(page.hands)
    ]
    if right:
        coach = says(ctx, page.praise, f"Yes, {given}!", "good")
    elif given is None:
        coach = says(ctx, page.text, page.short)
    else:
        coach = says(ctx, f"Not {given}. {page.text}", "Try again", "no")
    answers = [button(str(number), ctx.on_tap(_keep, _place(ctx), number)) for number in page.choices(rules)]
    return _Drawn(h.div(".felt.loose")[hands], [coach, not right and h.div(".pair.answers")[answers]], right)


def _pairs(ctx: Context, page: kinds.Pairs, rules: Rules) -> _Drawn:
    state = kept if isinstance(kept := _attempt(ctx), MemoryRound) else page.start(rules)
    _keep(ctx, _place(ctx), state)
    pair, won = turned_up(state), bool(state.piles[MY_SEAT])
    if won:
        coach = says(ctx, page.praise, "A pair!", "good")
    elif pair:
        text = pair.message.replace("Turn them back.", "Remember them, and turn up another.")
        coach = says(ctx, text, in_short(pair))
    else:
        coach = says(ctx, page.text, page.short)
    return _Drawn(
        grid(ctx, state, None if won else lambda flip: ctx.on_tap(_flip, _place(ctx), flip)),
        [coach, running_total(state)],
        won,
    )


def _the_end(ctx: Context, rules: Rules) -> h.Element:
    return columns(
        says(ctx, f"That is {rules.title}. You are ready to play!", "You did it!", "good"),
        [
            button(
                "Play a practice round", ctx.on_tap(begin_practice, rules, 2, "easy"), "main", "smart_toy"
            ),
            button("Other lessons", ctx.link("learn")),
        ],
    )


def _place(ctx: Context) -> tuple[str, int]:
    return ctx.params.get("game", ""), max(1, ctx.number("page") or 1)


def _attempt(ctx: Context) -> object:
    """What has been done on this page so far."""
    place, attempt = ctx.memory.get("attempt", (None, None))
    return attempt if place == _place(ctx) else None


def _keep(ctx: Context, place: tuple[str, int], attempt: object) -> None:
    ctx.memory["attempt"] = place, attempt


def _move(ctx: Context, place: tuple[str, int], move: Move, called: bool) -> None:
    state = _attempt(ctx)
    if place == _place(ctx) and isinstance(state, Round) and state.turn == MY_SEAT:
        _keep(ctx, place, watched_move(state, move, silent=not called))


def _flip(ctx: Context, place: tuple[str, int], flip: Flip) -> None:
    state = _attempt(ctx)
    if place == _place(ctx) and isinstance(state, MemoryRound):
        _keep(ctx, place, state.apply(flip))


def _turn_to(ctx: Context, game: str, number: int) -> None:
    ctx.memory.pop("attempt", None)
    if number > len(LESSONS[game].pages):
        ctx.prefer("lessons", sorted({*finished_lessons(ctx), game}))
    ctx.go_to("lesson", game=game, page=number)

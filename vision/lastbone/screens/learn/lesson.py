"""A lesson, one page at a time. Its place is in the store, so it outlasts the app."""

from functools import partial
from typing import NamedTuple

import htpy as h

from lastbone.coach.commentary import running_total
from lastbone.coach.lessons import LESSONS
from lastbone.coach.lessons import pages as kinds
from lastbone.coach.practice import Taken
from lastbone.coach.practice_table import NAMES
from lastbone.coach.saying import Saying
from lastbone.game import DEFAULT_GAME, Rules, parse_tiles
from lastbone.game.notation import parse_entries
from lastbone.screens.context import Attributes, Context
from lastbone.screens.learn.frame import learning_page
from lastbone.screens.learn.pictures import board_picture, grid, table_picture
from lastbone.screens.learn.practice_setup import offer_practice
from lastbone.screens.learn.turn import TurnControls
from lastbone.screens.table.coaching import bubble
from lastbone.screens.ui.controls import button, columns, reveal
from lastbone.screens.ui.learner import tile_pictures


class Place(NamedTuple):
    """`taken` are the moves or answers so far on that page."""

    game: str
    page: int = 1
    taken: tuple[Taken, ...] = ()


def show(ctx: Context) -> h.Node:
    lesson = LESSONS.get(ctx.params.get("game", ""), LESSONS[DEFAULT_GAME])
    rules, place, last = lesson.rules, place_in(ctx, lesson.rules.name), len(lesson.pages)
    if place.page > last:
        said = Saying(f"That is {rules.title}. You are ready to play!", "You did it!", "good")
        onward = [offer_practice(ctx, rules), button("Other lessons", ctx.link("learn"))]
        return learning_page(ctx, rules.title, "The end", columns(bubble(ctx, said), onward))
    page = lesson.pages[place.page - 1]
    said = page.saying(lesson.rules_on(page), place.taken)
    passed = said.mood == "good" or isinstance(page, kinds.Show)
    picture, below = _draw(ctx, place, page, lesson.rules_on(page), said)
    before, after = (ctx.on_tap(_keep, Place(place.game, place.page + way)) for way in (-1, 1))
    buttons = [
        passed and button("Next", after, "main", "arrow_forward"),
        place.page > 1 and button("The page before", before, "quiet", "undo"),
    ]
    return [
        reveal([str(place.page)]),
        learning_page(
            ctx,
            page.topic,
            f"{rules.title} · {place.page} of {last}",
            h.progress(value=place.page - 1 + passed, max=last, aria_label="How far through the lesson"),
            columns(picture, [below, buttons]),
        ),
    ]


def finished_lessons(ctx: Context) -> list[str]:
    return list(ctx.preference("lessons") or [])


def place_in(ctx: Context, game: str) -> Place:
    page, taken = ctx.preference(f"lesson {game}") or (1, ())
    return Place(game, page, tuple(Taken(*each) for each in taken))


def open_lesson(ctx: Context, game: str) -> None:
    if place_in(ctx, game).page > len(LESSONS[game].pages):
        _keep(ctx, Place(game))
    ctx.go_to("lesson", game=game)


def _draw(ctx: Context, place: Place, page: kinds.Page, rules: Rules, said: Saying) -> tuple[h.Node, h.Node]:
    """Its picture, and what goes below that."""
    coach, passed = bubble(ctx, said), said.mood == "good"

    def taking(choice: int) -> Attributes:
        return ctx.on_tap(_take, place, Taken(choice))

    if isinstance(page, kinds.Turn):
        state = page.after(rules, place.taken)
        turn = TurnControls(ctx, state, partial(_take, ctx, place))
        again = said.mood == "no" and button(
            "Try again", ctx.on_tap(_keep, place._replace(taken=())), "main", "replay"
        )
        laid = range(len(page.start(rules).board.tiles), len(state.board.tiles))
        return board_picture(ctx, state.board, turn.targets, laid), [
            turn.coach(said),
            turn.hand(),
            again or h.div(".pair")[turn.buttons()],
        ]
    if isinstance(page, kinds.Pairs):
        turned = page.after(rules, place.taken)
        return grid(ctx, turned, None if passed else taking), [
            coach,
            h.p(".running-total")[running_total(turned)],
        ]
    if isinstance(page, kinds.Sum):
        hands = [
            h.div(".stack")[
                len(page.hands) > 1 and h.b[NAMES[seat]],
                tile_pictures(ctx, parse_tiles(hand)) if hand else "Went out",
            ]
            for seat, hand in enumerate(page.hands)
        ]
        answers = [button(str(number), taking(n)) for n, number in enumerate(page.choices(rules))]
        return h.div(".felt.loose")[hands], [coach, not passed and h.div(".pair.answers")[answers]]
    loose = h.div(".felt.loose")[tile_pictures(ctx, [entry.values for entry in parse_entries(page.tiles)])]
    return table_picture(ctx, page.status(rules)) if page.table else loose, coach


def _take(ctx: Context, place: Place, taken: Taken) -> None:
    """Unless the page has moved on since it was drawn."""
    if place == place_in(ctx, place.game):
        _keep(ctx, place._replace(taken=(*place.taken, taken)))


def _keep(ctx: Context, place: Place) -> None:
    ctx.prefer(f"lesson {place.game}", place[1:])
    if place.page > len(LESSONS[place.game].pages):
        ctx.prefer("lessons", sorted({*finished_lessons(ctx), place.game}))

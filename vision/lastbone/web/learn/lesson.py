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
from lastbone.web.learn.frame import learning_page
from lastbone.web.learn.grid import grid, in_short, turned_up
from lastbone.web.learn.pictures import NAMES, table_picture, tile_pictures
from lastbone.web.learn.practice_setup import begin_practice
from lastbone.web.learn.turn import Turn
from lastbone.web.learn.voice import says
from lastbone.web.ui.controls import button, columns
from lastbone.web.ui.tab import go_to, tab
from lastbone.web.ui.taps import on_tap


class _Drawn(NamedTuple):
    picture: h.Node
    below: h.Node
    passed: bool


def show() -> None:
    now = tab()
    lesson = LESSONS.get(now.params.get("game", ""), LESSONS[DEFAULT_GAME])
    rules, number, last = lesson.rules, max(1, now.number("page") or 1), len(lesson.pages)
    if number > last:
        learning_page(rules.title, "The end", _the_end(rules))
        return
    page = lesson.pages[number - 1]
    drawn = _draw(page, rules)
    onward = on_tap(_turn_to, rules.name, number + 1)
    learning_page(
        page.topic,
        f"{rules.title} · {number} of {last}",
        h.progress(value=number - 1 + drawn.passed, max=last, aria_label="How far through the lesson"),
        columns(
            drawn.picture,
            [
                drawn.below,
                drawn.passed and button("Next", onward, "main", "arrow_forward"),
                number > 1
                and button("The page before", on_tap(_turn_to, rules.name, number - 1), "quiet", "undo"),
            ],
        ),
    )


def finished_lessons() -> list[str]:
    now = tab()
    return list(now.store.preferences.get(now.visitor.device, "lessons") or [])


def _draw(page: kinds.Page, rules: Rules) -> _Drawn:
    if isinstance(page, kinds.Turn):
        return _turn(page, rules)
    if isinstance(page, kinds.Sum):
        return _sum(page, rules)
    if isinstance(page, kinds.Pairs):
        return _pairs(page, rules)
    loose = h.div(".felt.loose")[tile_pictures(entry.values for entry in parse_entries(page.tiles))]
    return _Drawn(
        table_picture(page.status(rules)) if page.table else loose, says(page.text, page.short), True
    )


def _turn(page: kinds.Turn, rules: Rules) -> _Drawn:
    start = page.start(rules)
    state = kept if isinstance(kept := _attempt(), Round) else start
    _keep(_place(), state)
    turn, done_well = Turn(state, partial(_move, _place())), page.done_well(state)
    if done_well is None:
        coach = turn.reply() or says(page.text, page.short)
    else:
        coach = says(page.praise, "Well done!", "good") if done_well else says(page.retry, "Try again", "no")
    again = done_well is False and button("Try again", on_tap(_keep, _place(), None), "main", "replay")
    return _Drawn(
        turn.table(range(len(start.board.tiles), len(state.board.tiles))),
        [coach, turn.hand(), h.div(".pair")[turn.buttons()] if done_well is None else again],
        bool(done_well),
    )


def _sum(page: kinds.Sum, rules: Rules) -> _Drawn:
    given = _attempt()
    right = given == page.answer(rules)
    hands = [
        h.div(".stack")[
            len(page.hands) > 1 and h.b[NAMES[seat]], tile_pictures(parse_tiles(hand)) if hand else "Went out"
        ]
        for seat, hand in enumerate(page.hands)
    ]
    if right:
        coach = says(page.praise, f"Yes, {given}!", "good")
    elif given is None:
        coach = says(page.text, page.short)
    else:
        coach = says(f"Not {given}. {page.text}", "Try again", "no")
    answers = [button(str(number), on_tap(_keep, _place(), number)) for number in page.choices(rules)]
    return _Drawn(h.div(".felt.loose")[hands], [coach, not right and h.div(".pair.answers")[answers]], right)


def _pairs(page: kinds.Pairs, rules: Rules) -> _Drawn:
    state = kept if isinstance(kept := _attempt(), MemoryRound) else page.start(rules)
    _keep(_place(), state)
    pair, won = turned_up(state), bool(state.piles[MY_SEAT])
    if won:
        coach = says(page.praise, "A pair!", "good")
    elif pair:
        text = pair.message.replace("Turn them back.", "Remember them, and turn up another.")
        coach = says(text, in_short(pair))
    else:
        coach = says(page.text, page.short)
    return _Drawn(grid(state, None if won else lambda flip: on_tap(_flip, _place(), flip)), coach, won)


def _the_end(rules: Rules) -> h.Element:
    return columns(
        says(f"That is {rules.title}. You are ready to play!", "You did it!", "good"),
        [
            button("Play a practice round", on_tap(begin_practice, rules, 2, "easy"), "main", "smart_toy"),
            button("Other lessons", on_tap(go_to, "learn")),
        ],
    )


def _place() -> tuple[str, int]:
    now = tab()
    return now.params.get("game", ""), max(1, now.number("page") or 1)


def _attempt() -> object:
    """What has been done on this page so far."""
    place, attempt = tab().memory.get("attempt", (None, None))
    return attempt if place == _place() else None


def _keep(place: tuple[str, int], attempt: object) -> None:
    tab().memory["attempt"] = place, attempt


def _move(place: tuple[str, int], move: Move, called: bool) -> None:
    state = _attempt()
    if place == _place() and isinstance(state, Round) and state.turn == MY_SEAT:
        _keep(place, watched_move(state, move, silent=not called))


def _flip(place: tuple[str, int], flip: Flip) -> None:
    state = _attempt()
    if place == _place() and isinstance(state, MemoryRound):
        _keep(place, state.apply(flip))


def _turn_to(game: str, number: int) -> None:
    now = tab()
    now.memory.pop("attempt", None)
    if number > len(LESSONS[game].pages):
        now.store.preferences.set(now.visitor.device, "lessons", sorted({*finished_lessons(), game}))
    go_to("lesson", game=game, page=number)

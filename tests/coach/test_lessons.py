import pytest

from lastbone.coach.lessons import LESSONS
from lastbone.coach.lessons.pages import Pairs, Show, Sum, Turn
from lastbone.coach.practice import watched_move
from lastbone.game import GAMES
from lastbone.game.notation import parse_layout
from lastbone.game.refusals import why_not_held
from lastbone.game.scoring import pair_up
from lastbone.game.status import table_status
from lastbone.game.tiles import check_tiles


def pages(kind):
    return [
        pytest.param(lesson.rules_on(page), page, id=f"{game}-{number}")
        for game, lesson in LESSONS.items()
        for number, page in enumerate(lesson.pages, 1)
        if isinstance(page, kind)
    ]


def endings(page, state):
    """How every way of playing the turn is judged."""
    if (done_well := page.done_well(state)) is not None:
        return {done_well}
    after = (watched_move(state, move, silent=silent) for move in state.moves for silent in (False, True))
    return {ending for onward in after for ending in endings(page, onward)}


def test_every_game_has_a_lesson_and_the_long_one_covers_every_rule():
    assert list(LESSONS) == list(GAMES)
    topics = {page.topic for page in LESSONS["long-beach-bones"].pages}
    assert topics >= {"Matching", "The opening", "Feet", "Drawing", "Last Bone!", "Scoring"}


@pytest.mark.parametrize(("rules", "page"), pages((Show, Turn)))
def test_no_table_in_a_lesson_breaks_a_rule(rules, page):
    assert table_status(parse_layout(page.table, rules), rules).problems == ()


@pytest.mark.parametrize(("rules", "page"), pages(Turn))
def test_a_turn_can_be_done_well_and_has_words_for_when_it_is_not(rules, page):
    state = page.start(rules)
    check_tiles([*state.board.tiles, *sum(state.hands, state.boneyard)], rules.top)
    assert endings(page, state) == ({True, False} if page.retry else {True})
    offered = {getattr(move, "tile", None) for move in state.moves}
    assert all(why_not_held(state.situation, tile).endswith(".") for tile in set(state.hand) - offered)


@pytest.mark.parametrize(("rules", "page"), pages(Sum))
def test_a_sum_praises_the_answer_that_the_rules_give(rules, page):
    assert page.answer(rules) not in page.decoys
    assert f" {page.answer(rules)}" in page.praise


@pytest.mark.parametrize(("rules", "page"), pages(Pairs))
def test_every_tile_in_the_memory_page_has_a_partner(rules, page):
    state = page.start(rules)
    assert 2 * len(pair_up(state.grid, state.target)) == len(state.grid)

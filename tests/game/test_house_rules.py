"""Worked examples of the common house rules, alone and together."""

import pytest
from game.positions import play, position, status_of

from lastbone.game import GAMES, InputError, Tile, parse_tiles, preset, preset_of, rules_for
from lastbone.game.board import ANYONE
from lastbone.game.deal import deal
from lastbone.game.match import Match
from lastbone.game.moves import DRAW, PASS, Action, Phase

TRAIN = "mexican-train"
PARTNERS = {"partners": "yes"}


def after(state, *moves):
    for move in moves:
        state = state.apply(move if isinstance(move, Action) else play(state, move))
    return state


def trains(hand, boneyard="", **options):
    """Seat 0 is to play, with a first turn of one tile unless `options` say otherwise."""
    options = {"first_turn": "one", "after_double": "play-again"} | options
    return position(TRAIN, 6, "6-6", [hand, "6-0 6-5 0-0 5-5 5-0"], boneyard, **options)


def with_a_public_train(state):
    """Seat 0 starts its own with 6-3, and seat 1 a public one with 6-1."""
    state = after(state, "6-3")
    return state.apply(play(state, "6-1", ANYONE))


def offered(state):
    return {move if isinstance(move, Action) else (str(move.tile), move.on) for move in state.moves}


@pytest.mark.parametrize("game", [TRAIN, "chicken-foot"])
@pytest.mark.parametrize(
    ("double_blank", "blank_half", "score", "said"),
    [
        (0, 0, 11, ""),
        (50, 0, 61, "The double blank counts 50."),
        (0, 25, 86, "Each blank half counts 25."),
        (50, 25, 86, "Each blank half counts 25."),
    ],
)
def test_what_blanks_cost(game, double_blank, blank_half, score, said):
    rules = rules_for(game, options={"double-blank": double_blank, "blank-half": blank_half})
    hand = [(0, 0), (0, 6), (3, 2)]
    assert (rules.hand_score(hand), rules.settle([hand, [], 25])) == (score, (score, 0, 25))
    assert (rules.blank_rule(hand), rules.blank_rule([(3, 2)])) == (said, "")


def test_the_tile_owed_may_go_anywhere_unless_doubles_are_covered():
    hand = "6-3 3-3 3-1 6-2 4-4"
    free, covered = (after(trains(hand, cover_doubles=c), "6-3", "6-5", "3-3") for c in ("no", "yes"))
    assert (free.turn, offered(free)) == (0, {("3-1", 3), ("6-2", 6)})
    assert (covered.turn, offered(covered)) == (0, {("3-1", 3)})
    assert after(covered, "3-1").turn == 1
    assert after(trains(hand, after_double="turn-ends"), "6-3", "6-5", "3-3").turn == 1


@pytest.mark.parametrize("marker", ["no-fit", "no-play"])
@pytest.mark.parametrize(("boneyard", "moves"), [("2-2", [DRAW]), ("", [])])
def test_a_double_that_is_not_followed_earns_a_marker(marker, boneyard, moves):
    state = after(trains("6-3 3-3 4-4", boneyard, marker=marker), "6-3", "6-5", "3-3", *moves)
    assert (state.turn, state.board.marked) == (1, {0})


def test_failing_on_another_train_marks_your_own_though_you_could_play_there():
    state = position(
        TRAIN,
        6,
        "6-6",
        ["6-3 1-1 3-2", "6-1 5-5 4-4"],
        "",
        first_turn="one",
        cover_doubles="yes",
        after_double="play-again",
    )
    assert after(with_a_public_train(state), "1-1").board.marked == {0, 1}


def test_a_drawn_tile_pays_for_a_double_and_each_double_owes_its_own():
    state = after(trains("6-3 3-3 4-4", "3-1 2-2"), "6-3", "6-5", "3-3", DRAW, "3-1")
    assert (state.turn, state.board.marked) == (1, set())
    state = position(
        TRAIN, 6, "6-6", ["6-3 3-3 4-4", "6-1 5-5"], "1-1 1-2", first_turn="one", after_double="play-again"
    )
    state = after(with_a_public_train(state), "3-3", DRAW, "1-1")
    assert (state.turn, offered(state)) == (0, {DRAW})
    assert after(state, DRAW, "1-2").turn == 1


def test_going_out_on_a_double_ends_the_round():
    state = after(trains("6-3 3-3", "2-2", cover_doubles="yes"), "6-3", "6-5", "3-3")
    assert (state.over, state.points[0]) == (True, 0)


def test_a_run_cannot_stop_on_a_double_and_ends_once_a_tile_was_drawn():
    state = after(trains("6-3 3-3 3-1 1-4 6-2", "1-1", first_turn="run"), "6-3", "3-3")
    assert offered(state) == {("3-1", 3)}
    state = after(state, "3-1")
    assert offered(state) == {("4-1", 1), DRAW, PASS}
    state = after(state, DRAW, "1-1", "1-4")
    assert (state.turn, state.runs_due, state.board.marked) == (1, {1}, set())


def test_a_run_whose_double_is_covered_by_a_drawn_tile_is_not_given_again():
    state = trains("6-3 3-3 4-4", "3-1", first_turn="run", after_double="turn-ends", cover_doubles="yes")
    assert after(state, "6-3", "3-3", DRAW, "3-1").runs_due == {1}


def test_whoever_has_the_engine_lays_it_and_takes_the_first_turn():
    rules, sizes = rules_for(TRAIN, 9, {"engine": "drawn-for"}), set()
    for seed in range(30):
        state = deal(rules, 3, seed, used=[9])
        assert not state.board.tiles and Tile(8, 8) in state.hand
        sizes.add(len(state.hand))
        assert not state.boneyard or {len(hand) for hand in state.hands} == {len(state.hand)}
        assert len(state.hand) == 10 or state.hand[-1] == (8, 8)
        laid = after(state, "8-8")
        assert (laid.turn, laid.phase, laid.on_first_run) == (state.turn, Phase.START, True)
    assert 10 in sizes and len(sizes) > 2
    assert (rules.largest_hand_size(5), rules_for(TRAIN, 9).largest_hand_size(5)) == (11, 10)


def test_a_typed_table_says_who_owes_a_tile():
    def notices(layout, **options):
        return status_of(TRAIN, 6, layout, **options).notices

    assert "just laid 3-3 owes one more tile" in notices("6-6 6-3=me 3-3", after_double="play-again")[0]
    assert notices("6-6 6-3=me 3-3") == notices("6-6=me", after_double="play-again") == ()


@pytest.mark.parametrize(
    ("game", "options", "hands", "points"),
    [
        ("block", {}, ["", "6-6", "5-4", "3-2"], (17, 0)),
        ("draw", {}, ["1-0", "6-6 6-5", "2-0", ""], (0, 3)),
        ("block", {}, ["1-0", "2-2", "6-5", "3-0"], (0, 12)),
        ("block", {}, ["0-0", "2-2", "6-1", "3-0"], (0, 0)),
        ("block", {}, ["0-0", "1-0", "6-6", ""], (0, 12)),
        ("block", {}, [3, 10, 4, 5], (15, 0)),
        ("block", {}, [0, 10, 4, 5], (15, 0)),
        ("all-fives", {}, ["", "4-3", "6-6", "2-1 3-0"], (15, 0)),
        ("all-fives", {"rounding": "hand"}, ["", "4-3", "6-6", "2-1 3-0"], (10, 0)),
        ("all-fives", {"rounding": "hand"}, ["", "2-0", "6-6", "1-1"], (0, 0)),
        ("all-fives", {}, ["2-1", "4-3", "3-0", "0-0"], (5, 0)),
    ],
)
def test_partners_score_their_opponents_hands(game, options, hands, points):
    held = [hand if isinstance(hand, int) else parse_tiles(hand) for hand in hands]
    assert rules_for(game, 6, PARTNERS | options).settle(held) == points * 2


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ([[], [(4, 3)], [(6, 6)]], "exactly 4 players, not 3"),
        ([1, 2, 3, 4, 5], "exactly 4 players, not 5"),
        ([[], [(4, 3)], [], [(6, 6)]], "Only one player can go out"),
        ([0, 3, 20, 4], "going out or holding the double blank"),
    ],
)
def test_partners_rounds_that_cannot_be_settled(hands, cause):
    with pytest.raises(InputError, match=cause):
        rules_for("block", 6, PARTNERS).settle(hands)


@pytest.mark.parametrize("game", ["block", "draw", "all-fives"])
def test_partners_take_seven_each_and_share_every_total(game):
    match = Match(rules_for(game, 6, PARTNERS), 4, seed=1)
    while not match.over:
        state = match.next_round()
        assert (list(map(len, state.hands)), state.boneyard) == ([7] * 4, ())
        while not state.over and not match.is_decided_by(state):
            state = state.apply(state.moves[0])
            assert state.points[:2] == state.points[2:]
        match = match.after(state)
    assert match.winners in ((0, 2), (1, 3))
    with pytest.raises(InputError, match="exactly 4"):
        Match(match.rules, 2)


def test_the_common_preset_deals_by_table_size_and_fits_small_sets():
    options = preset(TRAIN, "common")
    rules = rules_for(TRAIN, options=options)
    assert [rules.suggested_hand_size(players) for players in range(2, 11)] == [
        15,
        15,
        15,
        12,
        12,
        10,
        10,
        8,
        8,
    ]
    assert (rules.play_again, rules.toes) == (True, 1)
    assert all(deal(rules_for(TRAIN, top, options), n, 0).boneyard for top in (6, 9) for n in range(2, 11))


@pytest.mark.parametrize("game", GAMES)
def test_each_preset_is_known_again_from_its_rules(game):
    presets = GAMES[game].presets
    assert [preset_of(rules_for(game, 9, preset(game, each.name))) for each in presets] == list(presets)
    assert presets[0] == preset_of(rules_for(game))
    with pytest.raises(InputError, match="It has: standard"):
        preset(game, "nonesuch")


def test_other_house_rules_are_no_preset():
    assert preset_of(rules_for(TRAIN, options=preset(TRAIN, "common") | {"marker": "no-play"})) is None

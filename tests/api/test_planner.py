import json
from random import Random

import pytest
from click.testing import CliRunner

import lastbone
from lastbone.api.planner import plan_reading
from lastbone.api.samples import samples
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.cli import main
from lastbone.game import Tile, full_set, rules_for


def every_train(end, tiles):
    yield []
    for tile in tiles:
        if end in tile:
            for rest in every_train(sum(tile) - end, [other for other in tiles if other != tile]):
                yield [tile, *rest]


def assert_sound(train, double, hand):
    ends = [double, *(far for _, far in train.tiles)]
    assert [near for near, _ in train.tiles] == ends[:-1]
    assert sorted([*map(Tile.of, train.tiles), *train.left_over]) == sorted(set(hand) - {(double, double)})


@pytest.mark.parametrize("seed", range(12))
def test_both_trains_are_the_best_that_brute_force_finds(seed):
    random = Random(seed)
    for _ in range(25):
        numbers = random.sample(range(10), random.randint(4, 8))
        pool = [tile for tile in full_set(9) if set(tile) <= set(numbers)]
        hand, double = random.sample(pool, random.randint(1, 10)), numbers[0]
        options = random.choice([{}, {"double-blank": 50}, {"blank-half": 25}])
        plan = lastbone.plan_train(double, hand, options=options)
        trains = every_train(double, [tile for tile in hand if tile != (double, double)])
        found = [(len(train), plan.rules.hand_score(train)) for train in trains]
        assert (len(plan.longest.tiles), plan.longest.points) == max(found)
        assert (plan.heaviest.points, len(plan.heaviest.tiles)) == max(pair[::-1] for pair in found)
        for train in (plan.longest, plan.heaviest):
            assert_sound(train, double, hand)
            assert train.exact and train.points_left == plan.rules.hand_score(train.left_over)


def test_what_blanks_cost_changes_the_train_that_sheds_most():
    hand = "6-0 0-0 6-5"
    assert lastbone.plan_train(6, hand).heaviest.tiles == ((6, 5),)
    assert lastbone.plan_train(6, hand, options={"double-blank": 50}).heaviest.tiles == ((6, 0), (0, 0))


def test_twenty_tiles_are_exact_with_no_time_and_more_are_called_the_best_found():
    hand = Random(1).sample(full_set(15), 70)
    small, large = (lastbone.plan_train(hand[0].low, hand[:size], seconds=0) for size in (20, 70))
    assert small.longest.exact and small.heaviest.exact and not small.warnings
    assert not large.heaviest.exact and "best found" in large.warnings[-1]
    assert len(large.longest.tiles) > 20
    assert_sound(large.heaviest, hand[0].low, hand)


def test_the_engine_stays_out_of_the_train_and_a_last_double_is_mentioned():
    plan = lastbone.plan_train(6, "6-6 6-3 3-3 1-0", options=lastbone.preset("mexican-train", "common"))
    assert (plan.longest.tiles, plan.longest.left_over) == (((6, 3), (3, 3)), ((1, 0),))
    assert ["goes in the centre" in plan.warnings[0], "will owe one more" in plan.warnings[1]] == [True, True]


def test_a_table_behind_the_rack_is_left_out_and_a_doubt_is_kept():
    doubt = Doubt("hard-to-read", (Tile(6, 2),))
    tiles = SeenTile((2, 1), 1), SeenTile((1, 1), 1), SeenTile((2, 6), 0.5, doubts=(doubt,))
    reading = Reading((9, 9), tiles, groups=(Group("layout", (0, 1)), Group("rack", (2,))))
    plan = plan_reading(reading, rules_for("mexican-train"), 6)
    assert (plan.longest.tiles, plan.doubts) == (((6, 2),), (doubt,))


def plan(*arguments):
    return CliRunner().invoke(main, ["plan", *map(str, arguments)])


def test_a_rack_photo_gives_the_plan_of_its_tiles_and_a_bad_file_does_not_stop_it(tmp_path):
    rack = next(sample for sample in samples() if sample.scene == "rack")
    double = next(high for high, low in rack.tiles if high != low)
    result = plan(
        tmp_path / "none.jpg", rack.path, "--double", f"{double}-{double}", "--json", "--overlay", tmp_path
    )
    failed, answer = map(json.loads, result.stdout.splitlines())
    typed = lastbone.plan_train(double, rack.tiles).to_json()
    assert (result.exit_code, failed["error"]) == (1, "There is no file of that name.")
    assert answer["longest"]["tiles"] and len(list(tmp_path.glob("*.overlay.jpg"))) == 1
    assert (answer["longest"], answer["heaviest"]) == (typed["longest"], typed["heaviest"])


def test_a_rack_that_cannot_start_is_told_so():
    assert "No tile has an 8, so you cannot start" in plan("--double", 8, "--tiles", "6-2").output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--double 6-5 --tiles 6-2", "is not a double"),
        ("--double twelve --tiles 6-2", "is not a double"),
        ("--double 19 --tiles 6-2", "not in any set"),
        ("--double 9 --set 6 rack.jpg", "not in a double-6 set"),
        ("--double 6 --tiles 6-2,2-6", "given twice"),
        ("--double 6 --tiles ,", "at least one tile"),
        ("--double 6", "either photos or --tiles"),
        ("--double 6 --tiles 6-2 --game block", "Choose Mexican Train"),
        ("--double 6 --tiles 6-2 --seconds nan", "from 0 to 600"),
        ("--double 6 --tiles 6-2 --preset usual", "no preset 'usual'"),
    ],
)
def test_wrong_usage_names_its_cause(arguments, cause):
    result = plan(*arguments.split())
    assert result.exit_code == 2 and cause in result.stderr


def test_a_note_that_holds_for_both_trains_is_given_once():
    plan = lastbone.plan_train(6, "6-3 3-3 1-0", options={"after-double": "play-again"})
    assert plan.notices == ("If you end on 3-3, you will owe one more tile.",)

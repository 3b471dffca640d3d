"""A round's end from one photo, one hand from several, and guessing what a photo is for."""

import json
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner
from staging import HOME, hand_stage, snap, stage_for

import lastbone
from lastbone.api.rounds import round_from_reading
from lastbone.bundled import bundled
from lastbone.cli import main
from lastbone.game.tiles import Tile
from lastbone.native.photo import NativePhoto
from lastbone.training.scenes import covers, hands, tables

SAMPLES = bundled("datasets/samples")
SIZES = (3, 1, 6, 2, 4, 1, 5)


@cache
def round_end(seed, played=60, spoil=None):
    """A photo, and its hands clockwise from the one nearest the camera."""
    stage, held = stage_for(seed), []
    tables.play_out(stage, HOME, played)
    for seat, size in enumerate(SIZES):
        hand = (hands.rows if seat % 2 else hands.scattered)(stage.rng, stage.deal(size), True)
        tables.seat(stage, hand, -np.pi / 2 - seat * 2 * np.pi / len(SIZES), 3)
        held.append(sorted(Tile.of(solid.values) for solid in hand.flat))
    stage.clutter(1, boneyard=8)
    if spoil is not None:
        tile = stage.things.flat[spoil]
        stage.things.piled += covers.train_marker(stage.rng, tile.points(np.array([0, 0.5]))[:2], tile.depth)
    return snap(stage, scale=40, tilt=30, margin=3)[0], held


def tiles_of(answer):
    return [sorted(Tile.of(answer.tiles[n]) for n in hand.tiles) for hand in answer.hands]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize("seed", range(3))
def test_every_hand_is_scored_clockwise_and_the_layout_and_boneyard_are_not(seed):
    picture, held = round_end(seed)
    answer = lastbone.score_round(NativePhoto(picture))
    assert tiles_of(answer) == held
    assert [hand.score for hand in answer.hands] == [lastbone.score_tiles(hand).score for hand in held]
    assert not answer.needs_review


def test_a_hidden_half_in_the_layout_is_nobodys_business_and_one_in_a_hand_flags_that_hand():
    assert not lastbone.score_round(NativePhoto(round_end(0, spoil=20)[0])).needs_review
    answer = lastbone.score_round(NativePhoto(round_end(0, spoil=60)[0]))
    assert answer.needs_review
    assert [hand.needs_review for hand in answer.hands] == [True] + [False] * (len(SIZES) - 1)


def test_a_correction_that_repeats_a_played_tile_is_queried():
    answer = lastbone.score_round(NativePhoto(round_end(0)[0]))
    played = answer.tiles[answer.groups[0].tiles[0]]
    again = round_from_reading(answer.reading.with_values(answer.hands[2].tiles[0], played), answer.rules)
    assert [n for n, hand in enumerate(again.hands) if hand.needs_review] == [2]


def test_hands_with_no_layout_and_a_layout_with_no_hands():
    assert sorted(map(len, tiles_of(lastbone.score_round(SAMPLES / "three-hands.jpg")))) == [2, 3, 4]
    answer = lastbone.score_round(SAMPLES / "table-long-beach-bones.jpg")
    assert answer.hands == ()
    assert answer.needs_review


def test_the_round_command(tmp_path):
    picture, held = round_end(1)
    (tmp_path / "end.jpg").write_bytes(NativePhoto.jpeg(picture, 90))
    done = run("round", tmp_path / "end.jpg", tmp_path / "gone.jpg", "--json", "--overlay", tmp_path)
    first, second = map(json.loads, done.stdout.splitlines())
    assert [hand["pips"] for hand in first["hands"]] == [sum(map(sum, hand)) for hand in held]
    assert "error" in second and done.exit_code == 1
    assert (tmp_path / "end.overlay.jpg").is_file()
    assert f"Hand {len(SIZES)}: " in run("round", tmp_path / "end.jpg").stdout


@pytest.mark.parametrize("seed", range(4))
def test_one_hand_over_two_photos_that_each_cut_a_tile(seed, tmp_path):
    picture, row = snap(hand_stage(seed, 12, (hands.scattered, hands.rows)[seed % 2], numerals=seed < 2))
    middle = picture.shape[1] // 2
    files = tmp_path / "left.jpg", tmp_path / "right.jpg"
    files[0].write_bytes(NativePhoto.jpeg(picture[:, : middle + 75].copy(), 90))
    files[1].write_bytes(NativePhoto.jpeg(np.rot90(picture[:, middle - 75 :]).copy(), 90))
    (answer,) = map(
        json.loads, run("score", "--together", *files, "--json", "--overlay", tmp_path).stdout.splitlines()
    )
    assert sorted(Tile.of(tile["values"]) for tile in answer["tiles"]) == sorted(map(Tile.of, row["tiles"]))
    assert {tile["photo"] for tile in answer["tiles"]} == {0, 1}
    assert answer["score"] == lastbone.score_together(files).score
    assert (tmp_path / "right.overlay.jpg").is_file()


def test_together_gives_no_score_when_one_photo_is_missing():
    done = run("score", "--together", SAMPLES / "hand-pips.jpg", "gone.jpg", "--json")
    assert done.exit_code == 1
    assert [list(json.loads(line)) for line in done.stdout.splitlines()] == [["image", "error"]]


@pytest.mark.parametrize(
    ("sample", "subject"),
    [
        ("hand-numerals", "hand"),
        ("hand-pips", "hand"),
        ("rack", "hand"),
        ("three-hands", "round"),
        ("table-block", "table"),
        ("table-mexican-train", "table"),
        ("rack-and-table", "table"),
    ],
)
def test_a_photo_says_what_it_is_for(sample, subject):
    assert lastbone.look(SAMPLES / f"{sample}.jpg").shows == subject


def test_hands_round_a_layout_end_the_round():
    assert lastbone.look(NativePhoto(round_end(0)[0])).shows == "round"

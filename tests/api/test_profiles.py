import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from staging import snap, stage_for, verdict

from lastbone import InputError
from lastbone.api import profiles
from lastbone.api.photos import native_camera, read_photo
from lastbone.api.samples import samples
from lastbone.camera.reading import Reading, SeenTile
from lastbone.cli import main
from lastbone.native.photo import NativePhoto
from lastbone.native.photo_files import load_photo
from lastbone.store.database import StoreError
from lastbone.training.examples import load_examples
from lastbone.training.scenes import hands

SAMPLE, CAMERA = samples()[0], native_camera()


def odd_set(seed, count):
    """A maker whose 2, 4 and 7 are printed in mirror writing."""
    stage = stage_for(1, top=9)
    digits = tuple(d[:, ::-1].copy() if n in (2, 4, 7) else d for n, d in enumerate(stage.style.face.digits))
    stage.style = replace(stage.style, face=replace(stage.style.face, digits=digits))
    stage.rng = np.random.default_rng(seed)
    stage.put(hands.rows(stage.rng, stage.deal(count), False))
    return snap(stage)


def confirmed(picture, row):
    tiles = [
        SeenTile(tuple(v), 1, tuple(map(tuple, c))) for v, c in zip(row["tiles"], row["corners"], strict=True)
    ]
    return NativePhoto(picture), Reading(picture.shape[1::-1], tuple(tiles))


def as_a_file(picture, row):
    return NativePhoto.jpeg(picture), confirmed(picture, row)[1]


def test_two_confirmed_photos_teach_an_unfamiliar_set(tmp_path):
    for seed in (1, 2):
        profiles.teach(CAMERA, "Gran's", tmp_path, *confirmed(*odd_set(seed, 20)))
    later = [odd_set(seed, 10) for seed in range(3, 7)]
    before, after = (
        sum(sum(verdict(*shot, profile).tiles_right()) for shot in later)
        for profile in (None, profiles.load_profile(CAMERA, "Gran's", tmp_path))
    )
    assert before < after
    assert after >= 38


def test_a_tile_named_backwards_is_kept_the_way_it_is_printed(tmp_path):
    photo = load_photo(SAMPLE.path)
    reading = read_photo(photo)
    index = next(n for n, tile in enumerate(reading.tiles) if len(set(tile.values)) == 2)
    profiles.teach(
        CAMERA, "mine", tmp_path, photo, reading.with_values(index, reading.tiles[index].values[::-1])
    )
    row = json.loads(dict(profiles.exported("mine", tmp_path))["truth.jsonl"])
    assert tuple(row["tiles"][index]) == reading.tiles[index].values


def test_corrections_teach_only_the_set_in_use(tmp_path):
    store = profiles.profiles_in(tmp_path)
    profiles.learn_from(CAMERA, tmp_path, *as_a_file(*odd_set(1, 3)))
    assert profiles.active_profile(CAMERA, tmp_path) is None and not store.path.exists()
    for name in ("'; DROP TABLE photos; --", "東"):
        profiles.teach(CAMERA, name, tmp_path, *confirmed(*odd_set(1, 3)))
    store.activate("東")
    first = profiles.active_profile(CAMERA, tmp_path)
    profiles.learn_from(CAMERA, tmp_path, *as_a_file(*odd_set(2, 3)))
    assert [summary.photos for summary in store.summaries()] == [1, 2]
    assert len(profiles.active_profile(CAMERA, tmp_path).prints) > len(first.prints)


def test_learn_export_evaluate_and_forget_from_the_command_line(tmp_path):
    def run(*arguments, **options):
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(tmp_path)], **options)

    assert run("sets", "learn", "hall", SAMPLE.path, input="n\n").exit_code == 1
    assert run("sets", "list").stdout == ""
    assert run("sets", "learn", "hall", SAMPLE.path, "--fix", "99=1-1").exit_code == 2
    assert run("sets", "learn", "hall", SAMPLE.path, input="y\n").exit_code == 0
    assert run("score", SAMPLE.path, "--profile", "hall").exit_code == 0
    run("sets", "export", "hall", tmp_path / "out")
    assert json.loads(run("evaluate", tmp_path / "out", "--json").stdout)["all"]["exact"] == 1
    assert len(load_examples(tmp_path / "out")[0].labels) == len(SAMPLE.tiles)
    run("sets", "forget", "hall", "--yes")
    assert "no set called" in run("score", SAMPLE.path, "--profile", "hall").stderr


def test_a_blank_name_and_a_newer_file_are_refused(tmp_path):
    with pytest.raises(InputError, match="name"):
        profiles.teach(CAMERA, "  ", tmp_path, *confirmed(*odd_set(1, 2)))
    with closing(sqlite3.connect(tmp_path / "profiles.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreError, match="newer"):
        profiles.active_profile(CAMERA, tmp_path)

"""This was wrong: the file has what the sheet showed, and the commands take it."""

import io
import json
import zipfile

import numpy as np
import pytest
from browsing import sample
from click.testing import CliRunner
from knowing import fix, key_in, listed
from PIL import Image
from staging import hand_stage, snap
from tabs import Tab

from lastbone import __version__
from lastbone.cli import main
from lastbone.game import Tile
from lastbone.training.dataset import jpeg
from lastbone.training.evaluation import judge_file
from lastbone.training.examples import load_examples
from lastbone.training.folders import labelled_rows


@pytest.fixture
def tab(app_host, tmp_path):
    """The hand lies in a corner of a photo that is larger than the one that is stored."""
    hand = snap(hand_stage(1, [(6, 2), (5, 3), (4, 1)]), scale=110)[0]
    (tmp_path / "hand.jpg").write_bytes(jpeg(np.pad(hand, ((900, 0), (0, 1200), (0, 0)), "edge"), 90))
    return Tab(app_host, "score").photograph("Take a photo", tmp_path / "hand.jpg")


def saved(tab, tmp_path):
    reply = tab.post(tab.tap("This was wrong").page.select_one(".sheet a")["href"], None)
    zipfile.ZipFile(io.BytesIO(reply.body)).extractall(tmp_path)
    return tmp_path / "this-was-wrong", *labelled_rows(tmp_path / "this-was-wrong")


def names(tiles):
    return sorted(str(Tile.of(values)) for values in tiles)


def test_a_corrected_number_gives_a_cropped_folder_for_evaluate_and_train(tab, tmp_path):
    assert not fix(tab, "6-2").tap("It's right").buttons("This was wrong")
    folder, row = saved(tab.tap("Change the 2").tap("7"), tmp_path)
    assert "Read wrongly: 6-2 . Really there: 7-6 ." in tab.text
    assert (names(row["read"]["tiles"]), names(row["tiles"])) == (
        ["4-1", "5-3", "6-2"],
        ["4-1", "5-3", "7-6"],
    )
    assert row["version"] == __version__

    photo, (stored,) = Image.open(folder / row["image"]), (Image.open(io.BytesIO(p)) for p in tab.photos())
    *_, width, height = map(float, tab.page.select_one(".sheet .photo")["viewbox"].split())
    assert photo.width / photo.height == pytest.approx(width / height, 0.01)
    assert photo.width * photo.height < stored.width * stored.height / 2 and not photo.getexif()

    verdict = judge_file(folder, row)
    assert verdict.faults == ("missed 7-6", "extra 6-2")
    (example,) = load_examples(folder)
    outlines = {}
    for tile in verdict.answer.reading.tiles:
        values = tuple(7 if value == 2 else value for value in tile.values)
        outlines |= {values: tile.corners, values[::-1]: np.roll(tile.corners, 2, 0)}
    assert all(np.abs(outlines[label.values] - label.corners).max() < 8 for label in example.labels)
    assert json.loads(CliRunner().invoke(main, ["evaluate", str(folder), "--json"]).stdout)


def test_a_removed_tile_stays_in_the_picture_and_a_missed_one_keeps_it_whole(tab, tmp_path):
    folder, row = saved(fix(tab, "6-2").tap("Remove"), tmp_path)
    assert names(row["tiles"]) == ["4-1", "5-3"] and judge_file(folder, row).faults == ("extra 6-2",)
    folder, row = saved(key_in(tab.tap("Close").tap("Add"), "9-8"), tmp_path)
    assert (row["tiles"][-1], row["corners"][-1]) == ((9, 8), [])
    assert Image.open(folder / row["image"]).size == Image.open(io.BytesIO(tab.photos()[0])).size


def test_nobody_else_gets_the_photo(app_host, tab):
    address = tab.tap("Change the 2").tap("7").tap("This was wrong").page.select_one(".sheet a")["href"]
    assert Tab(app_host).post(address, None).status == 404
    assert tab.post(address.replace("top=15", "top=lots"), None).status == 422


def test_a_rounds_end_is_labelled_with_its_hands(app_host, tmp_path):
    tab = Tab(app_host, "round").photograph("Take a photo", sample("three-hands").path)
    gone = listed(tab.send(tab.page.select_one(".hands button")["data-tap"]))[0]
    folder, row = saved(fix(tab, gone).tap("Remove"), tmp_path)
    assert len(row["hands"]) == 3 and gone not in names(row["tiles"])
    assert judge_file(folder, row).faults == ("wrong hands",)


def test_a_table_is_labelled_as_a_layout(app_host, tmp_path):
    table = sample("table-long-beach-bones")
    tab = Tab(app_host, "table").photograph("Take a photo", table.path)
    gone = listed(tab)[0]
    folder, row = saved(fix(tab, gone).tap("Remove"), tmp_path)
    assert row["scene"] == "layout" and sorted([gone, *names(row["tiles"])]) == names(table.tiles)
    assert f"extra {gone}" in judge_file(folder, row).faults

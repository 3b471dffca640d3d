import json
import shutil

import pytest
from click.testing import CliRunner

from lastbone.api.samples import samples
from lastbone.bundled import bundled
from lastbone.cli import main
from lastbone.training.folders import labelled_rows

SAMPLES = bundled("datasets/samples")


def evaluate(folder, rows, *options):
    for row in rows:
        if (SAMPLES / row["image"]).exists():
            shutil.copy(SAMPLES / row["image"], folder)
    (folder / "truth.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return CliRunner().invoke(main, ["evaluate", str(folder), "--json", *options])


def test_wrong_labels_are_counted_as_silent_and_drawn(tmp_path):
    rows = {row["image"]: row for row in labelled_rows(SAMPLES)}
    hand, table = rows["hand-pips.jpg"], rows["table-block.jpg"]
    changed = [rows["rack.jpg"], hand | {"tiles": hand["tiles"][1:]}, table | {"joints": table["joints"][1:]}]
    result = evaluate(tmp_path, changed, "--failures", str(tmp_path / "wrong"))
    figures = json.loads(result.stdout)["all"]
    assert (figures["photos"], figures["exact"], figures["silent"]) == (3, 1, 2)
    assert "extra" in result.stderr and "wrong joints" in result.stderr
    assert len(list((tmp_path / "wrong").iterdir())) == 2


@pytest.mark.parametrize(
    ("row", "status", "cause"),
    [
        ({"image": "rack.jpg"}, 2, "Line 1"),
        ({"image": "rack.jpg", "tiles": [], "format": 2}, 2, "newer format"),
        ({"image": "lost.jpg", "tiles": []}, 1, "no file"),
    ],
)
def test_bad_labels_name_their_cause(tmp_path, row, status, cause):
    result = evaluate(tmp_path, [row])
    assert result.exit_code == status
    assert cause in result.stderr


def test_a_set_written_as_a_decimal_is_read_and_any_other_is_named(tmp_path):
    photo = next(found for found in samples() if found.top == 9)
    row = {"image": str(photo.path), "tiles": photo.tiles, "scene": "layout", "game": photo.game}
    for written, status, said in ((9.0, 0, "exact 1/1"), (9.5, 2, "Line 1"), ("nine", 2, "Line 1")):
        (tmp_path / "truth.jsonl").write_text(json.dumps(row | {"set": written}))
        result = CliRunner().invoke(main, ["evaluate", str(tmp_path)], catch_exceptions=False)
        assert result.exit_code == status and said in result.output


def test_a_scene_is_read_in_any_case_and_an_unknown_one_is_refused(tmp_path):
    table = next(row for row in labelled_rows(SAMPLES) if row["image"] == "table-block.jpg")
    result = evaluate(tmp_path, [table | {"scene": " Layout", "joints": table["joints"][1:]}])
    assert "wrong joints" in result.stderr and json.loads(result.stdout)["all"]["guessed"] == 1
    result = evaluate(tmp_path, [table | {"scene": "table"}])
    assert result.exit_code == 2 and "Choose from hand, rack, layout" in result.stderr

"""Teaching a set by its groups of alike halves, and moving it to another computer."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from staging import snap, stage_for, verdict

import lastbone
from lastbone.api import profiles, teaching
from lastbone.api.photos import native_camera, read_photo
from lastbone.camera import shapes
from lastbone.cli import main
from lastbone.native.photo import NativePhoto
from lastbone.training.scenes import hands

CAMERA = native_camera()


def odd_set(seed, count):
    """A maker whose 4 is upside down, and who has swapped the 3 and the 5."""
    stage = stage_for(1, top=9)
    digits = list(stage.style.face.digits)
    digits[3], digits[4], digits[5] = digits[5], digits[4][::-1].copy(), digits[3]
    stage.style = replace(stage.style, face=replace(stage.style.face, digits=tuple(digits)))
    stage.rng = np.random.default_rng(seed)
    stage.put(hands.scattered(stage.rng, stage.deal(count), False))
    return snap(stage)


def printed_on(half, reading, row):
    middle = np.average(reading.tiles[half.tile].corners, 0, np.roll((3, 3, 1, 1), 2 * half.end))
    middles = shapes.probes(np.array(row["corners"])).reshape(-1, 16, 2).mean(1)
    return int(np.ravel(row["tiles"])[np.linalg.norm(middles - middle, axis=1).argmin()])


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """The data folder, the groups with what each really shows, and the trial."""
    picture, row = odd_set(1, 30)
    photo, folder = NativePhoto(picture), tmp_path_factory.mktemp("taught")
    reading = read_photo(photo)
    groups = teaching.groups_to_name(CAMERA, photo, reading, 9)
    shown = [{printed_on(half, reading, row) for half in group.halves} for group in groups]
    reading = teaching.named(reading, [g._replace(number=min(n)) for g, n in zip(groups, shown, strict=True)])
    profiles.teach(CAMERA, "Gran's", folder, photo, reading, by_half=True)
    return folder, shown, teaching.trial(CAMERA, photo, reading)


def test_one_question_for_each_number_names_every_half(taught):
    assert sorted(taught[1], key=min) == [{number} for number in range(10)]


def test_the_trial_is_on_tiles_that_were_not_taught_and_later_hands_bear_it_out(taught):
    folder, _, trial = taught
    assert trial.tiles == 30 and trial.before < 24 and trial.after >= 29
    profile, later = lastbone.load_set("Gran's", folder), [odd_set(seed, 8) for seed in range(2, 6)]
    assert all(verdict(*shot).faults for shot in later)
    assert not any(verdict(*shot, profile).faults for shot in later)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"my-set/{name}", content)
    return packed.getvalue()


def test_an_exported_set_is_imported_from_its_folder_or_its_zip_once_however_often(taught, tmp_path):
    def run(*arguments, data=tmp_path / "new"):
        assert CliRunner().invoke(main, ["sets", *map(str, arguments), "--data", str(data)]).exit_code == 0

    run("export", "Gran's", tmp_path / "out", data=taught[0])
    (tmp_path / "set.zip").write_bytes(zipped(dict(profiles.exported("Gran's", taught[0]))))
    for source in ("out", "set.zip"):
        run("import", "Hers", tmp_path / source)
    assert [(each.name, each.photos) for each in profiles.profiles_in(tmp_path / "new").summaries()] == [
        ("Hers", 1)
    ]
    assert not verdict(*odd_set(2, 8), lastbone.load_set("Hers", tmp_path / "new")).faults


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"image": "lost.jpg"}, "lost.jpg is missing"),
        ({"image": "truth.jsonl"}, "not a photo"),
        ({"format": 2}, "newer format"),
        ({"tiles": [[19, 1]] * 30}, "not as Export writes"),
        ({"corners": [[[0, 0]] * 4] * 30}, "not as Export writes"),
        ({"corners": None}, "not as Export writes"),
    ],
)
def test_a_set_with_one_bad_line_is_refused_whole(taught, tmp_path, change, cause):
    files = dict(profiles.exported("Gran's", taught[0]))
    files["truth.jsonl"] += json.dumps(json.loads(files["truth.jsonl"]) | change).encode()
    with pytest.raises(lastbone.InputError, match=f"Line 2.*{cause}"):
        profiles.import_set(CAMERA, "Hers", tmp_path, profiles.unzipped(zipped(files)))
    assert not profiles.profiles_in(tmp_path).summaries()


def test_a_file_that_is_no_zip_is_named():
    with pytest.raises(lastbone.InputError, match="not an exported set"):
        profiles.unzipped(b"Dear Ann")

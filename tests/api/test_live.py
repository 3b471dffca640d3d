import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from filming import foot
from staging import round_end_stage, snap, table_stage

import lastbone
from lastbone.api.aim import aim
from lastbone.api.live import LiveTable
from lastbone.api.photos import native_camera
from lastbone.camera.pipeline import Camera
from lastbone.cli import main
from lastbone.game import Tile, rules_for
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.store.lines import Line, Named, Removed
from lastbone.training.dataset import jpeg
from lastbone.training.scenes.exam import misplay
from lastbone.training.scenes.films import FRAMES_A_SECOND, Film
from lastbone.training.scenes.showcase import clear_room

SIZE = (960, 720)


def film_of(stage):
    return Film(stage, clear_room(stage, True), SIZE)


@pytest.fixture
def film():
    return film_of(table_stage(2, 9, top=6))


class Watcher:
    def __init__(self, **choices):
        self.live, self.at = LiveTable(native_camera(), **{"top": 6} | choices), 0

    def sees(self, frame):
        self.at += 4
        return self.live.see(NativePhoto(getattr(frame, "picture", frame)), self.at, still=True)

    @property
    def numbers(self):
        return self.live.table.spread.shown.numbers

    def says(self, index, values):
        views = self.live.table.spread.shown.places[index].views
        said = Named(((views, values),)) if values else Removed(views, (0, 0))
        self.live.write(Line("phone", "table", self.at, said))

    def replay(self):
        table = self.live.table
        return [table.history.moment(n, table.spread.setting) for n in range(len(table.history.changes))]


def happened(state):
    return [(event.kind, event.tile) for event in state.events]


def tiles(layout):
    return sorted(map(Tile.of, layout.tiles))


@pytest.mark.parametrize("repeats", [1, 6])
def test_a_filmed_round_is_followed_play_by_play_however_often_each_frame_is_sent(repeats):
    film = film_of(table_stage(4, 9, top=6))
    table, standing = LiveTable(native_camera(), top=6), []
    for number, frame in enumerate(frame for frame in film.frames(mishaps=0.3) for _ in range(repeats)):
        for event in table.see(NativePhoto(frame.picture), number / FRAMES_A_SECOND / repeats).events:
            assert not event.fault
            (standing.remove if event.kind == "taken-back" else standing.append)(event.tile)
    assert sorted(standing) == tiles(table.state.check) == tiles(film.played)


def test_an_arm_hides_tiles_and_a_take_back_removes_one(film):
    watcher = Watcher()
    assert happened(watcher.sees(film.still(8))) == [("joined", None)]
    covered = watcher.sees(film.still(8, arm_over=7))
    assert tiles(covered.check) == tiles(film.still(8).layout) and not covered.events
    assert any(tile.get("hidden") for tile in covered.to_json()["tiles"])
    assert happened(watcher.sees(film.still(7))) == [("taken-back", Tile.of(film.played.tiles[7]))]


def test_a_tile_amid_others_is_remembered_under_a_hand():
    film, watcher = film_of(table_stage(1, 9, top=15)), Watcher(top=15)
    watcher.sees(film.still(9))
    before = watcher.numbers
    covered = watcher.sees(film.still(9, arm_over=0))
    assert covered.check.reading.tiles[covered.check.status.tree.root].hidden
    assert (covered.events, watcher.numbers) == ((), before)


def test_nudges_bumps_and_dimming_are_not_events(film):
    watcher = Watcher()
    watcher.sees(film.still(7))
    numbers = watcher.numbers
    film.stage.things.flat[6] = film.stage.things.flat[6].moved(0.01, np.array([0.08, 0.05]))
    for change in (
        {},
        {"view": replace(film.view, target=film.view.target + np.array([1, 0.5, 0]), roll=0.05)},
        {"view": replace(film.view, target=film.view.target + np.array([0.5, 0.3, 0]), roll=-0.03)},
        {"light": 0.5},
    ):
        vars(film).update(change)
        state = watcher.sees(film.still(7))
        assert (state.events, watcher.numbers) == ((), numbers)


def test_a_swept_table_ends_the_round(film):
    watcher = Watcher()
    for count in (1, 3, 5):
        watcher.sees(film.still(count))
    assert [len(moment.reading.tiles) for moment in watcher.replay()] == [1, 3, 5]
    assert happened(watcher.sees(film.still(0))) == [("cleared", None)]
    assert happened(watcher.sees(film.still(1)))[0][0] == "opened"


def test_a_wrong_play_is_named_until_it_is_swapped_for_a_right_one():
    right, wrong = (table_stage(1, 6, "block", top=9) for _ in "ab")
    misplay(wrong)
    films = film_of(wrong), film_of(right)
    vars(films[1]).update({key: vars(films[0])[key] for key in ("view", "room", "lens")})
    watcher = Watcher(game="block", top=9)
    watcher.sees(films[0].still(5))
    assert "does not match" in watcher.sees(films[0].still(6)).events[0].fault
    mended = watcher.sees(films[1].still(6))
    assert [kind for kind, _ in happened(mended)] == ["taken-back", "played"]
    assert not mended.check.problems


def test_a_play_elsewhere_while_a_foot_is_open_is_caught():
    def foot_and_later_play(layout):
        foot = next((n for n in range(5, len(layout.tiles)) if layout.is_double(n)), 99)
        return next(
            ((foot, j.b) for j in layout.joints if j.b > foot > j.a and not layout.is_double(j.b)), None
        )

    stage = next(s for seed in range(50) if foot_and_later_play((s := table_stage(seed, 13, top=6)).layout))
    foot, later = foot_and_later_play(stage.layout)
    flat, film, watcher = stage.things.flat, film_of(stage), Watcher()
    assert watcher.sees(film.still(foot + 1)).check.incomplete
    flat[foot + 1], flat[later] = flat[later], flat[foot + 1]
    state = watcher.sees(film.still(foot + 2))
    assert [problem.kind for problem in state.check.problems] == ["played-while-blocked"]
    assert "has to wait" in state.events[0].fault
    assert not watcher.sees(film.still(foot + 1)).check.problems


def test_a_correction_holds_for_good_and_rewrites_the_replay(film):
    watcher, second = Watcher(top=9), Tile.of(film.played.tiles[1])
    for count in (1, 2, 3):
        state = watcher.sees(film.still(count))
    index = list(map(Tile.of, state.check.tiles)).index(second)
    for values, fault in ((state.check.tiles[index], False), ((9, 8), True)):
        watcher.says(index, values)
        (event,) = watcher.replay()[1].events
        assert (event.tile, bool(event.fault)) == (Tile.of(values), fault)
    watcher.says((index + 1) % 3, None)
    for count in (3, 4):
        state = watcher.sees(film.still(count))
        assert (9, 8) in state.check.tiles and len(state.check.tiles) == count - 1
        assert "taken-back" not in dict(happened(state))


def test_an_idle_table_runs_no_network_and_a_play_reads_only_its_corner(film):
    def counted(name, pictures):
        calls.append((name, len(pictures)))
        return run_onnx(name, pictures)

    table, calls = LiveTable(replace(native_camera(), networks=counted), top=6), []
    before, after = NativePhoto(film.still(8).picture), NativePhoto(film.still(9).picture)
    table.see(before, 0)
    calls.clear()
    for tenth in range(1, 20):
        table.see(before, tenth / 10)
    assert calls == []
    for tenth in range(20, 24):
        table.see(after, tenth / 10)
    assert len(table.state.check.tiles) == 9
    assert next(count for name, count in calls if name == "reader") < 2 * 9


def test_aiming_advice(film):
    picture = film.still(9).picture
    state = Watcher().sees(picture)
    assert aim(state.check.reading) == ()
    right = int(np.array([tile.corners for tile in state.check.reading.tiles])[..., 0].max())
    assert "edge" in aim(Watcher().sees(picture[:, : right + 10].copy()).check.reading)[0]
    small = cv2.resize(picture, None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    assert "small" in aim(Watcher().sees(small).check.reading)[-1]


def watch(source):
    result = CliRunner().invoke(main, ["watch", str(source), "--json", "--set", "6"])
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_watch_reads_stills_in_name_order_and_carries_on_past_a_bad_one(film, tmp_path):
    for name, count in (("1", 1), ("2", 2), ("10", 4)):
        (tmp_path / f"shot {name}.JPG").write_bytes(jpeg(film.still(count).picture, 90))
    (tmp_path / "shot 3.jpg").write_bytes(b"")
    status, answers = watch(tmp_path)
    assert status == 1
    assert [answer.get("error") or len(answer["tiles"]) for answer in answers] == [
        1,
        2,
        "The file is empty.",
        4,
    ]


def test_watch_scores_a_round_from_stills_in_python_and_on_the_command_line(tmp_path):
    stage, held = round_end_stage(3, (2, 3, 1, 2))
    (tmp_path / "1.jpg").write_bytes(jpeg(snap(stage, "layout", tilt=0, scale=40)[0], 92))
    (state,) = lastbone.watch(tmp_path, players=4)
    assert [each.points for each in state.rounds] == [rules_for().settle(held)]
    result = CliRunner().invoke(main, ["watch", str(tmp_path), "--json", "--players", "4"])
    (told,) = json.loads(result.stdout)["rounds"]
    assert (told["opening"], tuple(told["points"])) == (stage.layout.tiles[0][0], state.rounds[0].points)
    refused = CliRunner().invoke(main, ["watch", str(tmp_path), "--players", "4", "--game", "concentration"])
    assert refused.exit_code == 2 and "no hands to turn up" in refused.stderr


def test_watch_reads_a_video(film, tmp_path):
    video = cv2.VideoWriter(str(tmp_path / "round.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 5, SIZE)
    for count in (1, 1, 3, 3, 3):
        video.write(film.still(count).picture[..., ::-1].copy())
    video.release()
    status, answers = watch(tmp_path / "round.avi")
    assert (status, len(answers), len(answers[-1]["tiles"])) == (0, 5, 3)

    whole = (tmp_path / "round.avi").read_bytes()
    (tmp_path / "round.avi").write_bytes(whole[: len(whole) // 2])
    status, answers = watch(tmp_path / "round.avi")
    assert status == 1 and answers[0]["tiles"] and "cut short" in answers[-1]["error"]


def test_watch_names_a_source_it_cannot_use(tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    for source, cause in (
        (tmp_path / "notes.mp4", "not a video"),
        (tmp_path, "no photos"),
        ("nowhere", "no such"),
        (97, "Camera 97"),
    ):
        status, (answer,) = watch(source)
        assert status == 1 and cause in answer["error"]


def test_a_doubtful_tile_that_arrives_after_a_rest_with_no_frames_is_not_lost():
    camera = native_camera()

    class Doubting(Camera):
        def see(self, photo, profile=None):
            seen = super().see(photo, profile)
            return replace(seen, tiles=seen.tiles.doubted(np.ones(len(seen.tiles), bool)))

    table, opened = LiveTable(Doubting(camera.load, camera.networks, camera.fitted), top=6), foot()[0].picture
    bare = np.full_like(opened, np.median(opened, (0, 1)))
    for at, picture in ((0, bare), (1, bare), *((9 + n / 4, opened) for n in range(8))):
        table.see(NativePhoto(picture), at)
    assert len(table.state.check.reading.tiles) == 1

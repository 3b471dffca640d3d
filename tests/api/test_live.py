import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from staging import table_stage

from lastbone.api.live import LiveTable
from lastbone.cli import main
from lastbone.game import Tile
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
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
        self.table, self.at = LiveTable(**{"top": 6} | choices), 0

    def sees(self, frame):
        self.at += 4
        return self.table.see(NativePhoto(getattr(frame, "picture", frame)), self.at, still=True)


def happened(state):
    return [(event.kind, event.tile) for event in state.events]


def tiles(layout):
    return sorted(map(Tile.of, layout.tiles))


def test_a_filmed_round_is_followed_play_by_play():
    film = film_of(table_stage(4, 9, top=6))
    table, standing = LiveTable(top=6), []
    for number, frame in enumerate(film.frames(mishaps=0.3)):
        for event in table.see(NativePhoto(frame.picture), number / FRAMES_A_SECOND).events:
            assert not event.fault
            (standing.remove if event.kind == "taken-back" else standing.append)(event.tile)
    assert sorted(standing) == tiles(table.state.check) == tiles(film.played)
    assert len(table.rounds()[0][0].check.tiles) < len(table.rounds()[0][-1].check.tiles)


def test_an_arm_hides_tiles_and_a_take_back_removes_one(film):
    watcher = Watcher()
    assert happened(watcher.sees(film.still(8))) == [("joined", None)]
    covered = watcher.sees(film.still(8, arm_over=7))
    assert tiles(covered.check) == tiles(film.still(8).layout) and not covered.events
    assert any(tile.get("hidden") for tile in covered.to_json()["tiles"])
    assert happened(watcher.sees(film.still(7))) == [("taken-back", Tile.of(film.played.tiles[7]))]


def test_a_tile_amid_others_is_remembered_under_a_hand():
    film, watcher = film_of(table_stage(1, 9, top=15)), Watcher(top=15)
    before = watcher.sees(film.still(9))
    covered = watcher.sees(film.still(9, arm_over=0))
    assert covered.check.reading.tiles[covered.check.status.tree.root].hidden
    assert (covered.events, covered.numbers) == ((), before.numbers)


def test_handheld_photos_may_come_from_anywhere_round_the_table(film):
    table = LiveTable(top=6)
    table.see(NativePhoto(film.still(7).picture), 0, handheld=True)
    from_across = NativePhoto(film.still(8).picture[::-1, ::-1].copy())
    assert happened(table.see(from_across, 9, handheld=True)) == [("played", Tile.of(film.played.tiles[7]))]
    assert not table.see(NativePhoto(film.still(0).picture), 12, handheld=True).events


def test_nudges_bumps_and_dimming_are_not_events(film):
    watcher = Watcher()
    numbers = watcher.sees(film.still(7)).numbers
    film.stage.things.flat[6] = film.stage.things.flat[6].moved(0.01, np.array([0.08, 0.05]))
    for change in (
        {},
        {"view": replace(film.view, target=film.view.target + np.array([1, 0.5, 0]), roll=0.05)},
        {"light": 0.5},
    ):
        vars(film).update(change)
        state = watcher.sees(film.still(7))
        assert (state.events, state.numbers) == ((), numbers)


def test_a_swept_table_ends_the_round_and_keeps_it_for_replay(film):
    watcher = Watcher()
    for count in (1, 3, 5):
        watcher.sees(film.still(count))
    assert happened(watcher.sees(film.still(0))) == [("cleared", None)]
    assert happened(watcher.sees(film.still(1)))[0][0] == "opened"
    assert [[len(step.check.tiles) for step in steps] for steps in watcher.table.rounds()] == [[1, 3, 5], [1]]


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


def test_a_correction_holds_for_good(film):
    watcher = Watcher(top=9)
    first, second = watcher.sees(film.still(4)).numbers[:2]
    watcher.table.correct(first, (9, 8))
    watcher.table.correct(second, None)
    for count in (4, 5):
        state = watcher.sees(film.still(count))
        assert Tile.of(state.check.tiles[state.numbers.index(first)]) == (9, 8)
        assert len(state.numbers) == count - 1


def snap(table, frame, turned=False):
    picture = frame.picture[::-1, ::-1].copy() if turned else frame.picture
    return table.see(NativePhoto(picture), 0, handheld=True)


def test_an_arm_in_a_snapped_photo_takes_nothing_back_and_undoes_no_correction(film):
    table = LiveTable(top=9)
    before = snap(table, film.still(8))
    number = before.numbers[before.check.status.tree.order[-1]]
    table.correct(number, (9, 8))
    for over in (0, 7):
        covered = snap(table, film.still(8, arm_over=over), turned=bool(over))
        assert not covered.events and any(tile.hidden for tile in covered.check.reading.tiles)
        state = snap(table, film.still(8))
        assert not state.events and Tile.of(state.check.tiles[state.numbers.index(number)]) == (9, 8)
    assert [kind for kind, _ in happened(snap(table, film.still(7)))] == ["taken-back"]


def test_a_snapped_round_that_shares_tiles_with_the_last_is_a_new_one(film):
    table, laid = LiveTable(top=6), set(tiles(film.still(9).layout))
    others = (table_stage(seed, 5, top=6) for seed in range(3, 99))
    snap(table, film.still(9))
    state = snap(table, film_of(next(s for s in others if laid & set(tiles(s.layout)))).still(5))
    assert happened(state)[0] == ("cleared", None) and "taken-back" not in dict(happened(state))
    assert [len(steps[-1].check.tiles) for steps in table.rounds()] == [9, 5]


def test_not_a_tile_can_be_undone_and_ends_with_the_round(film):
    watcher = Watcher()
    state = watcher.sees(film.still(3))
    number, table = state.numbers[state.check.status.tree.order[-1]], watcher.table
    table.correct(number, None)
    assert not table.state.events and list(table.dismissed) == [number]
    assert len(table.rounds()[0][-1].check.tiles) == len(watcher.sees(film.still(3)).numbers) == 2
    table.bring_back(number)
    assert not table.state.events and len(table.rounds()[0][-1].check.tiles) == 3
    for end_the_round in (lambda: watcher.sees(film.still(0)), table.new_round):
        table.correct(table.state.numbers[table.state.check.status.tree.order[-1]], None)
        end_the_round()
        assert not table.dismissed and len(watcher.sees(film.still(3)).numbers) == 3
    assert len(table.rounds()) == 3


def test_a_correction_rewrites_the_replay(film):
    watcher = Watcher(top=9)
    for count in (1, 2, 3):
        watcher.sees(film.still(count))
    table, second = watcher.table, Tile.of(film.played.tiles[1])
    number = table.state.numbers[list(map(Tile.of, table.state.check.tiles)).index(second)]
    for values, fault in (((9, 8), True), (second, False)):
        table.correct(number, values)
        moment = table.rounds()[0][1]
        assert (moment.events[0].tile, bool(moment.events[0].fault)) == (values, fault)
        assert Tile.of(moment.check.tiles[moment.played[0]]) == values == table.recent_events(5)[1].tile


@pytest.mark.parametrize("handheld", [False, True])
def test_a_saved_table_carries_on_with_its_corrections_and_replays(film, handheld):
    def see(table, count):
        return table.see(NativePhoto(film.still(count).picture), 4 * count, still=True, handheld=handheld)

    first, second = LiveTable(top=9), LiveTable(top=9)
    see(first, 3), first.new_round(), see(first, 1)
    number = see(first, 6).numbers[-1]
    first.correct(number, (9, 8))
    second.restore(json.loads(json.dumps(first.saved())))
    assert second.state.check.to_json() == first.state.check.to_json()
    assert second.rounds() == first.rounds() and second.state.round == 1
    state = see(second, 7)
    assert happened(state) == [("played", Tile.of(film.played.tiles[6]))]
    assert Tile.of(state.check.tiles[state.numbers.index(number)]) == (9, 8)


def test_the_turn_is_known_only_just_after_a_tap():
    film, watcher = film_of(table_stage(1, 6, "block", top=6)), Watcher(game="block")
    assert watcher.sees(film.still(2)).turn is None
    watcher.table.set_turn(2, seats=3)
    assert [watcher.sees(film.still(count)).turn for count in (2, 3, 4)] == [2, 0, None]


def test_an_idle_table_runs_no_network_and_a_play_reads_only_its_corner(film):
    def counted(name, pictures):
        calls.append((name, len(pictures)))
        return run_onnx(name, pictures)

    table, calls = LiveTable(top=6, networks=counted), []
    before, after = NativePhoto(film.still(8).picture), NativePhoto(film.still(9).picture)
    table.see(before, 0)
    calls.clear()
    for tenth in range(1, 20):
        table.see(before, tenth / 10)
    assert calls == []
    for tenth in range(20, 24):
        table.see(after, tenth / 10)
    assert len(table.state.check.tiles) == 9
    assert next(count for name, count in calls if name == "reader") <= 10


def test_aiming_advice(film):
    picture = film.still(9).picture
    state = Watcher().sees(picture)
    assert state.aim == ()
    right = int(np.array([tile.corners for tile in state.check.reading.tiles])[..., 0].max())
    assert "edge" in Watcher().sees(picture[:, : right + 10].copy()).aim[0]
    assert (
        "small"
        in Watcher().sees(cv2.resize(picture, None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)).aim[-1]
    )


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

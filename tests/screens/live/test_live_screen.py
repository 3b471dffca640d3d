import re

import numpy as np
import pytest
from browsing import choose_game, fake_webcam, see, send_photo, tap, tap_in
from evening import Evening
from filming import as_file, foot
from knowing import choose, headline, key_in, listed, show
from playwright.sync_api import expect
from running import wait_for
from tabs import Tab

from lastbone.api.photos import native_camera
from lastbone.draw.marks import COLOURS
from lastbone.game import Tile, rules_for
from lastbone.hosts.streamlit.server import Server
from lastbone.native.photo import NativePhoto
from lastbone.store.journal import TableCamera
from lastbone.store.lines import Where
from lastbone.tracking import sources
from lastbone.training.dataset import jpeg

WAITING = "needs two more"


@pytest.fixture
def browser_flags(tmp_path):
    return fake_webcam([frame.picture for frame in foot()[1:]], tmp_path / "table.y4m")


def test_a_webcam_shows_a_foot_flagged_and_then_cleared(app, visit):
    page = visit(app.url("live"), laptop=True)
    choose_game(page, "Long Beach Bones", 6)
    tap(page, "Film with this device")
    see(page, WAITING)
    expect(page.locator(".live-picture .ring.waiting")).to_have_count(1)
    see(page, f"{Tile.of(foot()[2].layout.tiles[-1])} was played.")

    page.reload()
    see(page, WAITING)
    see(page, "was taken back.")
    tap(page, "Stop following")
    tap(page, "Stop")
    see(page, "Choose a camera")
    assert not [path for path in app.data.rglob("*") if path.suffix in (".jpg", ".mp4", ".avi")]


def test_a_folder_on_the_host_is_followed_corrected_and_replayed(app, visit, tmp_path):
    folder = tmp_path / "stills"
    folder.mkdir()
    for number, frame in enumerate(foot()[1:]):
        as_file(frame, folder / f"{number}.jpg")
    page = visit(app.url("live"), laptop=True)
    choose_game(page, "Long Beach Bones", 6)
    page.get_by_text("Advanced").click()
    source = page.get_by_label("On the laptop")
    source.fill(str(tmp_path / "nowhere"))
    tap(page, "Follow")
    see(page, "There is no such video or folder.")
    source.fill(str(folder))
    tap(page, "Follow")
    see(page, "That was the last picture.")
    expect(page.locator(".note.problem")).to_have_count(0)
    expect(page.locator(".wall [data-tile]")).to_have_count(10)

    tap(page, re.compile("This round so far"))
    see(page, "Step 1 of 2")
    expect(page.locator(".replay [data-tile]")).to_have_count(8)
    tap(page, "Next")
    expect(page.locator(".replay [data-tile]")).to_have_count(10)
    tap(page, "Close")

    page.locator(".live-picture .half").last.click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    see(page, "is not a tile.")
    tap(page, "Put it back")
    expect(page.locator(".wall [data-tile]")).to_have_count(10)


def test_a_round_by_photos_on_two_phones(lan_app, visit, tmp_path):
    night = Evening(lan_app.store, "Ann Bo", "Cy Di", top=6)
    ann, bo = (visit(lan_app.url("table", night.tables[0].key)) for _ in range(2))
    laid, first = foot()[2].layout.tiles, as_file(foot()[1], tmp_path / "foot.jpg")
    send_photo(ann, first)
    see(bo, WAITING)
    expect(bo.locator("svg.photo")).to_have_count(0)
    assert wait_for(lambda: (n := night.card().sheet.notes.get(1)) and n.opening == laid[0][0])
    tap(bo, "Tap them in")
    tap_in(bo, [laid[-1]])
    tap(bo, "Those are all my tiles")
    expect(bo.locator(".play")).to_contain_text(f"on the {laid[6][0] or 'blank'}")

    bo.locator(".diagram [data-tile]").last.click()
    tap(bo, "Remove")
    expect(ann.locator(".diagram [data-tile]")).not_to_have_count(8)
    send_photo(ann, first)
    (tmp_path / "bare.jpg").write_bytes(jpeg(foot()[0].picture[:40, :40], 90))
    send_photo(ann, tmp_path / "bare.jpg")
    see(ann, "so it was set aside")
    ann.reload()
    see(ann, "All 7 tiles")
    tap(bo, "Put it back")
    send_photo(ann, as_file(foot()[2], tmp_path / "filled.jpg"))
    see(bo, "Every tile that you gave me is on the table now.")
    tap(bo, "This round so far")
    tap(bo, "Next")
    see(bo, f"{Tile.of(laid[-1])} was played.")


def filmed(tab, *frames):
    (station,) = tab.ctx.app.stations.values()
    for frame in frames:
        station.take(NativePhoto(frame.picture), True)
    return tab.redraw()


def test_pause_new_round_and_a_restart_lose_nothing(app_host):
    tab = choose(Tab(app_host, "live"), "Set", "6").tap("Film with this device")
    assert WAITING in filmed(tab, foot()[1]).tap("Pause").text
    assert WAITING in filmed(tab, foot()[2]).text
    assert WAITING not in filmed(tab.tap("Resume"), foot()[2]).text and "taken back" not in tab.text
    assert tab.tap("New round").buttons("The last round")
    filmed(tab, foot()[1])

    app_host.close()
    again = Server(app_host.data)
    tab = Tab(again, "live", device=tab.ctx.visitor.device)
    assert "Paused" in tab.text and WAITING in tab.text
    assert len(tab.tap("The last round").tap("Next").page.select(".replay [data-tile]")) == 10
    assert str(tab.page.select_one(".replay")).count(COLOURS["lit"]) == 2
    assert "was played" in filmed(tab.tap("Close").tap("Resume"), foot()[2]).text
    again.close()


def test_under_a_camera_a_childs_turn_needs_no_photo_and_her_tile_is_cheered_when_it_is_seen(app_host):
    night = Evening(app_host.store, "Ann Bo", top=6)
    camera, phone = (Tab(app_host, "live", table=night.table) for _ in "ab")
    filmed(camera.tap("Film with this device"), foot()[1])
    toes = [str(Tile.of(values)) for values in foot()[2].layout.tiles[8:]]
    key_in(phone.go("table").tap("Tap them in"), " ".join(toes)).tap("Those are all my tiles").go("child")
    phone.send(phone.page.select_one(f".held[data-key='{toes[0]}']")["data-tap"])
    assert len(phone.page.select(".diagram [data-tile]")) == 9 and not phone.page.select(
        ".doing [data-camera]"
    )
    filmed(camera, foot()[2])
    assert "You are out!" in phone.redraw().text


def test_a_photo_and_the_film_are_one_table_and_only_the_camera_shows_its_picture(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", top=6)
    camera, phone = (Tab(app_host, "live", table=night.table) for _ in "ab")
    filmed(camera.tap("Film with this device"), foot()[1])
    assert "From the live table" in phone.go("table").text and WAITING in headline(phone)
    across = native_camera().see(NativePhoto(foot()[2].picture[::-1, ::-1].copy()))
    assert WAITING not in headline(show(phone, "table", across))
    assert len(listed(filmed(camera, foot()[2]))) == 10 and "taken back" not in camera.text
    stranger, address = Tab(app_host, table=night.tables[1].id), f"/api/live/{night.table}"
    asked = [
        (camera, "picture", None),
        (phone, "picture", None),
        (phone, "frame", b""),
        (stranger, "frame", b""),
    ]
    assert [tab.post(f"{address}/{what}", body).status for tab, what, body in asked] == [200, 403, 409, 403]


def test_resume_carries_a_folder_on_from_where_it_was(app_host, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "SECONDS_BETWEEN_STILLS", 0.01)
    for number, frame in enumerate(foot()):
        as_file(frame, tmp_path / f"{number}.jpg")
    tab = choose(Tab(app_host, "live"), "Set", "6").tap("Follow", source=str(tmp_path))
    wait_for(lambda: "That was the last picture." in tab.redraw().text)
    as_file(foot()[2], tmp_path / "3.jpg")
    tab.tap("Pause").tap("Resume")
    wait_for(lambda: "That was the last picture." in tab.redraw().text)
    assert app_host.stations[""].camera.done == 4 and len(listed(tab)) == 10
    assert "taken back" not in tab.text and not tab.page.select(".note.problem")


@pytest.mark.parametrize("ending", ["put_away", "delete"])
def test_the_camera_belongs_to_its_game(app_host, ending):
    night, store = Evening(app_host.store, "Ann Bo", top=6), app_host.store
    tab = Tab(app_host, "live").tap("Film with this device")
    (station,) = app_host.stations.values()
    station.run(TableCamera("browser", "rtsp://me:hunter2@camera"), station.device, station.rules)
    filmed(tab, foot()[1])
    night.play(1, Ann=4, Bo="")
    second = night.host.play_again(night.night.id, "Again", rules_for(top=6), 3)
    (table,) = store.tables.of(second.id)
    assert WAITING not in filmed(tab, foot()[1]).text and not store.tables.notes(table.id)
    bare = jpeg(np.full_like(foot()[0].picture, foot()[0].picture[0, 0]), 90)
    assert tab.post(f"/api/live/{night.table}/frame", bare).status == 200
    assert WAITING in filmed(tab.tap("New round"), foot()[1]).text and store.tables.notes(table.id)[1].layout

    (night.host.put_away if ending == "put_away" else store.nights.delete)(second.id)
    assert tab.post(f"/api/live/{night.table}/frame", bare).status == 404
    assert not app_host.stations and not station.running and not store.journal.cameras()
    if ending == "delete":
        assert not store.journal.lines(Where(table.id, 1), "")
        assert not any(b"hunter2" in file.read_bytes() for file in app_host.data.glob("nights.*"))

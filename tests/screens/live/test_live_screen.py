import re

import pytest
from browsing import button, choose_game, fake_webcam, see, send_photo, tap, tap_in
from evening import Evening
from filming import as_file, foot
from knowing import choose, headline, key_in, reading_of, show
from playwright.sync_api import expect
from running import Client, wait_for
from tabs import Tab

from lastbone.draw.marks import COLOURS
from lastbone.game import Tile
from lastbone.hosts.streamlit.server import Server
from lastbone.native.photo import NativePhoto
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
    see(page, "Every tile is where the rules allow")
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
    source = page.get_by_label("On the laptop")
    source.fill(str(tmp_path / "nowhere"))
    tap(page, "Follow")
    see(page, "There is no such video or folder.")
    source.fill(str(folder))
    tap(page, "Follow")
    see(page, "That was the last picture.")
    see(page, "Every tile is where the rules allow")

    tap(page, re.compile("This round so far"))
    see(page, "Step 1 of 2")
    expect(page.locator(".replay [data-tile]")).to_have_count(8)
    tap(page, "Next")
    expect(page.locator(".replay [data-tile]")).to_have_count(10)
    tap(page, "Close")

    page.get_by_text("Whose turn is it?").click()
    tap(page, "Player 3")
    see(page, "Player 3 to play.")

    opening = foot()[0].layout.tiles[0]
    page.locator(".live-picture .half").last.click()
    tap_in(page.get_by_role("dialog"), [opening])
    expect(page.locator(".note.problem").filter(has_text=str(Tile.of(opening))).first).to_be_visible()


def test_snapped_photos_reach_the_scorecard_and_other_players(lan_app, visit, tmp_path):
    night = Evening(lan_app.store, "Ann Bo", "Cy Di", top=6)
    mine, other = night.tables
    ann, bo = (visit(lan_app.url("live", mine.key)) for _ in range(2))
    tap(ann, "Take a photo now and then")
    send_photo(ann, as_file(foot()[1], tmp_path / "foot.jpg"), "Photograph the table")
    see(bo, WAITING)
    expect(ann.locator("#live-picture")).to_be_visible()
    expect(bo.locator("#live-picture")).to_have_count(0)
    expect(button(bo, "Photograph the table")).to_have_count(0)
    laid = foot()[2].layout.tiles
    assert wait_for(lambda: (n := lan_app.store.tables.notes(mine.id).get(1)) and n.opening == laid[0][0])

    tap(bo, "Tap them in")
    tap_in(bo, [laid[-1]])
    tap(bo, "Those are all my tiles")
    expect(bo.locator(".play")).to_contain_text(f"on the {laid[6][0] or 'blank'}")

    neighbour, stranger = Client(lan_app, mine.key), Client(lan_app, other.key)
    frame = jpeg(foot()[2].picture, 90)
    assert neighbour.ask(f"api/live/{mine.id}/picture")[0] == 403
    assert neighbour.ask(f"api/live/{mine.id}/frame", frame)[0] == 409
    assert stranger.ask(f"api/live/{mine.id}/stamp")[0] == 403

    (tmp_path / "note.jpg").write_text("not a photo")
    send_photo(ann, tmp_path / "note.jpg", "Photograph the table")
    see(ann, "This is not a photo")
    send_photo(ann, as_file(foot()[2], tmp_path / "filled.jpg"), "Photograph the table")
    see(bo, f"{Tile.of(laid[-1])} was played.")


def snapped(tab, frame):
    station = tab.ctx.app.stations[0]
    station.take(NativePhoto(frame.picture), True)
    return tab.redraw()


def test_pause_new_round_and_a_restart_lose_nothing(app_host):
    tab = choose(Tab(app_host, "live"), "Set", "6").tap("Take a photo now and then")
    assert WAITING in snapped(tab, foot()[1]).tap("Pause").text
    assert WAITING in snapped(tab, foot()[2]).text and not tab.buttons("Photograph the table")
    assert WAITING not in snapped(tab.tap("Resume"), foot()[2]).text
    assert tab.tap("New round").buttons("The last round (10 tiles)")
    snapped(tab, foot()[1])

    app_host.close()
    again = Server(app_host.data)
    tab = Tab(again, "live", device=tab.ctx.visitor.device)
    assert "Paused" in tab.text and WAITING in tab.text
    assert len(tab.tap("The last round (10 tiles)").tap("Next").page.select(".replay [data-tile]")) == 10
    assert str(tab.page.select_one(".replay")).count(COLOURS["lit"]) == 2
    assert "was played" in snapped(tab.tap("Close").tap("Resume"), foot()[2]).text
    again.close()


def test_every_screen_uses_a_newer_live_table_by_its_own_rules(app_host):
    camera = choose(Tab(app_host, "live"), "Set", "6").tap("Take a photo now and then")
    phone = choose(Tab(app_host, "table"), "Game", "draw")
    show(phone, "table", reading_of("6-5"))
    snapped(camera, foot()[1])
    assert "From the live table" in phone.redraw().text and WAITING in headline(phone)
    toe = Tile.of(foot()[2].layout.tiles[-1])
    key_in(phone.go("help").tap("Tap them in"), str(toe)).tap("Those are all my tiles")
    assert WAITING in phone.tap("Can I go?").tap("Which number?").text

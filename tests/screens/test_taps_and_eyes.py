"""The flow on a phone: how many taps it takes, what is in view, and whether everybody can use it."""

import time
from itertools import chain
from types import SimpleNamespace

from browsing import button, sample, see, send_photo, tap
from evening import Evening
from eyeing import COUNT_TAPS, faults_on
from hands_free import FAKE_CAMERA
from knowing import doubting, seen_of
from listening import give_voices, hear
from PIL import Image
from playwright.sync_api import expect
from running import wait_for
from staging import hand_stage, round_end_stage, snap
from touring import NAMES, go, kitchen_tour, tour

from lastbone.game import rules_for
from lastbone.hosts.streamlit.cookies import DEVICE_COOKIE
from lastbone.screens.photos import PhotoOrder, keep_reading
from lastbone.screens.seam import ReadPhoto
from lastbone.store.lines import Where
from lastbone.training.dataset import jpeg


def round_photo(path, hand_sizes):
    stage, held = round_end_stage(3, hand_sizes)
    path.write_bytes(jpeg(snap(stage, scale=44, tilt=10)[0], 90))
    return path, held


def block_hand(path):
    path.write_bytes(jpeg(snap(hand_stage(1, [(6, 2), (5, 3)], top=6, numerals=False))[0], 90))
    return path


def in_view(page, selector):
    bar = page.locator(".bar").bounding_box()["y"]
    boxes = [found.bounding_box() for found in page.locator(selector).all()]
    return boxes and all(box["y"] >= 0 and box["y"] + box["height"] <= bar for box in boxes)


def test_a_couple_start_block_in_three_taps_end_a_round_in_two_and_play_again_in_one(app, visit, tmp_path):
    page = visit(app.url())
    tap(page, "Start a game")
    page.get_by_label("Names").fill("Rosa, Luis")
    wait_for(lambda: app.store.database.rows("SELECT 1 FROM preferences WHERE value LIKE '%Luis%'"))
    page.reload()
    expect(page.get_by_label("Names")).to_have_value("Rosa, Luis")
    assert in_view(page, ".setup :is(.row, textarea, summary, .save):visible")
    tap(page, "Back")

    page.evaluate(COUNT_TAPS)
    for label in ("Start a game", "Block", "Start"):
        tap(page, label)
    see(page, "Round 1 of 3")
    assert page.evaluate("taps") == 3
    (sheet,) = app.store.sheets(app.store.nights.tonight().id)
    assert (sheet.night.game, [player.name for player in sheet.players]) == ("block", ["Rosa", "Luis"])

    for number in (1, 2, 3):
        send_photo(page, block_hand(tmp_path / "hand.jpg"), "Take a photo")
        page.evaluate("taps = 0")
        see(page, "Whose tiles are these?")
        assert in_view(page, ".total, .save")
        tap(page, "Rosa")
        see(page, "Did Luis go out?")
        assert in_view(page, ".card .main")
        tap(page, "Yes: finish the round")
        see(page, f"Round {number} is saved")
        assert page.evaluate("taps") == 2 and (number == 3 or in_view(page, ".recap"))
        expect(page.locator(".grid .sum")).to_have_text([str(16 * number), "0"])
    with page.expect_download() as shared:
        tap(page, "Share as a picture")
    assert Image.open(shared.value.path()).size == (720, 396)

    page.reload()
    expect(page.locator(".record")).to_have_text("Rosa0Luis1")
    assert in_view(page, ".card .main")
    tap(page, "Play again")
    see(page, "Round 1 of 3")


def test_doubts_and_save_are_on_the_first_screen_and_a_fix_brings_the_total_back(app, visit):
    night = Evening(app.store, "Ann Bo Cy")
    page = visit(app.url())
    device = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == DEVICE_COOKIE)
    seen = doubting(seen_of("", "6-2 5-1 4-3 2-0 9-9 8-1 7-3"), "5-1")
    order = PhotoOrder("1" * 32, device, Where(night.table, 1, "any"), time.time())
    keep_reading(SimpleNamespace(store=app.store, stations={}), ReadPhoto(b"picture", seen), order)
    page.reload()
    see(page, "Please check")
    assert in_view(page, ".total, .doubtful, .save")
    save, zoom = (page.locator(one).bounding_box() for one in (".save", ".zoom-buttons"))
    assert save["y"] + save["height"] < zoom["y"]
    tap(page, "Change the 7")
    tap(page.get_by_role("dialog"), "8")
    see(page, "= 61")
    wait_for(lambda: in_view(page, ".total"))


def test_a_round_of_eight_is_saved_in_three_taps_after_the_shutter(app, visit, tmp_path):
    names = NAMES.split()[:8]
    night, (photo, held) = (
        Evening(app.store, " ".join(names)),
        round_photo(tmp_path / "end.jpg", (3, 1, 2, 4, 2, 1, 3)),
    )
    page = visit(app.url())
    send_photo(page, photo, "Take a photo")
    page.evaluate(COUNT_TAPS)
    for question, answer in (("Who went out?", names[5]), ("Whose is hand A?", names[2])):
        see(page, question)
        assert in_view(page, ".chip")
        tap(page, answer)
    expect(page.locator(".save")).to_be_visible()
    assert in_view(page, ".save")
    page.locator(".save button").click()
    see(page, "Round 1 is saved")
    assert page.evaluate("taps") == 3
    owners = [names[seat] for seat in (2, 3, 4, 6, 7, 0, 1)]
    assert night.totals() == {
        names[5]: 0,
        **dict(zip(owners, map(rules_for().hand_score, held), strict=True)),
    }


def test_one_photo_gives_my_plays_with_no_scrolling_and_they_are_spoken_and_zoomed(app, visit):
    page = visit(app.url())
    give_voices(page)
    page.evaluate(COUNT_TAPS)
    send_photo(page, sample("rack-and-table").path, "Take a photo")
    see(page, "You can play")
    assert page.evaluate("taps") == 1 and in_view(page, ".answer, .play")
    expect(page.locator(".announcer")).to_contain_text("You can play")
    tap(page, "Read it to me")
    hear(page, "You can play")
    tap(page, "Read my tiles to me")
    hear(page, "You hold")

    photo, touch = page.locator(".photo").first, page.context.new_cdp_session(page)
    photo.scroll_into_view_if_needed()
    box = photo.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def width():
        return float(photo.get_attribute("viewBox").split()[2])

    before = width()
    for kind, spread in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", None)):
        fingers = [{"x": x + side * spread, "y": y} for side in (-1, 1)] if spread else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    wait_for(lambda: width() < before / 2)
    page.locator(".my-tiles header").get_by_text("Change").click()
    see(page, "Add a tile")
    assert width() < before / 2


def test_a_sheet_holds_the_focus_and_closes_on_back(app, visit):
    page = visit(app.url("score"))
    page.locator(".game-button").focus()
    for closing in (page.go_back, lambda: page.keyboard.press("Escape"), page.go_back):
        page.keyboard.press("Enter")
        see(page, "Your game")
        for _ in range(8):
            page.keyboard.press("Tab")
            expect(page.locator(".sheet :focus")).to_have_count(1)
        closing()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator(".game-button")).to_be_focused()
        assert page.url.endswith("/score")
    go(page, "More")
    tap(page, "Large text")
    expect(button(page, "Large text")).to_have_css("font-size", "20.8px")


def test_every_screen_passes_axe_in_light_and_dark_with_large_enough_targets(app, visit, tmp_path):
    page, faults = visit(app.url(), reduced_motion="reduce"), []
    page.add_init_script(FAKE_CAMERA)
    give_voices(page)
    photo, _ = round_photo(tmp_path / "end.jpg", (1, 2, 1, 2, 1, 2, 1, 2, 1))
    evenings = kitchen_tour(page, block_hand(tmp_path / "hand.jpg"))
    for stop in chain(evenings, tour(page, app.store, sample("rack-and-table").path, photo)):
        faults += faults_on(page, stop)
    assert not faults, "\n".join(faults)

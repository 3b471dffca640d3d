import re

from browsing import choose_game, sample, see, send_photo, tap, tap_in, tiles_shown
from PIL import Image
from playwright.sync_api import expect

from lastbone.game import Tile, rules_for


def expect_total(page, *totals):
    expect(page.locator(".total strong")).to_have_text([str(total) for total in totals])


def test_a_photo_is_scored_and_each_correction_takes_two_taps(app, visit):
    hand = sample("hand-numerals")
    total = rules_for().hand_score(hand.tiles)
    page = visit(app.url("score"))
    with page.expect_file_chooser() as camera:
        tap(page, "Take a photo")
    assert camera.value.element.get_attribute("capture") == "environment"
    camera.value.set_files(hand.path)
    expect_total(page, total)
    assert tiles_shown(page) == sorted(map(Tile.of, hand.tiles))
    expect(page.locator(".photo .ring")).to_have_count(len(hand.tiles))
    read = page.locator(".photo .label").all_text_contents()
    assert sorted(map(int, read)) == sorted(value for tile in hand.tiles for value in tile)
    expect(page.locator(".piece svg.crop")).to_have_count(len(hand.tiles))
    expect(page.locator(".working")).to_have_text(re.compile(rf"\+ .* = {total}$"))

    high, low = next(tile for tile in map(Tile.of, hand.tiles) if tile.high > tile.low > 0)
    spare = next(n for n in range(1, 16) if Tile.of((n, low)) not in map(Tile.of, hand.tiles))
    tap(page.get_by_role("group", name=f"{high}-{low}", exact=True), f"Change the {high}")
    tap(page.get_by_role("dialog"), str(spare))
    expect_total(page, total - high + spare)

    page.get_by_role("group", name=str(Tile.of((spare, low))), exact=True).get_by_role("button").first.click()
    tap(page, "Remove")
    expect_total(page, total - high - low)

    tap(page, "Add")
    tap_in(page, [(high, low)])
    expect_total(page, total)
    tap(page, "Add")
    tap_in(page, [(low, high)])
    see(page, "is already here")

    page.reload()
    expect_total(page, total)


def test_the_game_and_its_house_rules_change_the_score(app, visit):
    page = visit(app.url("score"))
    tap_in(page, [(0, 0), (6, 2)])
    expect_total(page, 58)
    choose_game(page, "Chicken Foot")
    expect_total(page, 8)
    page.locator(".game-button").click()
    page.get_by_label("The double blank counts").select_option("50")
    expect_total(page, 58)


def test_a_large_photo_is_shrunk_and_two_photos_are_merged(app, visit, tmp_path):
    page, hand, large = visit(app.url("score")), sample("hand-numerals"), tmp_path / "large.png"
    photo = Image.open(hand.path)
    photo.resize((photo.width * 3, photo.height * 3), Image.Resampling.BICUBIC).save(large, compress_level=0)
    page.locator("[data-photo]").set_input_files(hand.path)
    expect(page.locator("[data-score]")).to_have_attribute(
        "data-score", str(rules_for().hand_score(hand.tiles))
    )
    tap(page, "Add")
    with page.expect_request("**/api/photos?*") as sent:
        send_photo(page, large, "Add from my photos")
    assert int(sent.value.all_headers()["content-length"]) < large.stat().st_size / 10
    see(page, "In both photos, counted once")
    expect_total(page, rules_for().hand_score(hand.tiles))


def test_a_bad_file_or_an_empty_photo_never_scores(app, visit, tmp_path):
    page = visit(app.url("score"))
    (empty := tmp_path / "empty.jpg").touch()
    send_photo(page, empty)
    see(page, "The file is empty")
    Image.new("RGB", (800, 600), "darkgreen").save(cloth := tmp_path / "cloth.png")
    send_photo(page, cloth)
    see(page, "No face-up dominoes")
    expect(page.locator(".total")).to_have_count(0)

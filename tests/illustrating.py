"""Makes the manual's pictures of the app from generated photos: `pytest tests/illustrating.py`."""

import io
from pathlib import Path

from browsing import sample, see, send_photo, tap
from evening import Evening
from hands_free import FAKE_CAMERA, NAMES, generated_game, pictures_of, set_up, show
from PIL import Image, ImageOps
from playwright.sync_api import expect
from touring import go

IMAGES = Path(__file__).parents[1] / "docs/images"
HIGH, GAP = 420, 16


def screenshot(page):
    page.wait_for_timeout(600)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(pictures, high):
    fitted = [ImageOps.contain(picture, (10 * high, high), Image.LANCZOS) for picture in pictures]
    sheet, left = Image.new("RGB", (sum(each.width + GAP for each in fitted) - GAP, high), "white"), 0
    for picture in fitted:
        sheet.paste(picture, (left, 0))
        left += picture.width + GAP
    return sheet


def test_a_round_with_no_tap(app, visit):
    """The camera's frame, and beside it what the app then showed."""
    game, frames = generated_game((1280, 960), 32, rounds=1, seed=3), []
    (played,), seats = game.rounds, list(range(len(NAMES)))
    Evening(app.store, " ".join(NAMES), top=6)
    page = visit(app.url("home"), laptop=True, viewport={"width": 900, "height": 760})
    page.add_init_script(FAKE_CAMERA)
    page.reload()
    set_up(page, game)

    def film(picture, seconds, awaited=None):
        show(page, picture)
        awaited() if awaited else page.wait_for_timeout(1500)
        frames.append((side_by_side([Image.fromarray(picture), screenshot(page)], HIGH), 1000 * seconds))

    for down, tile in enumerate(played.layout.flat[:-1], 1):
        table = game.table(played, down, seats, [])
        if down in (2, 6):
            film(game.armed(table, down % len(seats), tile.origin[:2]), 0.4)
        film(table, 0.7, lambda n=down: expect(page.locator(".wall [data-tile]")).to_have_count(n))
    _, *ending, up = pictures_of(game, played)
    for picture in ending:
        film(picture, 0.9)
    film(up, 4, lambda: see(page, "Round 1 is saved"))
    (first, *rest), times = zip(*frames, strict=True)
    first.save(IMAGES / "hands-free.webp", save_all=True, append_images=rest, duration=times, quality=70)


def test_three_screens_of_a_phone(app, visit):
    Evening(app.store, "Rosa Luis").play(1, Rosa="6-2 9-4", Luis="")
    page = visit(app.url("home"), device_scale_factor=1.5)
    shots = [screenshot(page)]
    send_photo(page, sample("hand-numerals").path)
    see(page, "Whose tiles are these?")
    shots.append(screenshot(page))
    go(page, "Learn", "A child's turn")
    send_photo(page, sample("rack-and-table").path, "Take a photo")
    page.locator(".held").first.wait_for()
    side_by_side([*shots, screenshot(page)], 900).save(IMAGES / "phone.webp", quality=80)


def test_my_turn_on_a_laptop(app, visit):
    page = visit(app.url("home"), laptop=True)
    tap(page, sample("rack-and-table").title)
    see(page, "can play")
    screenshot(page).save(IMAGES / "my-turn.webp", quality=80)

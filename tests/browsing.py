"""Things that a person does in the app, for browser tests."""

import re

import cv2
from playwright.sync_api import expect

from lastbone.api.samples import samples
from lastbone.game import Tile


def sample(name):
    return next(found for found in samples() if found.path.stem == name)


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(within, name):
    button(within, name).click()


def see(within, text):
    expect(within.get_by_text(text).first).to_be_visible()


def send_photo(page, path, label="Choose a photo"):
    """Taps a camera or gallery button and hands it the file."""
    with page.expect_file_chooser() as chooser:
        button(page, label).first.click()
    chooser.value.set_files(path)


def tap_in(within, tiles):
    """Two taps for each tile, on the one keypad in view."""
    for values in tiles:
        for value in values:
            within.locator(f".keypad:visible [data-digit='{value}']").click()


def tiles_shown(within):
    labels = within.locator(".piece .halves").evaluate_all("all => all.map(one => one.ariaLabel)")
    return sorted(Tile.of(tuple(map(int, label.split("-")))) for label in labels)


def choose_game(page, game, top=None):
    page.locator(".game-button").click()
    page.get_by_label("Game", exact=True).select_option(label=game)
    expect(page.locator(".game-button")).to_contain_text(game)
    if top:
        page.get_by_label("Set", exact=True).select_option(str(top))
        expect(page.locator(".game-button")).to_contain_text(f"double-{top}")
    tap(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)


def fake_webcam(pictures, path, seconds=6):
    """Chromium's flags for showing these RGB pictures in a loop, in place of a webcam."""
    height, width = (side // 16 * 16 for side in pictures[0].shape[:2])
    with path.open("wb") as file:
        file.write(b"YUV4MPEG2 W%d H%d F2:1 Ip A1:1 C420jpeg\n" % (width, height))
        for picture in pictures:
            planes = cv2.cvtColor(picture[:height, :width], cv2.COLOR_RGB2YUV_I420)
            file.write((b"FRAME\n" + planes.tobytes()) * 2 * seconds)
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fake, f"--use-file-for-fake-video-capture={path}"]


def agree_to_every_group(page):
    """On Learn my set."""
    title = page.get_by_role("heading", name=re.compile(r"^\d+ of \d+:"))
    for _ in range(int(title.inner_text().split()[2][:-1])):
        asked = title.inner_text()
        tap(page, re.compile("^Yes, "))
        expect(page.get_by_text(asked)).to_have_count(0)

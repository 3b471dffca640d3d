import numpy as np
import pytest
from browsing import button, fake_webcam, sample, see, tap
from PIL import Image
from playwright.sync_api import expect

from lastbone.game import rules_for

HAND = sample("hand-pips")
WATCH_WAKE_LOCKS = """
window.awake = 0;
navigator.wakeLock.request = async () => (awake++, { release: async () => void awake-- });
"""
WITH_A_TORCH = """() => {
  window.asked = [];
  MediaStreamTrack.prototype.getCapabilities = () => ({ torch: true });
  MediaStreamTrack.prototype.applyConstraints = async ({ advanced }) => asked.push(advanced[0].torch);
}"""


@pytest.fixture
def browser_flags(tmp_path):
    return fake_webcam([np.asarray(Image.open(HAND.path))], tmp_path / "webcam.y4m", 1)


def test_pointing_is_enough_and_the_screen_stays_on_meanwhile(app, visit):
    page = visit(app.url(), permissions=["camera"])
    page.evaluate(WATCH_WAKE_LOCKS + "0")
    expect(page.locator("html.films")).to_have_count(1)
    held = []
    page.route(
        "**/api/viewfinder?*",
        lambda route: route.continue_() if not held.append(route) and len(held) != 2 else None,
    )
    tap(page, "Take a photo")
    expect(page.locator(".viewfinder polygon")).to_have_count(len(HAND.tiles))
    see(page, "Hold still")
    assert page.evaluate("awake") == 1
    while len(held) < 2:
        page.wait_for_timeout(50)
    held[1].continue_()
    expect(page.locator(".total strong")).to_have_text(str(rules_for().hand_score(HAND.tiles)))
    page.wait_for_function("awake === 0")


def test_the_shutter_works_when_no_frame_gets_through(app, visit):
    page = visit(app.url("score"), laptop=True, permissions=["camera"])
    page.route("**/api/viewfinder?*", lambda route: route.abort())
    expect(page.locator("html.films")).to_have_count(1)
    tap(page, "Take a photo")
    see(page, "No answer yet")
    tap(page, "Take it")
    expect(page.locator(".total strong")).to_have_text(str(rules_for().hand_score(HAND.tiles)))


def test_the_torch_is_offered_only_where_the_camera_has_one(app, visit):
    page = visit(app.url("score"), permissions=["camera"])
    page.route("**/api/viewfinder?*", lambda route: route.abort())
    expect(page.locator("html.films")).to_have_count(1)
    tap(page, "Take a photo")
    see(page, "No answer yet")
    expect(button(page, "Torch")).to_be_hidden()
    tap(page, "Cancel")
    page.evaluate(WITH_A_TORCH)
    tap(page, "Take a photo")
    for lit in ("true", "false"):
        tap(page, "Torch")
        expect(button(page, "Torch")).to_have_attribute("aria-pressed", lit)
    assert page.evaluate("asked") == [True, False]

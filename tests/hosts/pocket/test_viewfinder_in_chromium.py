"""The camera button with no server behind it."""

import numpy as np
import pytest
from browsing import fake_webcam, sample, tap
from PIL import Image
from playwright.sync_api import expect
from running import PATIENCE
from static_host import reached

from lastbone.game import rules_for

HAND = sample("hand-numerals")


@pytest.fixture
def browser_flags(tmp_path):
    return fake_webcam([np.asarray(Image.open(HAND.path))], tmp_path / "webcam.y4m", 1)


def test_pointing_at_a_hand_from_home_scores_it(host, visit):
    page = visit(host.url, permissions=["camera"])
    page.context.set_default_timeout(2 * PATIENCE * 1000)
    reached(page, "ready")
    tap(page, "Take a photo")
    page.wait_for_url("**/#score")
    expect(page.locator("[data-score]")).to_have_attribute(
        "data-score", str(rules_for().hand_score(HAND.tiles))
    )

"""One phone on a stand."""

from browsing import see, tap
from hands_free import FAKE_CAMERA, NAMES, generated_game, play_with_no_tap, set_up, show
from listening import give_voices
from pocketing import go, start_game


def test_three_rounds_with_no_tap_after_setting_up(host, phone, kept):
    game, browser = generated_game((1280, 960), 30, top=9), phone(warm=True)
    browser.add_init_script(FAKE_CAMERA)
    (page := browser.new_page()).goto(host.url)
    give_voices(page)
    start_game(page, ", ".join(NAMES))
    go(page, "home")
    set_up(page, game)
    tap(page, "Voice")
    totals = play_with_no_tap(page, game)
    assert kept(page) == totals

    page.reload()
    see(page, "Paused")
    show(page, game.shuffled(game.rounds[-1]))
    tap(page, "Resume")
    see(page, "Round 3 is saved")
    assert kept(page) == totals

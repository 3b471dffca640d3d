from browsing import see, tap
from evening import Evening
from hands_free import FAKE_CAMERA, NAMES, generated_game, play_with_no_tap, set_up
from listening import give_voices

from lastbone.night.openings import used_doubles


def test_three_rounds_with_no_tap_after_setting_up(app, visit):
    game, night = generated_game((1280, 960), 30), Evening(app.store, " ".join(NAMES), top=6)
    page, wall = visit(app.url("home"), laptop=True), visit(app.url("big"), laptop=True)
    page.add_init_script(FAKE_CAMERA)
    give_voices(page)
    set_up(page, game)
    tap(page, "Voice")

    assert play_with_no_tap(page, game) == night.totals()
    assert list(used_doubles(night.card())) == [played.opening for played in game.rounds]
    assert all(entry.photos for entry in night.card().sheet.entries)
    see(wall, "Round 3 is saved")
    heard = [words.partition(".")[0] for words, _ in page.evaluate("heard") if not words.startswith("A foot")]
    assert heard == ["Round 1", "Round 2", "Round 3"]

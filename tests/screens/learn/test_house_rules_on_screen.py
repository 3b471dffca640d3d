"""Practice and lessons under house rules, tapped through with no browser."""

from random import Random

import pytest
from game.positions import any_house_rules
from tabs import Tab

from lastbone.coach.lessons import LESSONS
from lastbone.coach.practice import Practice
from lastbone.game import GAMES, preset, rules_for
from lastbone.screens.learn.practice_setup import save_practice, saved_practice
from lastbone.screens.ui.game_choice import choose

PRESETS = [(game, each.name) for game in GAMES for each in GAMES[game].presets[1:] if game != "concentration"]


def play_a_round(tab, random):
    """Taps at random on what the turn offers. Gives all that the page said."""
    said = []
    for _ in range(600):
        said.append(tab.text)
        if saved_practice(tab.ctx).round_over:
            return " ".join(said)
        offered = tab.page.select(".places-to-go button") or [
            *tab.page.select(".hand button"),
            *(b for label in ("Draw", "Pass", "Keep it", "End my turn") for b in tab.buttons(label)),
        ]
        tab.send(random.choice(offered)["data-tap"])
    pytest.fail("The round did not end.")


def practising(app_host, rules, seed):
    tab = Tab(app_host, "practice")
    save_practice(tab.ctx, Practice.start(rules, 4, "medium", seed))
    return tab.redraw()


@pytest.mark.parametrize(("game", "name"), PRESETS)
def test_two_practice_rounds_of_every_preset(app_host, game, name):
    tab = practising(app_host, rules_for(game, 6, preset(game, name)), 1)
    play_a_round(tab, Random(1))
    assert "Round 2" in play_a_round(tab.tap("Next round"), Random(2))
    assert tab.tap("Look back").page.select("dialog, .sheet")


def test_practice_asks_for_the_tile_owed_under_any_train_rules(app_host):
    said = ""
    for seed in range(12):
        options = any_house_rules("mexican-train", Random(seed)) | {"after-double": "play-again"}
        said += play_a_round(practising(app_host, rules_for("mexican-train", 6, options), seed), Random(seed))
    assert "You laid a double, so cover it." in said and "You laid a double, so play again." in said


def test_partners_practice_seats_four_and_names_the_partner(app_host):
    tab = Tab(app_host, "home")
    choose(tab.ctx, rules_for("block", 6, preset("block", "partners")))
    assert not tab.go("practice").buttons("2")
    assert saved_practice(tab.tap("Deal").ctx).match.players == 4
    tab = practising(app_host, rules_for("block", 6, preset("block", "partners")), 1)
    (partner,) = (seat.get_text() for seat in tab.page.select(".seats li") if "partner" in seat.get_text())
    assert partner.startswith("Sam")
    said = play_a_round(tab, Random(0))
    assert "You and Sam won" in said or "Robin and Alex won" in said


def test_a_lesson_page_is_played_by_its_own_house_rule(app_host):
    page = next(n for n, page in enumerate(LESSONS["mexican-train"].pages, 1) if page.options)
    tab = Tab(app_host, "lesson?game=mexican-train")
    tab.ctx.prefer("lesson mexican-train", (page, ()))
    tab.redraw()
    for tile in ("4-4", "4-1"):
        assert not tab.buttons("Next")
        tab.send(tab.page.select_one(f".hand [data-key='{tile}']")["data-tap"])
    assert tab.buttons("Next")

import pytest
from evening import Evening
from hypothesis import given, settings
from hypothesis import strategies as st
from knowing import doubting, reading_of, show
from tabs import Tab

from lastbone.camera.doubts import Doubt
from lastbone.game import Tile
from lastbone.screens.sweep.owners import guess_owners

LAYOUT, HANDS = "6-6 6-2 2-5", ("1-0", "1-1", "2-1 0-0")


@pytest.fixture
def night(app_host):
    return Evening(app_host.store, "Ann Bo Cy Di")


def swept(app_host, *hands):
    return show(Tab(app_host), "round", reading_of(LAYOUT, *hands))


def open_hand(tab, number):
    return tab.send(tab.page.select(".hands button")[number]["data-tap"])


@settings(derandomize=True, deadline=None)
@given(st.permutations(range(8)))
def test_naming_the_wrong_hands_always_ends_at_the_truth(truth):
    named = [(3, truth[3])]
    while wrong := [hand for hand, owner in guess_owners(8, range(8), named).items() if owner != truth[hand]]:
        named.append((wrong[0], truth[wrong[0]]))
        assert len(named) < 8
    assert guess_owners(8, range(8), [(2, 7)]) == {hand: (hand + 5) % 8 for hand in range(8)}


def test_who_went_out_one_name_and_save(app_host, night):
    tab = swept(app_host, *HANDS)
    assert "Who went out?" in tab.text and not tab.buttons("Save round")
    assert "Whose is hand A?" in tab.tap("Bo").text
    tab.tap("Di").tap("Save round")
    assert night.totals() == {"Di": 1, "Ann": 2, "Bo": 0, "Cy": 53}
    assert "Bo went out. Bo leads with 0. The highest unused double opens round 2." in tab.text
    assert "Who has the double" not in tab.text  # nobody noted which opened round 1
    assert not tab.buttons("Save round") and tab.buttons("On to the next round")


def test_a_swap_takes_one_name_and_the_seating_is_remembered(app_host, night):
    tab = swept(app_host, *HANDS, "3-3").tap("Ann")
    open_hand(tab, 1).tap("Cy").tap("Save round")
    assert night.totals() == {"Ann": 1, "Cy": 2, "Bo": 53, "Di": 6}
    show(tab.go("home"), "round", reading_of(LAYOUT, *HANDS)).tap("Di").tap("Ann").tap("Save round")
    assert night.totals() == {"Ann": 2, "Cy": 4, "Bo": 106, "Di": 6}


def test_with_a_hand_missing_no_name_is_guessed(app_host, night):
    tab = swept(app_host, *HANDS[:2]).tap("Bo").tap("Ann")
    assert "Whose is hand B?" in tab.text and not tab.buttons("Save round")
    assert "No hand here is Cy's" in tab.tap("Di").text
    assert "Still to come: Cy" in tab.tap("Save round").text


def test_one_hand_seen_as_two_is_joined(app_host, night):
    tab = swept(app_host, *HANDS, "3-3", "4-3")
    assert "5 hands for 4 players" in tab.text
    open_hand(tab, 4).tap("Part of hand D").tap("Ann").tap("Save round")
    assert night.totals()["Di"] == 13


def test_doubts_come_first_and_a_tile_in_two_hands_is_one(app_host, night):
    reading = doubting(reading_of(LAYOUT, *HANDS, "1-1"), 6, Doubt("double-blank", (Tile(0, 0),)))
    tab = show(Tab(app_host), "round", reading).tap("Ann")
    assert tab.text.index("Is that the double blank?") < tab.text.index("4 hands")
    assert tab.tap("It's right").buttons("I checked: save round") and "set has only one" in tab.text


def test_a_score_that_is_in_is_replaced_only_with_a_warning(app_host, night):
    night.play(1, Bo="", Cy=9)
    tab = swept(app_host, *HANDS).tap("Ann")
    assert "This replaces Cy's score: 9" in tab.text
    tab.tap("Save round")
    assert night.totals() == {"Ann": 1, "Bo": 0, "Cy": 2, "Di": 53}


def test_a_player_saves_only_their_own_hand(app_host, night):
    cy = Tab(app_host, "night", table=night.table).tap("Cy").go("home")
    show(cy, "round", reading_of(LAYOUT, *HANDS)).tap("Bo").tap("Ann").tap("Save my hand")
    assert [player.name for player in night.card().current.missing] == ["Ann", "Bo", "Di"]

import pytest
from evening import Evening
from hypothesis import given, settings
from hypothesis import strategies as st
from knowing import doubting, from_across, seen_of, show
from tabs import Tab

from lastbone.night.openings import used_doubles
from lastbone.play.owners import guess_owners

LAYOUT, HANDS = "6-6 6-2 2-5 5-4 4-6 6-3", ("1-0", "1-1", "2-1 0-0")


@pytest.fixture
def night(app_host):
    return Evening(app_host.store, "Ann Bo Cy Di")


def swept(app_host, *hands):
    return show(Tab(app_host), "round", seen_of(LAYOUT, *hands))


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
    assert tab.ctx.screen == "home" and "Round 1 is saved Bo went out." in tab.text
    assert "Who has the double 15?" in tab.text and used_doubles(night.card()) == {6: 1}


def test_a_swap_takes_one_name_and_the_seating_is_remembered(app_host, night):
    tab = swept(app_host, *HANDS, "3-3").tap("Ann")
    open_hand(tab, 1).tap("Cy").tap("Save round")
    assert night.totals() == {"Ann": 1, "Cy": 2, "Bo": 53, "Di": 6}
    show(tab.go("home"), "round", seen_of(LAYOUT, *HANDS)).tap("Di").tap("Ann").tap("Save round")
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
    reading = doubting(seen_of(LAYOUT, *HANDS, "1-1"), "0-0")
    tab = show(Tab(app_host), "round", reading).tap("Ann")
    assert tab.text.index("It's right") < tab.text.index("4 hands")
    assert tab.tap("It's right").buttons("I checked: save round") and "set has only one" in tab.text


def test_a_score_that_is_in_is_replaced_only_with_a_warning(app_host, night):
    night.play(1, Bo="", Cy=9)
    tab = swept(app_host, *HANDS).tap("Ann")
    assert "This replaces Cy's score (9" in tab.page.select_one(".save").get_text()
    tab.tap("Save round")
    assert night.totals() == {"Ann": 1, "Bo": 0, "Cy": 2, "Di": 53}


def test_a_player_saves_only_their_own_hand(app_host, night):
    cy = Tab(app_host, "night", table=night.table).tap("Cy").go("home")
    show(cy, "round", seen_of(LAYOUT, *HANDS)).tap("Bo").tap("Ann").tap("Save my hand")
    assert [player.name for player in night.card().current.missing] == ["Ann", "Bo", "Di"]


def owners(tab):
    return [owner.get_text() for owner in tab.page.select(".hands .owner")]


def test_a_hand_given_to_the_first_named_player_swaps_two(app_host, night):
    tab = swept(app_host, *HANDS, "3-3").tap("Ann")
    assert owners(open_hand(tab, 2).tap("Ann")) == ["Cy", "Bo", "Ann", "Di"]
    assert owners(show(tab, "round", from_across(seen_of(LAYOUT, *HANDS, "3-3")))) == [
        "Ann",
        "Di",
        "Cy",
        "Bo",
    ]


def test_after_back_the_next_rounds_photo_is_the_next_rounds(app_host, night):
    tab = swept(app_host, *HANDS).tap("Bo").tap("Di").tap("Save round")
    tab.go(f"round?table={night.table}&round=1")
    assert "round=2" in tab.buttons("Take a photo")[0]["data-camera"]
    assert "End of round 2" in show(tab, "round", seen_of(LAYOUT, "3-3", "4-3", "5-3")).text
    assert "Round 2 is saved" in tab.tap("Ann").tap("Bo").tap("Save round").text
    assert night.totals() == {"Ann": 2, "Bo": 6, "Cy": 60, "Di": 9}


def test_a_saved_round_is_undone_in_one_step_and_replacing_one_is_said(app_host, night):
    tab = swept(app_host, *HANDS).tap("Bo").tap("Di").tap("Save round").tap("Undo round 1")
    assert not any(night.totals().values()) and owners(tab) == ["Di", "Ann", "Cy"]
    night.play(1, Ann=2, Bo="", Cy=9, Di="1-0")
    assert "Round 1 is saved already." in tab.redraw().page.select_one(".save").get_text()


def test_the_next_round_is_at_the_same_table(app_host):
    night = Evening(app_host.store, "Ed Flo", "Ann Bo Cy Di")
    second = night.tables[1].id
    tab = show(Tab(app_host, f"home?table={second}"), "round", seen_of(LAYOUT, *HANDS))
    tab.tap("Bo").tap("Di").tap("Save round")
    for home in (tab, tab.tap("Home")):
        assert f"table={second}&round=2" in home.buttons("Take a photo")[0]["data-camera"]

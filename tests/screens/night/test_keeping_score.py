"""A round entered by hand, its recap, and the scorecard, with no browser."""

import pytest
from browsing import sample
from evening import Evening
from hypothesis import given, settings
from hypothesis import strategies as st
from tabs import Tab

from lastbone.night.openings import starter
from lastbone.screens.night.words import short_names


def test_each_row_takes_a_photo_a_total_or_going_out_and_a_recap_follows(app_host):
    night = Evening(app_host.store, "Ann Bo Cy")
    hand = sample("hand-numerals")
    points = night.card().rules.hand_score(hand.tiles)
    host = Tab(app_host, "night").photograph("Photograph Bo's tiles", hand.path)
    assert host.page.h1.get_text() == "Bo's tiles"
    assert "Still to come: Ann and Cy" in host.tap("Save as Bo's tiles").text
    assert not host.tap("Save", amount="12").page.select(".recap")
    host.tap("Ann went out")
    assert night.totals() == {"Ann": 0, "Bo": points, "Cy": 12}
    assert recap(host) == ["Ann went out. Points Total", "Ann 0 0", "Cy +12 12", f"Bo +{points} {points}"]


def recap(tab):
    return [row.get_text(" ", strip=True) for row in tab.redraw().page.select(".recap tr")]


def test_the_recap_is_the_rounds_points_with_who_moved_up(app_host):
    night, home = Evening(app_host.store, "Ann Bo Cy", game="mexican-train", rounds=2), Tab(app_host)
    assert not recap(home)
    night.play(1, Ann=7, Bo=8, Cy=9)
    assert recap(home) == ["Nobody went out. Points Total", "Ann +7 7", "Bo +8 8", "Cy +9 9"]
    assert f"The double 11 goes in the middle. {starter(night.card(), 2).name} plays first." in home.text
    night.play(2, Ann=9, Bo=5, Cy=0)
    assert recap(home) == ["Points Total", "Cy up 2 0 9", "Bo +5 13", "Ann +9 16"]
    assert not home.buttons("Undo round 2")  # another device entered it


@pytest.mark.parametrize(
    ("amount", "sign", "shown"),
    [("10", "+", "Penalty of +10"), ("10", "-", "Bonus of -10"), ("-10", "+", "Bonus of -10")],
)
def test_the_hosts_bonus_or_penalty_shows_its_reason_to_the_table(app_host, amount, sign, shown):
    night = Evening(app_host.store, "Ann Bo")
    Tab(app_host, "night").tap("Ann, round 1").tap("Give it", amount=amount, sign=sign, reason=" <b>Peeked ")
    ann = Tab(app_host, "night?view=watch", table=night.table)
    assert f"{night.totals()['Ann']}†" in ann.text
    assert f"{shown}: <b>Peeked" in ann.tap("Ann, round 1").text
    assert not ann.buttons("Give it")


def test_partners_share_a_row_and_any_multiple_of_five_is_taken(app_host):
    Evening(app_host.store, "Ann Bo Cy Di", game="all-fives", rounds=None, partners="yes")
    host = Tab(app_host, "night").tap("+5").tap("More").tap("Add", amount="30")
    assert host.tap("Partner: Bo").page.h1.get_text() == "Bo"
    rows = [row.get_text(" ", strip=True) for row in host.tap("Back").page.select(".grid tbody tr")]
    assert rows == ["Bo & Di 35 35", "2 Ann & Cy · 0"]


def test_the_leader_is_on_top_of_the_chart_whichever_way_the_game_is_won(app_host):
    for game in ("long-beach-bones", "block"):
        night = Evening(app_host.store, "Ann Bo", game=game)
        night.play(1, Ann=30, Bo="")
        labels = Tab(app_host, "big").page.select(".chart g text")
        assert min(labels, key=lambda label: float(label["y"])).get_text().endswith("Bo")
        app_host.store.nights.close(night.night.id)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab 2.…", min_size=1, max_size=20).map(str.strip).filter(bool), unique=True))
def test_shortened_names_never_read_the_same(names):
    assert len(set(short_names(names, 8))) == len(names)


def test_long_names_are_shortened_where_they_differ():
    names = ["Christopher Anderson", "Christopher Robinson", "Bo", "Maximiliana-Rose", "Maximiliana-Ruth"]
    assert short_names(names, 14) == [
        "Christopher A.",
        "Christopher R.",
        "Bo",
        "Maximiliana-…e",
        "Maximiliana-…h",
    ]

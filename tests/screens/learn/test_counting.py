import pytest
from evening import Evening
from hypothesis import given, settings
from hypothesis import strategies as st
from knowing import seen_of, show
from tabs import Tab

from lastbone.coach.sums import sums_for
from lastbone.game import full_set, rules_for

GAMES = [
    rules_for(),
    rules_for("concentration"),
    *(rules_for("all-fives", 9, {o.name: v}) for o in rules_for("all-fives").game.options for v in o.choices),
]


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.method)
@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.sampled_from(full_set(6)), unique=True, min_size=1))
def test_the_small_sums_end_at_the_hands_score(rules, tiles):
    sums = sums_for(tiles, rules)
    assert (sums[-1].total if sums else 0) == rules.hand_score(tiles)


def test_a_child_adds_one_tile_at_a_time_with_a_running_total(app_host):
    night = Evening(app_host.store, "Ann Bo")
    tab = Tab(app_host, "night", table=night.table).tap("Ann").tap("Learn").tap("Child mode").tap("Home")
    show(tab, "hand", seen_of("", "6-2 3-1"))
    assert "3 + 1 =" in tab.text and not tab.page.select(".total")
    assert "So far: 4" in tab.tap("Check", total="4").text
    assert "Try once more" in tab.tap("Check", total="9").text
    tab = Tab(app_host, "score", table=night.table, device=tab.ctx.visitor.device)  # the app was closed
    assert "So far: 4" in tab.text
    assert "It makes 8" in tab.tap("Check", total="7").text and "4 + 8 =" in tab.text
    assert "12 in all" in tab.tap("Check", total="12").text
    tab.tap("Go on").tap("Save my tiles")
    assert [player.name for player in night.card().current.missing] == ["Bo"]

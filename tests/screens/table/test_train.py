from evening import Evening
from knowing import choose, key_in, seen_of, show
from tabs import Tab

RACK = "12-1 1-2 2-0 12-11 11-10 5-5"


def trains(tab):
    return [[svg["aria-label"] for svg in train.select("ol svg")] for train in tab.page.select(".planned")]


def test_a_rack_and_the_rounds_double_are_enough(app_host):
    tab = choose(Tab(app_host, "table"), "Game", "mexican-train")
    key_in(tab.tap("Tap them in"), RACK).tap("Those are all my tiles").tap("Plan my train")
    assert trains(tab) == [] and "Which double is in the middle?" in tab.text
    assert trains(tab.tap("12")) == [["12-1", "1-2", "2-0"], ["12-11", "11-10"]]
    assert "Left over: 54 points" in tab.text
    assert "None of your tiles fits the double 9" in tab.tap("9").text
    assert "fits the double" not in show(tab, "rack", seen_of("", "9-1")).text and not trains(tab)


def test_at_a_game_night_the_scorecard_knows_the_double(app_host):
    night = Evening(app_host.store, "Ann Bo", game="mexican-train")
    night.play(1, Ann=4, Bo="")
    tab = show(Tab(app_host, "table"), "rack", seen_of("", RACK))
    assert trains(tab.tap("Plan my train")) == [["11-12", "12-1", "1-2", "2-0"]]

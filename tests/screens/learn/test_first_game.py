import pytest
from knowing import choose, covering, misreading, seen_of, show, without
from tabs import Tab

from lastbone.game import GAMES


def told(tab):
    return tab.page.select_one(".says").get_text(" ")


def set_up(app_host, game, players="2"):
    """Gives the tab at the first play, and all that was said on the way."""
    tab, said = (
        choose(choose(Tab(app_host, "first-game"), "Game", game), "Set", "6").tap(players).tap("Start"),
        "",
    )
    while tab.buttons("Done"):
        said += told(tab)
        tab = Tab(app_host, "first-game", device=tab.tap("Done").ctx.visitor.device)  # the app is closed
    return tab, said + told(tab)


@pytest.mark.parametrize(
    ("game", "dealt", "played", "scored"),
    [
        ("long-beach-bones", "takes 6 tiles", "needs four more sixes", "double blank counts 50"),
        ("chicken-foot", "Take out 6-6", "needs six more sixes", "lowest total wins"),
        ("mexican-train", "finds a marker", "starts a train of their own", "lowest total wins"),
        ("block", "Nobody uses them", "Nothing matches? Pass.", "less their own"),
        ("draw", "takes 5 tiles", "until a tile fits", "less their own"),
        ("all-fives", "highest double", "The ends make 12", "each tile rounded"),
        ("concentration", "neat rows", "Its partner has 0", "Each pair is a point"),
    ],
)
def test_every_game_is_walked_through_by_its_own_rules(app_host, game, dealt, played, scored):
    tab, said = set_up(app_host, game, "3")
    assert dealt in said and GAMES[game].title in tab.text
    assert played in show(tab, "table", seen_of("6-6")).text
    tab.tap("No pair is left" if game == "concentration" else "Somebody is out, or nobody can go")
    assert scored in told(tab) and tab.tap("Count them with a photo").ctx.screen == "round"
    assert tab.go("first-game").buttons("Start")


def test_the_table_is_checked_as_they_go(app_host):
    tab, _ = set_up(app_host, "chicken-foot")
    assert "This round opens with 6-6" in told(show(tab, "table", seen_of("5-5")))
    assert "That is right" in told(show(tab, "table", seen_of("6-6"))) and "A new round?" not in tab.text
    two = seen_of("6-6 6-1", game="chicken-foot")
    assert "I am not sure" in told(show(tab, "table", without(covering(two, "6-1", "unread"), "6-1")))
    assert "needs five more" in told(show(tab, "table", two)) and "A new round?" not in tab.text
    wrong = misreading(seen_of("6-6 6-1 6-3@6-6", game="chicken-foot"), "6-3", (1, 4))
    assert "does not match 6-6" in told(show(tab, "table", wrong)) and "That is right" not in tab.text
    assert "needs four more" in told(show(tab, "table", seen_of("6-6 6-1 6-5@6-6", game="chicken-foot")))


def test_starting_again_clears_the_last_table(app_host):
    tab, _ = set_up(app_host, "draw")
    show(tab, "table", seen_of("6-6 6-1")).tap("Start again").tap("Start")
    while tab.buttons("Done"):
        tab.tap("Done")
    assert "highest double" in told(tab)

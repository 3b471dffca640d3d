from random import Random

import pytest
from evening import Evening
from knowing import age_photos, doubting, held, seen_of, show
from tabs import Tab

from lastbone.coach.view import view_of
from lastbone.game import Tile, rules_for
from lastbone.game.board import Play
from lastbone.game.deal import deal
from lastbone.game.moves import DRAW, Phase

TABLE, RACK = "6-6 6-2 2-5", "5-1 6-4 3-3"


def child_at(app_host, game="draw"):
    Evening(app_host.store, "Ann Bo", game=game, top=6)
    return Tab(app_host, "child")


def said(tab):
    return tab.page.select_one(".says .short").get_text()


def pick(tab, tile):
    return tab.send(tab.page.select_one(f".held[data-key='{tile}']")["data-tap"])


def reopened(tab):
    return Tab(tab.ctx.app, "child", device=tab.ctx.visitor.device)


@pytest.mark.parametrize("tile", ["5-1", "6-4"])
def test_any_tile_that_fits_is_cheered_and_the_next_photo_starts_the_next_turn(app_host, tile):
    tab = child_at(app_host)
    assert said(tab) == "Take a photo"
    assert said(show(tab, "rack", seen_of(TABLE, RACK, kind="rack"))) == "Pick a tile"
    assert said(pick(tab, tile)) == "Yes! It goes here" and len(tab.page.select(".photo .ring.target")) == 2
    assert said(reopened(tab).tap("I played it")) == "Well played!" == said(reopened(tab))
    assert said(show(tab, "rack", seen_of("", RACK, kind="rack"))) == "Well played!"
    assert said(show(tab, "table", seen_of())) == "One more try"
    show(tab, "table", seen_of(f"{TABLE} {tile}"))
    assert said(tab) == "Pick a tile" and held(tab) == sorted({*RACK.split()} - {tile})


def test_a_tile_that_does_not_fit_shows_what_to_find_and_then_which(app_host):
    tab = pick(show(child_at(app_host), "table", seen_of(TABLE, f"{RACK} 1-0", kind="rack")), "3-3")
    assert [svg["aria-label"] for svg in tab.page.select(".says .half-bone svg")] == ["5", "6"]
    assert not tab.page.select(".held.lit") and not tab.buttons("I played it")
    assert [lit["data-key"] for lit in pick(tab, "1-0").page.select(".held.lit")] == ["5-1", "6-4"]


def test_a_turn_does_not_start_from_a_photo_of_some_turns_ago(app_host):
    tab = show(child_at(app_host), "table", seen_of(TABLE, RACK, kind="rack"))
    age_photos(app_host.store, 4)
    assert said(tab.redraw()) == "Show me the table"


def test_she_is_never_refused_on_a_doubtful_reading(app_host):
    tab = show(child_at(app_host), "table", doubting(seen_of(TABLE, RACK, kind="rack"), "3-3"))
    assert said(pick(tab, "3-3")) == "Ask a grown-up" and said(pick(tab, "5-1")) == "I think it goes here"
    assert said(pick(tab.tap("Grown-ups").tap("It's right").tap("A child's turn"), "3-3")).startswith(
        "Not that"
    )


def test_a_double_and_its_toes_need_one_photo(app_host):
    table = seen_of("6-6 6-1 6-2 6-3 6-4", "4-4 4-1 4-0 5-5", kind="rack", game="long-beach-bones")
    tab = pick(show(child_at(app_host, "long-beach-bones"), "table", table), "4-4").tap("I played it")
    assert said(tab) == "One more!" and tab.buttons("All done")
    assert "Last Bone!" not in pick(tab, "4-1").text
    assert "Last Bone!" in pick(tab.tap("I played it"), "4-0").text
    assert said(tab.tap("I played it")) == "Well played!" and len(tab.page.select(".cheer .bone")) == 3


def test_drawing_passing_and_going_out(app_host):
    tab = show(
        child_at(app_host, "chicken-foot"),
        "table",
        seen_of("6-6 6-2", "3-3 1-0", kind="rack", game="chicken-foot"),
    )
    assert (
        said(tab) == "Nothing fits, so draw one"
        and "part=rack" in tab.buttons("Show me the new one")[0]["data-camera"]
    )
    assert (
        said(show(tab, "rack", seen_of("", "3-3 1-0 4-1", kind="rack")).tap("Yes, this turn"))
        == "Keep it, and pass"
    )
    assert tab.buttons("My turn again")
    last = (
        show(reopened(tab).go("child"), "rack", seen_of("", "6-1", kind="rack"))
        .go("table")
        .tap("It is the same round")
        .go("child")
    )
    assert said(pick(last, "6-1").tap("I played it")) == "You are out!"
    assert last.tap("Count the hands").ctx.screen == "round"


def test_a_grown_up_says_which_train_is_hers(app_host):
    table = seen_of("6-6 6-2 6-5@6-6", "5-3 2-1 4-4", kind="rack", game="mexican-train")
    tab = show(child_at(app_host, "mexican-train"), "table", table)
    assert said(tab) == "Which is yours?"
    tab.send(tab.page.select_one("[aria-label='Starts with 6-5'] .chip")["data-tap"])
    assert "a train that you may not play on" in pick(tab, "2-1").text and pick(tab, "5-3").buttons(
        "I played it"
    )


def test_in_child_mode_the_one_button_opens_her_turn(app_host):
    tab = child_at(app_host).go("learn").tap("Child mode").go("home")
    assert show(tab, "any", seen_of(TABLE, RACK, kind="rack")).ctx.screen == "child"


@pytest.mark.parametrize(("game", "seed"), [("long-beach-bones", 1), ("draw", 2)])
def test_a_whole_round_from_photos_never_tells_her_anything_that_the_rules_do_not(app_host, game, seed):
    tab, state, random = child_at(app_host, game), deal(rules_for(game, 6), 2, seed), Random(seed)
    laid, cheers = [], 0

    def after(move):
        if isinstance(move, Play):
            on = f"@{Tile.of(state.board.tiles[move.end.at])}" if laid else ""
            laid.append(f"{move.on}-{move.tile.other(move.on)}{on}")
        return state.apply(move)

    while not state.over:
        plays = view_of(state).plays
        if state.turn or not laid or (state.phase is Phase.TOES and len(laid) == 1):
            state = after(state.moves[0])
            continue
        if state.phase is not Phase.TOES:
            show(
                tab, "table", seen_of(" ".join(laid), " ".join(map(str, state.hand)), kind="rack", game=game)
            )
        if "Did you draw" in tab.text:  # nobody has played since she drew
            tab.tap("No, earlier")
        assert held(tab) == sorted(map(str, state.hand)) and "A new round?" not in tab.text
        assert (said(tab) in ("Pick a tile", "One more!")) == bool(plays)
        state = after(move := random.choice(plays or state.moves))
        if move is DRAW:
            show(tab, "rack", seen_of("", " ".join(map(str, state.hands[0])), kind="rack"))
            assert not state.turn or said(tab.tap("Yes, this turn")) == "Keep it, and pass"
        if plays:
            cheers += bool(pick(tab, move.tile).tap("I played it").page.select(".cheer"))
            assert bool(tab.page.select(".cheer")) == (state.turn != 0 or state.over)
    assert cheers > 3

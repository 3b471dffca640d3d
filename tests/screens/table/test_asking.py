"""What to expect comes from the samples' labels and from the command line's own `hint_for`."""

from browsing import sample
from evening import Evening
from knowing import doubting, headline, key_in, playable, seen_of, show
from tabs import Tab

from lastbone.api.hints import hint_for, why_not
from lastbone.api.photos import read_photo
from lastbone.api.readings import check_reading
from lastbone.game import Tile, rules_for

RACK, TABLE = sample("rack"), sample("table-long-beach-bones")
# One of the rack's tiles is on the table, as it would be once played.
HAND = [tile for tile in map(Tile.of, RACK.tiles) if tile not in map(Tile.of, TABLE.tiles)]
SMALL = seen_of("6-6 6-2 2-5", "5-1 3-3", kind="rack")


def told(tab):
    return tab.page.select(".says")[-1].get_text(" ")


def ask_about(tab, tile):
    return told(tab.send(tab.page.select_one(f".held:has([aria-label='{tile}'])")["data-tap"]))


def starting_from(tab, steps):
    return tab.send(tab.page.select_one("select[aria-label='Each turn, show me']")["data-change"], steps)


def test_the_five_steps_from_photos(app_host):
    tab = starting_from(Tab(app_host, "table"), 0).photograph("Photograph my tiles", RACK.path)
    assert len(tab.photograph("Take a photo", TABLE.path).page.select(".held")) == len(HAND)
    check = check_reading(read_photo(TABLE.path, top=15, expect="table"), rules_for(), HAND)
    fitting, best = {play.tile for play in check.plays}, hint_for(check)
    assert 1 < len(fitting) < len(HAND)

    assert "Yes, you can go." in told(tab.tap("Can I go?"))
    assert len(tab.tap("Which number?").page.select(".says .half-bone")) == len({p.on for p in check.plays})
    assert not tab.page.select(".play, .ring.target")
    assert playable(tab.tap("Which tiles?")) == sorted(map(str, fitting))
    assert not tab.page.select(".ring.target") and " on " not in tab.page.select_one(".plays").get_text(" ")
    assert len(tab.tap("Where?").page.select(".ring.target")) == len({at for p in check.plays for at in p.at})
    advice = f"Play {best.best.tile} on the {best.best.on}. {best.why}"
    assert advice in told(tab.tap("Which is best?")) and len(tab.page.select(".ring.target")) == 1
    for tile in (min(fitting - {best.best.tile}), min(set(HAND) - fitting)):
        assert why_not(best, tile) in ask_about(tab, tile)


def test_each_turn_starts_from_what_this_player_chose_on_any_later_visit(app_host):
    Evening(app_host.store, "Ann Bo", game="draw")
    tab = show(Tab(app_host, "table"), "table", SMALL)
    assert playable(tab) == ["5-1"] and tab.page.select(".ring.target") and not tab.page.select(".says")
    assert "Play 5-1" in told(tab.tap("Which is best?"))
    assert not playable(starting_from(tab, 0))
    tab = Tab(app_host, "table", device=tab.ctx.visitor.device)
    assert headline(tab) == "Open ends" and not tab.page.select(".ring.target, .says")
    assert "3-3 does not match" in ask_about(tab, "3-3") and "5-1" not in told(tab)
    assert "5-1 fits on the 5" in ask_about(tab, "5-1") and tab.page.select(".ring.target")
    show(tab.tap("Can I go?"), "table", seen_of("6-6 6-2 2-5 5-4"))
    assert "Nothing fits" not in tab.text and "Nothing fits" in headline(tab.tap("Can I go?"))


def test_on_game_night_the_best_play_is_the_hosts_to_allow(app_host):
    night = Evening(app_host.store, "Ann Bob", game="long-beach-bones", top=6)
    show(Tab(app_host, "table"), "table", seen_of("6-6", game="long-beach-bones"))
    phone = Tab(app_host, "table", table=night.table)
    key_in(phone.tap("Tap them in"), "6-1 6-5 3-3").tap("Those are all my tiles")
    assert playable(phone) == ["6-1", "6-5"] and "Take your seat first" in told(phone.tap("Which is best?"))
    assert "Help is off for you" in told(phone.go("night").tap("Ann").go("table"))
    assert ask_about(phone, "6-1").split()[:5] == ["6-1", "fits", "on", "the", "6."]
    app_host.store.players.set_help(night.player("Ann").id, True)
    assert "Your table can see that help is on." in phone.redraw().text
    assert "Lay it in this same turn" in told(phone) or "the one I would play" in told(phone)
    assert phone.page.select(".diagram") and not phone.page.select("image")  # the photo might show a rack


def test_a_doubtful_tile_is_never_answered_for_quietly(app_host):
    Evening(app_host.store, "Ann Bo", game="draw")
    tab = show(starting_from(Tab(app_host, "table"), 0), "table", doubting(SMALL, "5-1"))
    assert "If I have read the tiles right" in told(tab.tap("Can I go?"))
    assert "5-1" in tab.page.select_one(".piece.doubtful").get_text()


def test_my_train_is_not_started_only_until_another_is(app_host):
    Evening(app_host.store, "Ann Bo", game="mexican-train", top=6)
    tab = show(
        Tab(app_host, "table"), "table", seen_of("6-6 6-2", "2-1 3-1 6-4", kind="rack", game="mexican-train")
    )
    assert playable(tab.tap("My train is not started yet")) == ["6-4"]
    assert playable(show(tab, "table", seen_of("6-6 6-2 2-5", game="mexican-train"))) == ["6-4"]
    show(tab, "table", seen_of("6-6 6-2 2-5 6-3@6-6", game="mexican-train"))
    assert "3-1" in playable(tab) and "Your own train has not been named" in tab.text

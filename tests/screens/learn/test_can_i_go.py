"""What to expect comes from the samples' labels and from the command line's own `hint_for`."""

from browsing import sample
from evening import Evening
from knowing import doubting, key_in, seen_of, show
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


def test_the_five_steps_from_photos(app_host):
    tab = Tab(app_host, "help").photograph("Photograph my tiles", RACK.path)
    assert len(tab.photograph("Photograph the table", TABLE.path).page.select(".held")) == len(HAND)
    check = check_reading(read_photo(TABLE.path, top=15, expect="table"), rules_for(), HAND)
    fitting, best = {play.tile for play in check.plays}, hint_for(check)
    assert 1 < len(fitting) < len(HAND)

    assert "Yes, you can go." in told(tab.tap("Can I go?"))
    assert len(tab.tap("Which number?").page.select(".says .half-bone")) == len({p.on for p in check.plays})
    assert not tab.page.select(".held.lit, .ring.target")
    assert len(tab.tap("Which tiles?").page.select(".held.lit")) == len(fitting)
    assert not tab.page.select(".ring.target")
    assert len(tab.tap("Where?").page.select(".ring.target")) == len({at for p in check.plays for at in p.at})
    advice = f"Play {best.best.tile} on the {best.best.on}. {best.why}"
    assert advice in told(tab.tap("Which is best?")) and len(tab.page.select(".ring.target")) == 1
    for tile in (min(fitting - {best.best.tile}), min(set(HAND) - fitting)):
        assert why_not(best, tile) in ask_about(tab, tile)
    assert advice in told(tab.go("table").tap("Which is best?"))


def test_a_child_looks_for_a_tile_before_being_shown(app_host):
    Evening(app_host.store, "Ann Bo", game="draw")
    tab = show(Tab(app_host, "learn").tap("Child mode").go("home"), "table", SMALL)
    assert "Find one that fits!" in told(tab)
    assert not tab.tap("Can I go?").tap("Which number?").buttons("Which tiles?")
    assert "It does not fit" in ask_about(tab, "3-3")
    assert len(tab.tap("Close").tap("Which tiles?").page.select(".held.lit")) == 1


def test_on_game_night_help_is_the_hosts_to_give(app_host):
    night = Evening(app_host.store, "Ann Bob", game="long-beach-bones", top=6)
    phone = Tab(app_host, "help", table=night.table)
    assert "Take your seat first" in told(phone)
    assert "Help is off for you" in told(phone.go("night").tap("Ann").go("help"))
    app_host.store.players.set_help(night.player("Ann").id, True)
    show(Tab(app_host, "table"), "table", seen_of("6-6", game="long-beach-bones"))
    key_in(phone.redraw().tap("Tap them in"), "6-1 3-3").tap("Those are all my tiles")
    assert "Your table can see that help is on." in phone.text
    assert phone.page.select(".diagram") and not phone.page.select("image")  # the photo might show a rack
    assert 'Yes, you can go. Call "Last Bone!"' in told(phone.tap("Can I go?"))


def test_a_doubtful_tile_is_never_answered_for_quietly(app_host):
    Evening(app_host.store, "Ann Bo", game="draw")
    tab = show(Tab(app_host, "help"), "table", doubting(SMALL, "5-1"))
    assert "I am not sure that I read every tile right" in told(tab)
    assert "If I have read the tiles right" in told(tab.tap("Can I go?"))
    assert "5-1" in tab.page.select_one(".piece.doubtful").get_text()

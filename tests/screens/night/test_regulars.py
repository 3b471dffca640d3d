"""The roster, changing tables, the season and the honours, with no browser."""

from dataclasses import replace

import pytest
from evening import Evening
from tabs import Tab

from lastbone.game import InputError
from lastbone.hosts.streamlit.cookies import DEVICE_COOKIE, KEY_COOKIE, identify
from lastbone.night.organiser import TablePlan


def texts(tab, selector):
    return [found.get_text(" ", strip=True) for found in tab.page.select(selector)]


def seating(store):
    return {s.table.name: [p.name for p in s.players] for s in store.sheets(store.nights.tonight().id)}


def past_night(store, *rounds, length=None, **options):
    night = Evening(store, " ".join(rounds[0]), rounds=length or len(rounds), **options)
    for number, hands in enumerate(rounds, 1):
        night.play(number, **hands)
    store.nights.close(night.night.id)
    return night


def test_regulars_are_tapped_in_and_shuffled_evenly(app_host):
    night = past_night(app_host.store, {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4})
    app_host.store.players.rename(night.player("Di").id, "Ray, Di")
    host = Tab(app_host, "night").tap("Ann").tap("Ray, Di").tap("Bo").tap("Cy")
    assert not host.page.select(".roster")
    host.tap("Another table").tap("Shuffle the seats").tap("Start")
    first, second = seating(app_host.store).values()
    assert len(first) == 2 and sorted(first + second) == ["Ann", "Bo", "Cy", "Ray, Di"]


def test_a_player_moves_with_their_phone_and_their_scores(app_host):
    night = Evening(app_host.store, "Ann Bo Cy", "Di Ed")
    phone = Tab(app_host, "night", table=night.table).tap("Cy")
    night.play(1, Ann=1, Bo=2, Cy=3, Di=4, Ed=6)
    host = Tab(app_host, "night?view=manage").tap("Cyon a phone").tap("Move to Table 2")
    assert "Cy joins Table 2 from round 2." in host.text
    assert night.card().left_early(night.player("Cy")) and night.totals()["Cy"] == 3
    assert "Your seat is at Table 2 now" in phone.redraw().text
    scanned = Tab(app_host, "night", table=night.tables[1].id, device=phone.ctx.visitor.device)
    scanned.tap("Save", amount="9")
    night.play(2, Di=1, Ed=1)
    assert night.totals(1) == {"Di": 5, "Ed": 7, "Cy": 12}
    assert "Cy [3] 9 · 12" in scanned.redraw().text


def test_a_table_without_scores_is_removed_and_its_number_is_not_doubled(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", "Ed Flo")
    night.play(1, Ann=3)
    with pytest.raises(InputError, match="has scores"):
        night.host.remove_table(night.table)
    night.host.move_player(night.tables[1].id, night.player("Cy").id, night.tables[2].id)
    Tab(app_host, f"night?view=manage&table={night.tables[1].id}").tap("Remove this table").tap("Remove it")
    night.host.add_table(night.night, 3, TablePlan(["Gus", "Hal"]))
    assert seating(app_host.store) == {
        "Table 1": ["Ann", "Bo"],
        "Table 3": ["Ed", "Flo", "Cy"],
        "Table 4": ["Gus", "Hal"],
    }


def test_the_next_game_is_shuffled_as_shown_and_a_final_seats_the_leaders(app_host):
    night = Evening(app_host.store, "Ann Bo Cy", "Di Ed Flo", rounds=1)
    night.play(1, Ann=1, Bo=2, Cy=3, Di=40, Ed=50, Flo=60)
    host = Tab(app_host, "night?view=again").tap("A final").tap("Cy").tap("Flo").tap("Start")
    assert seating(app_host.store) == {"Final": ["Ann", "Bo", "Di", "Flo"]}
    shown = texts(host.tap("New game").tap("Shuffle"), ".understood li")
    host.tap("Start")
    assert seating(app_host.store) == {"Final": shown}


def test_partners_stay_partners_in_a_final(app_host):
    night = Evening(app_host.store, "A B C D", "E F G H", game="block", rounds=1, partners="yes")
    night.play(1, A="", B=9, C=1, D=9, E=5, F="", G=5, H=1)
    Tab(app_host, "night?view=again").tap("A final").tap("Start")
    assert seating(app_host.store) == {"Final": ["A", "F", "C", "H"]}


def test_the_season_counts_earlier_nights_and_merges_two_spellings(app_host):
    store = app_host.store
    first = past_night(store, {"Anne": 0, "Bo": 10}, {"Anne": 4, "Bo": 10})
    past_night(store, {"Ann": 5, "Bo": ""}, game="block")
    past_night(store, {"Ann": 1, "bo": 30}, length=3)
    past_night(store, {"Ann": 7, "Bo": 2})
    host = Tab(app_host, "nights")
    assert [door.rpartition(" · ")[2] for door in texts(host, ".door")][:2] == ["Won by Bo", "Led by Ann"]
    apart = ["Anne 1 1 2.0 2.0", "Bo 1 2 13.0 2.0", "Ann 0 1 4.0 7.0"]
    assert texts(host.tap("The season"), ".season tbody tr") == apart
    assert "sat at one table" in host.tap("Merge them", spelling="Bo", name="Ann").text
    host.tap("Merge them", spelling="Anne", name="Ann")
    assert texts(host, ".season tbody tr") == ["Ann 1 2 3.0 2.0", "Bo 1 2 13.0 2.0"]
    assert "Anne" not in store.regulars.roster()
    assert texts(host.tap("Part"), ".season tbody tr") == apart
    host.tap("Merge them", spelling="Anne", name="Ann")
    assert texts(host.tap("Block, double-6"), ".season tbody tr")[0] == "Bo 1 1 5.0 5.0"
    store.nights.delete(first.night.id)
    assert store.regulars.merged() == {}


def test_the_season_parts_two_people_of_one_name_and_the_next_night_asks_which(app_host):
    first = past_night(app_host.store, {"Ann": 2, "Bo": 10})
    past_night(app_host.store, {"Ann": 8, "Bo": 10})
    host, ann = Tab(app_host, "nights?view=season"), first.player("Ann")
    host.send(host.page.select_one("select[aria-label='The name']")["data-change"], ann.regular)
    host.tap("Count it for them", player=ann.id, name="Ann 2")
    assert texts(host, ".season tbody tr")[:2] == ["Ann 2 1 1 2.0 2.0", "Ann 1 1 8.0 8.0"]
    assert "Ann and Ann 2 have both played here" in host.go("night").tap("Ann").text


def test_reopening_a_game_after_its_final_brings_back_its_codes_and_seats(app_host):
    store, night = app_host.store, Evening(app_host.store, "Ann Bo Cy", "Di Ed Flo", rounds=1)
    night.phone("d", "Di", table=1)
    night.play(1, Ann=1, Bo=2, Cy=3, Di=40, Ed=50, Flo=60)
    host = Tab(app_host, "night?view=again").tap("A final").tap("Start")
    final, app_host.lan = store.nights.tonight().id, True

    def phone(device):
        return identify(app_host, {DEVICE_COOKIE: device * 32, KEY_COOKIE: night.tables[1].key}, False)

    di = Tab(app_host)
    di.ctx.visitor = phone("d")
    assert "You are in “Final”. Go to Table 1." in di.go("night").text and phone("e") is None
    assert "Go to" not in di.tap("Save", amount="4").text and di.reply.status == 200
    for closing, opening in ((final, night.night.id), (night.night.id, final), (final, night.night.id)):
        host.go(f"nights?night={closing}").tap("Close the game").tap("Close it")
        host.go(f"nights?night={opening}").tap("Reopen and play on")
        assert store.tables.opened_by(night.tables[0].key) == store.tables.of(opening)[0].id
        assert store.players.seated_on("d" * 32).table == phone("d").table == store.tables.of(opening)[-1].id


def test_a_podium_and_certificates_follow_the_last_round(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", rounds=1)
    night.play(1, Ann=5, Bo=9)
    assert not Tab(app_host, "big").page.select(".podium")
    assert not Tab(app_host, f"nights?night={night.night.id}").buttons("Champion's certificate")
    night.play(1, Cy=3, Di=5)
    assert texts(Tab(app_host, "big"), ".podium li") == ["Cy 1", "Ann, Di 2"]
    phone = Tab(app_host, "night?view=watch", table=night.table).tap("Winner's certificate")
    assert "Ann is the Winner at Table 1 With a total of 5" in phone.text
    assert "another table" in phone.go("night?view=certificate&hall=1").text
    host = Tab(app_host, f"nights?night={night.night.id}").tap("Champion's certificate")
    assert "Cy is the Undisputed Domino Champion" in host.text


@pytest.mark.parametrize(
    "address",
    ["night", "night?view=again", "night?view=manage", "night?view=certificate", "nights?view=season"],
)
def test_a_phone_on_its_own_hears_nothing_of_a_laptop(app_host, address):
    Evening(app_host.store, "Ann Bo", "Cy Di", rounds=1).play(1, Ann=5, Bo=9)
    tab = Tab(app_host)
    tab.ctx.visitor = replace(tab.ctx.visitor, alone=True)
    said = tab.go(address).text.lower()
    assert "ann" in said and not any(word in said for word in ("laptop", "phones", "code", "big screen"))

"""Game night's screens, with no server and no browser."""

import json
import time

import pytest
from evening import Evening
from knowing import seen_of, show
from tabs import Tab

from lastbone.screens.night.routes import SCORES_URL


@pytest.fixture
def night(app_host):
    return Evening(app_host.store, "Ann Bo", rounds=2)


def seated(app_host, night, name):
    return Tab(app_host, "night", table=night.player(name).table).tap(name)


def texts(tab, selector):
    return [found.get_text(" ", strip=True) for found in tab.page.select(selector)]


def test_a_conflict_shows_both_scores_to_the_host_and_the_player(app_host, night):
    ann, bo = seated(app_host, night, "Ann"), seated(app_host, night, "Bo")
    night.play(1, Ann=35)
    ann.tap("Save", amount="53")
    assert ann.reply.status == 200
    host = Tab(app_host, "night")
    for tab in (ann, host):
        assert "round 1: 53, typed as a total" in tab.text
        assert "On the card: 35, typed as a total, by the host" in tab.text
    assert not bo.redraw().page.select(".waiting")
    assert not host.tap("Use this score").page.select(".waiting")
    assert "Saved: 53" in ann.redraw().text
    assert "Accepted by the host" in ann.tap("Change").text


def test_the_host_finds_a_waiting_score_even_with_no_night_open(app_host, night):
    ann = seated(app_host, night, "Ann")
    app_host.store.nights.close(night.night.id)
    ann.tap("Save", amount="53")
    host = Tab(app_host, "night")
    assert "It came after that game was closed" in host.text
    host.tap("Discard it").go(f"night?table={night.table}&player={night.player('Ann').id}&round=1")
    assert "not used" in host.text and "taken off by the host" in host.text
    assert "Accepted by the host" in host.tap("Use it").text


def test_a_player_gets_back_in_from_a_new_browser_with_the_hosts_yes(app_host, night):
    old = seated(app_host, night, "Ann").tap("Save", amount="7")
    new = Tab(app_host, "night", table=night.table).tap("I am Ann")
    number = new.text.partition("Show the host this number: ")[2][:2]
    host = Tab(app_host, "night")
    assert f"It shows the number {number}." in host.text
    host.tap("Let it in")
    assert "Saved: 7" in new.redraw().text
    assert "Tap your name" in old.redraw().text


def test_tapping_a_name_that_has_scores_asks_the_host(app_host, night):
    night.play(1, Bo=9)
    phone = seated(app_host, night, "Bo")
    assert "Waiting for the host to let you be Bo" in phone.text
    assert night.player("Bo").device is None
    assert not phone.tap("Never mind").page.select(".waiting")


def test_the_table_sees_who_changed_a_finished_round(app_host, night):
    ann, bo = seated(app_host, night, "Ann").tap("Save", amount="91"), seated(app_host, night, "Bo")
    assert "Changed after the round" not in bo.tap("I went out").text
    ann.redraw().tap("Ann, round 1")
    assert not ann.buttons("Undo")
    ann.tap("Save", amount="12")
    (change,) = texts(bo.redraw(), ".late li")
    assert "round 1: 12, typed as a total, in place of 91" in change and change.endswith("by Ann")
    host = Tab(app_host, "night").tap("Ann, round 1").tap("Undo")
    assert "taken off by the host" in host.text
    host.tap("Undo")
    assert "left out of everyone's total" in host.text and night.totals()["Ann"] == 91
    host.tap("Reopen the round")
    assert (
        sum("undid" in change and change.endswith("the host") for change in texts(bo.redraw(), ".late li"))
        == 2
    )


def test_only_the_hall_has_a_champion_when_there_are_several_tables(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", rounds=1)
    night.play(1, Ann=5, Bo=9, Cy=3, Di=8)
    for address in ("night", f"big?table={night.table}"):
        assert texts(Tab(app_host, address), ".champion p")[0] == "Winner at Table 1"
    assert texts(Tab(app_host, "big"), ".champion")[0].startswith(
        "Undisputed Domino Champion of the Universe Cy"
    )


def test_the_big_screen_goes_on_to_the_new_game_and_an_old_one_is_plainly_closed(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", game="all-fives", rounds=None)
    night.host.change_table(night.table, "Table 1", 5, None, 75)
    night.play(1, "points", Ann=5)
    walls = [
        Tab(app_host, "night").tap("Big screen").tap("Table 2"),
        Tab(app_host, f"big?night={night.night.id}"),
    ]
    host = Tab(app_host, "night").tap("New game")
    assert "The first to 75 wins." in host.text
    assert "First to 75" in host.tap("Start", title="Second").text and "5 tiles each." in host.text
    assert [wall.redraw().page.h1.get_text() for wall in walls] == ["Second", "Second"]
    assert "Ann" not in walls[0].text
    assert "closed" in Tab(app_host, f"big?night={night.night.id}").text
    for view in ("", "&view=manage", f"&player={night.player('Ann').id}"):
        assert not host.go(f"night?table={night.table}{view}").page.select("[data-post], form")
    assert host.go(f"night?table={night.table}").page.h1.get_text() == "Closed"


def test_a_table_is_added_to_a_game_played_to_a_target(app_host):
    night = Evening(app_host.store, "Ann Bo", game="block")
    night.host.change_table(night.table, "Table 1", None, None, 75)
    assert "First to 75" in Tab(app_host, "night?view=manage").tap("Add the table", names="Cy, Di").text


def test_a_pasted_list_is_shown_as_understood_before_it_is_used(app_host):
    pasted = {"names 0": "No.\tName\n1\tAnn Lee\n2\tBo Ray"}
    host = Tab(app_host, "night").tap("Start", **pasted)
    assert app_host.store.nights.tonight() is None
    assert texts(host, ".understood li") == ["Ann Lee", "Bo Ray"]
    assert "Not taken for names: “No.” and “Name”." in host.text
    host.tap("Start")
    assert [player.name for player in app_host.store.players.at(1)] == ["Ann Lee", "Bo Ray"]


def test_two_names_a_line_can_be_taken_apart(app_host):
    host = Tab(app_host, "night").tap("Start", **{"names 0": "Ann, Bo\nCy, Di"})
    assert texts(host, ".understood li") == ["Ann, Bo", "Cy, Di"]
    host.tap("Several a line").tap("Start")
    assert [player.name for player in app_host.store.players.at(1)] == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
def test_an_export_is_named_for_the_local_day(app_host, night, monkeypatch):
    app_host.store.database.change("UPDATE nights SET started_at = '2026-03-07T03:30:00+00:00'")
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "PST8")
        time.tzset()
        reply = Tab(app_host).post(f"/api/nights/{night.night.id}.csv", None)
    time.tzset()
    assert "last-bone-2026-03-06.csv" in reply.headers["content-disposition"]


def test_a_full_disk_is_a_reason_to_send_again_not_a_refusal(app_host, night):
    host, database = Tab(app_host), app_host.store.database

    def send(number):
        fields = {
            "id": f"{number:032}",
            "player": night.player("Ann").id,
            "round": 1,
            "kind": "total",
            "amount": number,
        }
        return host.post(SCORES_URL, json.dumps(fields).encode())

    database.rows("PRAGMA max_page_count = 1")
    number, reply = next((n, reply) for n in range(200) if (reply := send(n)).status != 200)
    assert (reply.status, "disk is full" in reply.body.decode()) == (507, True)
    database.rows("PRAGMA max_page_count = 100000")
    assert send(number).status == 200
    assert len(night.card().sheet.entries) == number + 1


def test_the_set_up_takes_any_number_for_the_double_blank(app_host):
    host = Tab(app_host, "night").tap("Chicken Foot")
    for typed in ("100", "", "lots"):
        host.send(host.page.select_one("input[name=double-blank]")["data-change"], typed)
    assert "cannot be 'lots'" in host.text
    host.tap("Start", **{"names 0": "Ann and Bo"})
    (sheet,) = app_host.store.sheets(1)
    assert (sheet.night.house_rules["double-blank"], len(sheet.players)) == ("100", 2)
    show(host, "hand", seen_of("", "0-0 2-1")).tap("Bo").tap("Yes: finish the round")
    assert texts(host, ".grid .sum") == ["0", "103"]

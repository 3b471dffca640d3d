"""A score stays on the phone, in plain sight, until it is saved or its owner discards it."""

from datetime import datetime, timedelta

import pytest
from browsing import button, see, tap, tap_in
from evening import Evening
from playwright.sync_api import expect

resource = pytest.importorskip("resource")


def type_total(page, total):
    page.get_by_label("Total for Ann").fill(str(total))
    page.get_by_label("Total for Ann").press("Enter")


@pytest.fixture
def join(lan_app, visit):
    def as_ann(night):
        page = visit(lan_app.url("night", night.tables[0].key))
        tap(page, "Ann")
        see(page, "Round 1")
        return page

    return as_ann


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="another process cannot be limited here")
def test_a_score_outlasts_a_disk_that_takes_no_writes_and_a_reload(lan_app, join):
    ann = join(Evening(lan_app.store, "Ann Bo"))
    resource.prlimit(lan_app.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    type_total(ann, 53)
    for _ in range(2):
        see(ann, "Your score is saved here. That could not be saved")
        see(ann, "Ann, round 1: 53")
        ann.reload()
    resource.prlimit(lan_app.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    see(ann, "Saved: 53")
    expect(ann.locator(".status .note")).to_have_count(0)


def test_an_offline_score_meets_a_newer_one_and_a_new_game(lan_app, join, visit):
    night = Evening(lan_app.store, "Ann Bo")
    ann, host = join(night), visit(lan_app.url("night", lan_app.store.keys.host))
    ann.route("**/api/scores", lambda route: route.abort())
    type_total(ann, 53)
    see(ann, "Ann, round 1: 53")
    type_total(host, 35)
    see(host, "1 of 2 are in")
    ann.unroute("**/api/scores")
    see(host, "On the card: 35")
    tap(ann, "Discard it")
    expect(host.locator(".waiting")).to_have_count(0)

    tap(ann, "Change")
    ann.route("**/api/scores", lambda route: route.abort())
    type_total(ann, 36)
    tap(host, "New game")
    tap(host, "Start")
    see(host, "0 of 2 are in")
    ann.unroute("**/api/scores")
    see(ann, "The host can accept it.")
    tap(host, "Use this score")
    expect(ann.locator(".waiting")).to_have_count(0)
    assert [entry.amount for entry in night.card().sheet.entries] == [35, 36]


def test_scores_that_cannot_reach_the_laptop_are_shown_large_with_the_reason(lan_app, join):
    night = Evening(lan_app.store, "Ann Bo")
    ann = join(night)
    tap(ann, "Tap in tiles")
    tap_in(ann, [(6, 2), (0, 0)])
    save = button(ann, "Save my tiles")
    see(ann, "2 tiles:")
    lan_app.kill()
    save.click()
    see(ann, "Ann, round 1: 58, from 6-2 0-0")
    view = ann.get_by_role("dialog", name="Scores that are not saved")
    expect(view).to_be_hidden()
    ann.clock.set_system_time(datetime.now() + timedelta(minutes=1))
    see(view, "at a new address")
    total = view.locator("strong")
    expect(total).to_have_text("58")
    assert total.bounding_box()["height"] > 50
    tap(view, "Keep trying")
    tap(ann, "Show large")
    tap(view, "The host has entered it")
    expect(view).to_be_hidden()
    expect(ann.get_by_text("Ann, round 1")).to_be_hidden()


def test_a_refused_score_is_kept_without_holding_up_the_next(lan_app, join):
    ann = join(Evening(lan_app.store, "Ann Bo"))
    type_total(ann, 9000)
    see(ann, "Not saved. Ann, round 1: 9000. 9000 is too much")
    ann.reload()
    see(ann, "9000 is too much")
    tap(ann, "I went out")
    see(ann, "Saved: Went out")
    tap(ann, "Discard")
    expect(ann.locator(".status .note")).to_have_count(0)


def test_points_tapped_offline_show_at_once_and_a_hung_storage_stops_nothing(lan_app, join):
    night = Evening(lan_app.store, "Ann Bo", game="all-fives", rounds=None)
    ann = join(night)
    ann.add_init_script("indexedDB.open = () => ({})")
    ann.reload()
    tap(ann, "+15")
    see(ann, "Scored in play: 15")
    ann.context.set_offline(True)
    for points in ("+10", "+5", "+20"):
        tap(ann, points)
    expect(ann.locator(".unsent")).to_have_text("+10 +5 +20 on the way")
    see(ann, "Keep this page open.")
    button(ann, "Discard").last.click()
    expect(ann.locator(".unsent")).to_have_text("+10 +5 on the way")
    ann.context.set_offline(False)
    see(ann, "Scored in play: 30")
    expect(ann.locator(".unsent")).to_be_hidden()
    assert night.totals()["Ann"] == 30

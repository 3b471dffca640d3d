"""Game night at phone size."""

import re

from browsing import button, sample, see, send_photo, tap, tap_in
from evening import Evening
from playwright.sync_api import expect

from lastbone.game import rules_for

SAVE = re.compile(r"[sS]ave (my|as .*) tiles$")
AWKWARD = "![x](y) <b>李"


def points(name):
    return rules_for().hand_score(sample(name).tiles)


def join(app, visit, name):
    (table,) = app.store.tables.of(app.store.nights.tonight().id)
    page = visit(app.url("night", table.key))
    tap(page, name)
    see(page, "Round 1")
    return page


def type_total(page, name, total):
    box = page.get_by_label(f"Total for {name}", exact=True)
    box.fill(str(total))
    box.press("Enter")


def expect_totals(page, totals):
    expect(page.locator(".grid tbody bdi")).to_have_text(list(totals))
    expect(page.locator(".grid .sum")).to_have_text([str(total) for total in totals.values()])


def test_three_rounds_with_photos_a_correction_a_reload_and_a_restart(lan_app, visit):
    app = lan_app
    host = visit(app.url("night", app.store.keys.host))
    assert "key" not in host.url
    host.get_by_label("Names").fill(f"Ann, Bo\n{AWKWARD}")
    tap(host, "Start")
    tap(host, "To the scorecard")
    ann, bo = join(app, visit, "Ann"), join(app, visit, "Bo")

    # Round 1: a photo, a double tap on "I went out", and a total typed by the host.
    tap(bo, "Note which double opened")
    tap(bo, "15-15")
    see(ann, "The double 15 opened")
    send_photo(ann, sample("hand-numerals").path, "Photograph my tiles")
    tap(ann, SAVE)
    see(bo, f"Still to come: Bo and {AWKWARD}")
    type_total(host, AWKWARD, 40)
    expect(bo.get_by_text("Still to come: Bo", exact=True)).to_be_visible()
    button(bo, "I went out").dblclick(delay=80)
    see(ann, "Round 2 of 3")
    see(bo, "Who has the double 14?")
    assert len(app.store.entries.at(1)) == 3

    # Round 2: a reload in the middle of checking a photo, and one tile claimed twice.
    send_photo(bo, sample("hand-pips").path, "Photograph my tiles")
    expect(button(bo, SAVE)).to_be_visible()
    bo.reload()
    tap(bo, SAVE)
    tap(ann, "Tap in tiles")
    tap_in(ann, sample("hand-pips").tiles[:1])
    see(ann, "is also in Bo's hand")
    tap(ann, "Back")
    tap(ann, "I went out")
    type_total(host, AWKWARD, 7)

    # A correction to round 1, with its photo in view, and another that is undone.
    see(host, "Round 3 of 3")
    host.get_by_title("Ann, round 1").click()
    expect(host.get_by_alt_text("The photo that was scored")).not_to_have_js_property("naturalWidth", 0)
    for total in (12, 999):
        type_total(host, "Ann", total)
        expect(host.locator(".total strong")).to_have_text(str(total))
    tap(host, "Undo")
    expect(host.locator(".total strong")).to_have_text("12")
    expect(host.locator(".history li")).to_have_count(3)
    tap(host, "Back")

    # Round 3: a photo and a score wait on the phones while the server is down.
    see(host, "Round 3 of 3")
    see(ann, "Round 3 of 3")
    see(bo, "Round 3 of 3")
    app.kill()
    see(ann, "Looking for the laptop")
    send_photo(ann, sample("rack").path, "Photograph my tiles")
    tap(bo, "I went out")
    see(ann, "Your photo is saved here")
    see(bo, "Your score is saved here")
    address = bo.url
    bo.goto("about:blank")
    app.start()
    bo.goto(address)
    tap(ann, SAVE)
    see(host, "2 of 3 are in")
    type_total(host, AWKWARD, 3)

    totals = {AWKWARD: 50, "Bo": points("hand-pips"), "Ann": 12 + points("rack")}
    for page in (host, ann, bo):
        expect_totals(page, totals)
        expect(page.locator(".champion h2")).to_have_text(AWKWARD)
    tap(host, "Big screen")
    see(host, "Undisputed Domino Champion of the Universe")
    expect(host.locator(".chart polyline")).to_have_count(3)


def test_a_player_is_offered_nothing_of_the_hosts_or_a_neighbours(lan_app, visit):
    night = Evening(lan_app.store, "Ann Bo")
    ann = join(lan_app, visit, "Ann")
    ann.goto(lan_app.url("table"))
    see(ann, "Hold the camera high")
    send_photo(ann, sample("table-long-beach-bones").path)
    send_photo(ann, sample("rack").path, "Photograph my tiles")
    see(ann, "Photographed")
    assert night.card().sheet.notes[1].layout

    other = visit(lan_app.url("night?view=manage", night.tables[0].key))
    expect(button(other, "Ann")).to_be_disabled()
    tap(other, "Bo")
    other.get_by_title("Ann, round 1").click()
    see(other, "Nothing has been entered")
    expect(other.locator("[data-post], .photo")).to_have_count(0)
    other.goto(lan_app.url("nights"))
    see(other, "Scorecard")
    expect(other.get_by_text("Past nights")).to_have_count(0)


def test_one_device_serves_a_table_and_the_night_is_exported_deleted_and_imported(app, visit, tmp_path):
    night = Evening(app.store, "Ann Bo Cy")
    host = visit(app.url("night"))
    send_photo(host, sample("three-hands").path, "One photo of every hand")
    see(host, "Whose is hand A?")
    for label in ("Bo", re.compile("ave round")):
        tap(host, label)
    see(host, "Round 2 of 3")
    totals = night.totals()
    assert sum(totals.values()) == points("three-hands")

    tap(host, "Players and rounds")
    button(host, "Turn help on").first.click()
    host.get_by_label("Someone has just arrived").fill("Ann")
    tap(host, "Add")
    see(host, "Ann 2 joins from round 2")
    tap(host, "Back")
    see(host.locator(".grid"), "help is on")
    tap(host, "Players and rounds")
    tap(host, "End the game now")
    tap(host, "End it")
    see(host, "Game over")
    totals = dict(sorted(totals.items(), key=lambda item: item[1])) | {"Ann 2": 0}  # who has played no round

    tap(host, "Print, export or close")
    for label, name in (("Spreadsheet (CSV)", "night.csv"), ("Backup (JSON)", "night.json")):
        with host.expect_download() as download:
            host.get_by_role("link", name=label).click()
        download.value.save_as(tmp_path / name)
    assert "Table 1,Ann 2," in (tmp_path / "night.csv").read_text("utf-8-sig")
    tap(host, "Delete the night")
    tap(host, "Delete it for good")
    see(host, "None yet")
    assert app.store.database.rows("SELECT id FROM photos") == []

    uploader = host.get_by_label("A JSON file that Last Bone exported")
    uploader.set_input_files(tmp_path / "night.csv")
    see(host, "not JSON")
    uploader.set_input_files(tmp_path / "night.json")
    tap(host, re.compile("^Friday"))
    tap(host, "Reopen and play on")
    see(host, "Game over")
    expect_totals(host, totals)


def test_all_fives_is_scored_during_play_and_lost_wifi_loses_nothing(lan_app, visit):
    night = Evening(lan_app.store, "Ann Bo", game="all-fives", rounds=None)
    ann = join(lan_app, visit, "Ann")
    button(ann, "+15").dblclick()
    see(ann, "Scored in play: 15")
    ann.context.set_offline(True)
    tap(ann, "+10")
    see(ann, "Your score is saved here")
    ann.context.set_offline(False)
    see(ann, "Scored in play: 25")
    night.play(1, Bo="5-3 4-2 6-6")
    tap(ann, "I went out")
    expect_totals(ann, {"Ann": 50, "Bo": 0})

"""The built site on a plain file server, in a subfolder. Starting Python is slow, so each test does a lot."""

import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from browsing import agree_to_every_group, button, sample, see, send_photo, tap
from evening import Evening
from PIL import Image
from playwright.sync_api import Error, expect
from pocketing import expect_score, expect_totals, go, held, points, stand_in, totals_in, type_total
from released import SECOND, facts_of, just_used
from running import PATIENCE, wait_for
from static_host import reached, store_as_released

from lastbone.hosts.pocket import site as building
from lastbone.night.archive import export_night, import_night

SAVE = re.compile(r"[sS]ave (my|as .*) tiles$")
FREEZE_AFTER_ONE_BLOCK = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...block) {
    put.apply(this, block);
    new BroadcastChannel("test").postMessage("saving");
    for (;;);
  };
}"""


@pytest.fixture
def page(host, visit):
    """A first visit to `#score`, on which Python has not started yet."""
    opened = visit(f"{host.url}#score")
    opened.context.set_default_timeout(2 * PATIENCE * 1000)
    expect.set_options(timeout=2 * PATIENCE * 1000)
    return opened


@pytest.fixture
def game_on(host, phone, store, tmp_path):
    """A page of a night that began on the laptop, in which only Ann's score for round 2 is missing."""
    night = Evening(store, "Ann Bo")
    night.play(1, Ann=7, Bo="")
    night.play(2, Bo="")
    (tmp_path / "night.json").write_text(export_night(store, night.night.id), "utf-8")
    page = phone().new_page()
    page.goto(f"{host.url}#nights")
    page.locator("[data-upload]").set_input_files(tmp_path / "night.json")
    tap(page, re.compile("^Friday"))
    tap(page, "Reopen and play on")
    go(page, "night")
    expect_totals(page, {"Ann": 7, "Bo": 0})
    return page


def test_a_game_is_scored_from_photos_and_carries_on_with_no_network(host, page, kept, store, tmp_path):
    go(page, "night")
    page.get_by_label("Names").fill("Ann, Bo")
    tap(page, "Start")
    go(page, "night?player=1&round=1")
    send_photo(page, sample("hand-numerals").path)
    tap(page, SAVE)
    see(page, "may clear your scores")
    go(page, "night")
    type_total(page, "Bo", 0)
    totals = {"Ann": points("hand-numerals"), "Bo": 0}
    see(page, "Round 2")
    assert kept(page) == totals

    host.stop()
    page.context.set_offline(True)
    page.reload()
    reached(page, "started")
    expect_totals(page, totals)
    go(page, "night?player=1&round=1")
    expect(page.locator("img.photo")).not_to_have_js_property("naturalWidth", 0)
    go(page, "night?player=2&round=2")
    send_photo(page, sample("hand-pips").path)
    tap(page, SAVE)
    go(page, "night")
    type_total(page, "Ann", 0)
    totals["Bo"] = points("hand-pips")
    expect_totals(page, totals)

    go(page, "nights?night=1")
    with page.expect_download() as download:
        page.locator("a[href$='.json']").click()
    import_night(store, download.value.path().read_bytes())
    assert totals_in(store) == totals
    assert len(store.photos.jpegs(json.loads(download.value.path().read_bytes())["photos"])) == 2


def test_a_photo_chosen_before_python_has_started_is_scored_and_bad_files_are_refused(page):
    hand = sample("hand-numerals")
    page.locator("[data-photo]").set_input_files(hand.path)
    expect(page.locator("progress")).to_be_visible()
    assert page.locator("body").get_attribute("data-started") is None
    expect_score(page, points("hand-numerals"))

    def choose(content):
        page.locator("[data-photo]").set_input_files(
            {"name": "a", "mimeType": "image/jpeg", "buffer": content}
        )

    # A phone's photo: large, and stored on its side.
    upright, file, exif = Image.open(sample("hand-pips").path), io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    large = upright.resize([round(side * 4200 / max(upright.size)) for side in upright.size])
    large.rotate(90, expand=True).save(file, "JPEG", exif=exif)
    choose(file.getvalue())
    expect_score(page, points("hand-pips"))
    shown = page.locator("svg image").first
    ratio = float(shown.get_attribute("width")) / float(shown.get_attribute("height"))
    assert ratio == pytest.approx(upright.width / upright.height, abs=0.01)

    for content, message in (
        (b"not a picture", "not a photo that this browser can open"),
        (hand.path.read_bytes()[:40000], "cut short"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "cannot open HEIC"),
    ):
        choose(content)
        see(page, message)
    expect_score(page, points("hand-pips"))


def test_every_screen_works_with_samples_a_learnt_set_and_the_back_button(page):
    errors = []
    page.on("console", lambda message: message.type in ("error", "warning") and errors.append(message.text))
    tap(page.locator("nav"), "Learn")
    page.wait_for_url("**/#learn")
    page.go_back()
    page.locator("body[data-address='score']").wait_for()

    reached(page, "ready")
    go(page, "my-set")
    send_photo(page, sample("hand-numerals").path)
    agree_to_every_group(page)
    page.get_by_label("Name of the set").fill("Gran's")
    tap(page, re.compile("learn them"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert "my-set/truth.jsonl" in zipfile.ZipFile(download.value.path()).namelist()

    for address, name in (("score", "hand-numerals"), ("table", "table-long-beach-bones")):
        go(page, address)
        button(page, sample(name).title).click()
        expect(page.locator("svg image").first).to_have_attribute("href", re.compile("^blob:"))
    go(page, "score")
    expect_score(page, points("hand-numerals"))
    for screen in ("home", "child", "first-game", "lesson", "practice", "night", "nights"):
        go(page, screen)
        expect(page.locator("h1")).to_be_visible()
    assert not errors


def test_a_tab_killed_while_saving_loses_nothing_and_a_second_tab_takes_over(game_on, kept):
    page, context, address = game_on, game_on.context, game_on.url
    page.evaluate("() => void (new BroadcastChannel('test').onmessage = () => (document.title = 'saving'))")
    page.workers[0].evaluate(FREEZE_AFTER_ONE_BLOCK)
    type_total(page, "Ann", 20)
    expect(page).to_have_title("saving")
    expect_totals(page, {"Ann": 7})
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")

    first = context.new_page()
    first.goto(address.replace("#", "manifest.json#"))
    assert kept(first) == {"Ann": 7, "Bo": 0}
    # This tab misses the news of the next one, as it would if it were asleep.
    first.add_init_script("BroadcastChannel = class { postMessage() {} }")
    first.goto(address)
    reached(first, "started")
    expect_totals(first, {"Ann": 27, "Bo": 0})

    second = context.new_page()
    second.goto(address)
    reached(second, "started")
    type_total(first, "Bo", 5)
    see(first, "open in another tab")
    assert kept(second) == {"Ann": 27, "Bo": 0}
    tap(first, "Use it here")
    second.close()
    type_total(first, "Ann", 0)
    expect_totals(first, {"Ann": 27, "Bo": 5})
    assert kept(first) == {"Ann": 27, "Bo": 5}


def test_a_score_is_not_shown_as_saved_while_the_storage_is_full(game_on, host, kept):
    page = game_on
    page.workers[0].evaluate(
        """() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }"""
    )
    type_total(page, "Ann", 20)
    see(page, "storage is full")
    expect_totals(page, {"Ann": 7})
    assert kept(page)["Ann"] == 7
    page.workers[0].evaluate("() => void (IDBObjectStore.prototype.put = self.put)")
    expect_totals(page, {"Ann": 27})
    assert kept(page)["Ann"] == 27


def test_an_update_waits_for_the_next_start_and_comes_whole(game_on, host, site, kept, tmp_path, monkeypatch):
    page = game_on
    (tmp_path / "new.css").write_text(":root { --edition: new; }")
    monkeypatch.setattr(
        building, "stylesheets", lambda old=building.stylesheets: [*old(), tmp_path / "new.css"]
    )
    building.write_site(site, "https://example.org/bones")
    (styles,) = site.glob("page-*/styles.css")
    whole = styles.read_bytes()

    def is_new():
        return page.evaluate("getComputedStyle(document.body).getPropertyValue('--edition')") == "new"

    def update():
        return page.evaluate(
            """async () => {
          const worker = (await (await navigator.serviceWorker.ready).update()).installing;
          while (worker.state === "installing") await new Promise((next) => (worker.onstatechange = next));
          return worker.state;
        }"""
        )

    host.asked.clear()
    styles.write_bytes(whole[:100])
    assert update() == "redundant"
    styles.write_bytes(whole)
    assert update() == "installed"
    assert not [path for _, path, _ in host.asked if re.search("/(python|numpy|onnx|models)-", path)]
    type_total(page, "Ann", 20)
    expect_totals(page, {"Ann": 27})
    assert not is_new()

    host.stop()
    page.reload(wait_until="commit")
    reached(page, "started")
    assert is_new()
    expect_totals(page, {"Ann": 27, "Bo": 0})
    wait_for(lambda: len(page.evaluate("caches.keys()")) == 1)


def test_an_old_browser_and_one_that_stores_nothing_are_told_so(host, browser):
    page = browser.new_page()
    page.add_init_script("delete window.OffscreenCanvas")
    page.goto(host.url)
    see(page, "This browser is too old")

    expect.set_options(timeout=2 * PATIENCE * 1000)
    page = browser.new_page()
    stand_in(
        page.context, "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };"
    )
    page.goto(f"{host.url}#score")
    page.locator("[data-photo]").set_input_files(sample("hand-pips").path)
    expect_score(page, points("hand-pips"))
    see(page, "need the network next time")
    see(page, "scores will be lost when this page closes")


def test_what_release_4f64523_stored_opens_whole(host, phone, tmp_path):
    page = phone().new_page()
    page.goto(f"{host.url}manifest.json")
    store_as_released(page, just_used(SECOND / "pocket", tmp_path / "released"))
    for _ in ("upgraded", "reopened"):
        page.goto(f"{host.url}manifest.json")
        page.goto(f"{host.url}#night")
        reached(page, "started")
        expect_totals(page, {"Gran": 7, "Kit": 0})
        expect(page.get_by_title("Kit, round 2")).to_have_text("20")  # it was waiting in the outbox
        go(page, "nights?night=1")
        expect_totals(page, {"Gran": 110, "Kit": 0})
        page.get_by_title("Gran, round 1").click()
        expect(page.locator("img.photo")).to_have_attribute("src", re.compile("^blob:"))
        expect(page.locator("img.photo")).not_to_have_js_property("naturalWidth", 0)
        go(page, "table")
        expect(page.locator(".halves")).to_have_count(12)
        expect(page.locator(".halves[aria-label='5-2']")).to_have_count(1)  # the camera read 5-4
        assert held(page) == sorted(["10-7", "5-1", "14-11", "7-7", "14-3", "10-3"])
        go(page, "practice")
        assert held(page) == sorted(facts_of(SECOND)["pocket_practice_hand"])
        go(page, "my-set")
        see(page, "Gran's set")
        see(page, "In use")

"""The pocket edition in a browser whose storage is full, failing or refused. It starts from released data."""

import json
import re

import pytest
from browsing import button, see, tap
from playwright.sync_api import expect
from pocketing import expect_totals, go, stand_in, start_game, type_total
from released import SECOND, just_used
from static_host import reached, store_as_released

FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };"
FAILING = """{
  const { open } = IDBFactory.prototype;
  let failures = FAILURES;
  IDBFactory.prototype.open = function (...asked) {
    if (failures-- <= 0) return open.apply(this, asked);
    const request = { error: new DOMException("Connection lost.", "UnknownError") };
    setTimeout(() => request.onerror());
    return request;
  };
}"""
OLD_PHOTO_WAITS = """() => new Promise((done) => {
  indexedDB.open("lastbone").onsuccess = ({ target }) => {
    const transaction = target.result.transaction("outbox", "readwrite");
    transaction.objectStore("outbox").put({ id: "old", what: "photo", url: "/api/photos?", at: 0 });
    transaction.oncomplete = () => done();
  };
})"""
PHOTO_KEYS = """async () => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const facts = (await result(indexedDB.open("lastbone-data"))).transaction("facts").objectStore("facts");
  return (await result(facts.getAllKeys())).filter((key) => key.startsWith("photo ")).length;
}"""


@pytest.fixture
def page(host, phone, tmp_path):
    """Sunday is put away, with a photo. On Monday Gran has 7, and Kit's next 20 waits in the outbox."""
    opened = phone().new_page()
    opened.goto(f"{host.url}manifest.json")
    store_as_released(opened, just_used(SECOND / "pocket", tmp_path / "released"))
    return opened


def start(page, host, address, script=""):
    page.goto(f"{host.url}manifest.json")
    stand_in(page.context, script)
    page.goto(f"{host.url}#{address}")


def in_worker(page, script):
    page.workers[0].evaluate(f"() => {{ {script} }}")


def delete_sunday(page):
    go(page, "nights?night=1")
    tap(page, "Delete the night")
    tap(page, "Delete it for good")
    page.locator("body[data-address='nights']").wait_for()
    expect(button(page, re.compile("^Sunday"))).to_have_count(0)


def test_with_no_room_at_all_the_scores_open_export_and_stay_in_their_tab(page, host, kept):
    start(page, host, "night", FULL)
    reached(page, "started")
    expect_totals(page, {"Gran": 7, "Kit": 0})
    see(page, "storage is full")
    expect(page.get_by_text("storing nothing")).to_have_count(0)

    go(page, "nights?night=1")
    with page.expect_download() as download:
        page.locator("a[href$='.json']").click()
    assert len(json.loads(download.value.path().read_bytes())["photos"]) == 1
    delete_sunday(page)  # with the waiting score's strip up
    see(page, "too full to note that")

    go(page, "night")
    type_total(page, "Gran", 3)
    see(page, "Keep this page open")
    second = page.context.new_page()
    second.goto(host.url)
    see(second, "Go back to that tab")
    second.close()

    for place in (page, *page.workers):
        place.evaluate("() => void (IDBObjectStore.prototype.put = self.realPut)")
    expect_totals(page, {"Gran": 10, "Kit": 20})
    assert kept(page) == {"Gran": 10, "Kit": 20}
    start(page, host, "nights")
    see(page, "Monday")
    expect(page.get_by_text("Sunday")).to_have_count(0)


def test_deleting_a_night_makes_room_and_passing_errors_are_not_noticed(page, host, kept):
    start(page, host, "night", FAILING.replace("FAILURES", "2"))
    reached(page, "started")
    expect(page.get_by_title("Kit, round 2")).to_have_text("20")
    in_worker(page, FAILING.replace("FAILURES", "2"))
    type_total(page, "Gran", 3)
    expect_totals(page, {"Gran": 10, "Kit": 20})
    expect(page.locator(".problem")).to_have_count(0)

    # As in a real browser, there is room again only once a transaction has erased something.
    photos = page.evaluate(PHOTO_KEYS)
    in_worker(
        page,
        FULL
        + """{
      const erase = IDBObjectStore.prototype.delete;
      IDBObjectStore.prototype.delete = function (key) {
        const freed = () => (IDBObjectStore.prototype.put = self.realPut);
        if (typeof key === "string") this.transaction.addEventListener("complete", freed);
        return erase.call(this, key);
      };
    }""",
    )
    type_total(page, "Gran", 5)
    see(page, "storage is full")
    delete_sunday(page)
    see(page, "The night and its photos are gone.")
    assert page.evaluate(PHOTO_KEYS) == photos - 1
    go(page, "night")
    expect(page.get_by_title("Gran, round 3")).to_have_text("5")
    assert kept(page) == {"Gran": 10, "Kit": 20}


def test_scores_that_cannot_be_opened_are_not_shown_as_gone_or_written_over(page, host):
    start(page, host, "home", FAILING.replace("FAILURES", "Infinity"))
    see(page, "could not open your scores just now")
    expect(button(page, "Start a game")).to_have_count(0)
    stand_in(page.context, "")
    tap(page, "Play without saving")
    see(page, "scores will be lost when this page closes")
    start_game(page, "Ann, Bo")
    type_total(page, "Ann", 4)
    type_total(page, "Bo", 0)
    expect_totals(page, {"Ann": 4, "Bo": 0})

    second = page.context.new_page()
    second.goto(host.url)
    see(second, "Go back to that tab")
    second.close()
    expect_totals(page, {"Ann": 4, "Bo": 0})

    page.evaluate(OLD_PHOTO_WAITS)
    page.reload()
    see(page, "A photo is waiting. It is more than a day old.")
    reached(page, "started")
    expect_totals(page, {"Gran": 7, "Kit": 0})
    expect(page.get_by_title("Kit, round 2")).to_have_text("20")

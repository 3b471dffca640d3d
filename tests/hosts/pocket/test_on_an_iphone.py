"""An iPhone and its troubles, played by Chromium."""

import io
import json
import re
from contextlib import closing, suppress

from browsing import sample, see, send_photo, tap
from PIL import Image
from playwright.sync_api import Error, expect
from pocketing import expect_score, expect_totals, go, points, stand_in, start_game, type_total
from static_host import stored

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
)
SAFARI = """
delete self.ImageDecoder;
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, [limits]) {
    if (limits.shared && limits.maximum > MOST_PAGES) throw new RangeError("Out of memory");
    return new Memory(limits);
  },
});
"""
NEVER_WELCOMED = """new MutationObserver(
  () => (window.welcomed ||= document.body?.innerText.includes("Start a game")),
).observe(document, { subtree: true, childList: true });"""


def choose(page, picture):
    file = io.BytesIO()
    picture.save(file, "JPEG")
    page.locator("[data-photo]").set_input_files(
        {"name": "a", "mimeType": "image/jpeg", "buffer": file.getvalue()}
    )


def restore(page, file):
    with page.expect_file_chooser() as chooser:
        tap(page.locator("#notes"), "Restore a backup")
    chooser.value.set_files(file)


def test_a_game_begun_in_safari_is_carried_to_the_home_screen(host, phone):
    safari, app = (phone(user_agent=IPHONE).new_page() for _ in range(2))
    for page in (safari, app):
        stand_in(page.context, SAFARI.replace("MOST_PAGES", "16384"))
    safari.goto(host.url)
    see(safari, "Before your first game, tap Share and then Add to Home Screen")
    start_game(safari, "Ann, Bo")
    go(safari, "night?player=1&round=1")
    choose(safari, Image.new("L", (8064, 6048)))
    see(safari, "That photo has 49 million pixels")
    hand = Image.open(sample("hand-numerals").path)
    choose(safari, hand.resize([round(side * 4032 / max(hand.size)) for side in hand.size]))
    tap(safari, re.compile(r"[sS]ave (my|as .*) tiles$"))
    see(safari, "it starts empty")
    expect(safari.get_by_text("Before your first game")).to_have_count(0)
    with safari.expect_download() as download:
        tap(safari.locator("#notes"), "Back up everything")
    backup = download.value.path()
    safari.close()

    app.add_init_script("navigator.standalone = true")
    app.goto(host.url)
    see(app, "Played in the browser before?")
    restore(app, sample("rack").path)
    see(app, "not a whole backup")
    restore(app, backup)
    see(app, "Round 1 of 3")
    go(app, "night")
    type_total(app, "Bo", 0)
    expect_totals(app, {"Ann": points("hand-numerals"), "Bo": 0})

    # Closed at once after a change, and then opened after an update.
    app.add_init_script(NEVER_WELCOMED)
    for drawn_ahead in ("{}", '{"version": "older", "screens": []}'):
        app.goto(f"{host.url}manifest.json")
        app.evaluate("text => localStorage.setItem('lastbone previews', text)", drawn_ahead)
        app.goto(host.url)
        see(app, "Opening your scores")
        assert not app.evaluate("window.welcomed")
    see(app, "Round 2 of 3")
    assert not app.evaluate("window.welcomed")
    expect(app.get_by_text(re.compile("home.screen|browser before", re.IGNORECASE))).to_have_count(0)
    go(app, "night?player=1&round=1")
    expect(app.locator("img.photo")).to_have_attribute("src", re.compile("^blob:"))
    expect(app.locator("img.photo")).not_to_have_js_property("naturalWidth", 0)


def test_after_a_cut_off_download_and_with_no_camera_scores_are_typed_and_exported(host, phone):
    for name in ("pyodide.asm.wasm", "code.zip"):
        host.cut_off, page = name, phone(warm=True).new_page()
        page.goto(host.url)
        expect(page.locator("#notes")).to_have_text(
            re.compile(r"^Last Bone\s*Last Bone did not download whole[^(]*$")
        )
    host.cut_off = None
    stand_in(page.context, SAFARI.replace("MOST_PAGES", "1"))
    tap(page, "Try again")
    see(page, "The camera could not start")
    tap(page.locator(".note", has_text="The camera could not start"), "OK")
    start_game(page, "Ann, Bo")
    go(page, "night?player=1&round=1")
    send_photo(page, sample("hand-pips").path)
    see(page.locator(".status"), "You can still type scores")
    go(page, "night")
    type_total(page, "Ann", 12)
    type_total(page, "Bo", 0)
    expect_totals(page, {"Ann": 12, "Bo": 0})
    go(page, "nights?night=1")
    with page.expect_download() as download:
        page.locator("a[href$='.json']").click()
    assert (
        json.loads(download.value.path().read_bytes())["tables"][0]["players"][0]["entries"][0]["amount"]
        == 12
    )


def test_a_photo_that_killed_the_page_is_read_again_only_when_asked(host, phone, tmp_path):
    page = (context := phone()).new_page()
    stand_in(
        context, "self.createImageBitmap = () => new Promise(() => postMessage({ warning: 'Decoding' }));"
    )
    page.goto(f"{host.url}#score")
    page.locator("[data-photo]").set_input_files(sample("hand-pips").path)
    see(page, "Decoding")
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")
    page.close()

    stand_in(context, "")
    page = context.new_page()
    page.add_init_script("localStorage.setItem('lastbone previews', '{}')")
    for _ in range(2):
        page.goto(f"{host.url}manifest.json")
        page.goto(f"{host.url}#score")
        see(page, "closed while it was reading this photo")
    # With no screen drawn ahead, a photo that is chosen at once must still be read.
    page.locator("[data-photo]").set_input_files(sample("hand-numerals").path)
    assert page.locator("body").get_attribute("data-started") is None
    expect_score(page, points("hand-numerals"))
    tap(page, "Try again")
    expect(page.get_by_text(re.compile("A photo is waiting|your photo|Reading the tiles"))).to_have_count(0)
    # It is read, and takes its place before the photo that was taken after it.
    with closing(stored(page, tmp_path / "copy")) as store:
        assert store.database.row("SELECT count(seen) FROM lines")[0] == 2
    expect_score(page, points("hand-numerals"))

"""What to expect comes from the samples' labels and from the command line's own `hint_for`."""

import re
from dataclasses import replace

from browsing import button, sample, see, send_photo, tap, tap_in
from evening import Evening
from listening import device, told
from playwright.sync_api import expect

from lastbone.api.hints import hint_for, why_not
from lastbone.api.readings import check_reading
from lastbone.camera.doubts import Doubt
from lastbone.game import Tile, rules_for

RACK, TABLE = sample("rack"), sample("table-long-beach-bones")
# One of the rack's tiles is on the table, as it would be once played.
HAND = [tile for tile in map(Tile.of, RACK.tiles) if tile not in map(Tile.of, TABLE.tiles)]


def judged(app, page, slot, hand):
    (shot,) = app.store.drafts.shots(device(page), slot)
    return check_reading(shot.reading, rules_for(), hand)


def test_the_five_steps_from_photos(app, visit):
    page = visit(app.url("help"))
    send_photo(page, RACK.path)
    see(page, "Photograph the table")
    send_photo(page, TABLE.path)
    see(page, f"The table as last seen: {len(TABLE.tiles)} tiles.")
    expect(page.locator(".hand .held")).to_have_count(len(HAND))
    check = judged(app, page, "table", HAND)
    fitting, best = {play.tile for play in check.plays}, hint_for(check)
    assert 1 < len(fitting) < len(HAND)

    tap(page, "Can I go?")
    told(page, "Yes, you can go.")
    tap(page, "Which number?")
    expect(page.locator(".says .half-bone")).to_have_count(len({play.on for play in check.plays}))
    expect(page.locator(".ring.lit, .ring.target")).to_have_count(0)
    tap(page, "Which tiles?")
    expect(page.locator(".photo .ring.lit")).to_have_count(len(fitting))
    expect(page.locator(".ring.target")).to_have_count(0)
    tap(page, "Where?")
    expect(page.locator(".photo .ring.target")).to_have_count(len({at for p in check.plays for at in p.at}))
    tap(page, "Which is best?")
    told(page, f"Play {best.best.tile} on the {best.best.on}. {best.why}")
    expect(page.locator(".photo .ring.target")).to_have_count(1)

    for tile in (min(fitting - {best.best.tile}), min(set(HAND) - fitting)):
        tap(page, str(tile))
        told(page.get_by_role("dialog"), why_not(best, tile))
        tap(page, "Close")


def test_on_game_night_the_host_gives_help_and_shares_the_table(lan_app, visit):
    evening = Evening(lan_app.store, "Ann Bob")
    phone = visit(lan_app.url("help", evening.tables[0].key))
    told(phone, "Take your seat first")
    lan_app.store.players.take_seat(evening.player("Ann").id, device(phone))
    phone.reload()
    told(phone, "Help is off for you")
    manager = visit(lan_app.url(f"night?table={evening.table}&view=manage", lan_app.store.keys.host))
    button(manager, "Turn help on").first.click()
    see(phone, "Your table can see that help is on.")

    host = visit(lan_app.url(f"table?table={evening.table}&round=1", lan_app.store.keys.host), laptop=True)
    send_photo(host, TABLE.path)
    tap(host, re.compile("^Use this table"))
    see(host, "help is on")

    check = judged(lan_app, host, f"table:{evening.table}:1", HAND)
    fits = check.plays[0].tile
    stuck = next(tile for tile in HAND if check.status.why_not(tile))
    phone.get_by_text("Tap my tiles in").click()
    tap_in(phone, [stuck, fits])
    expect(phone.locator(".piece")).to_have_count(2)
    tap(phone, "Those are all my tiles")
    expect(phone.locator(".felt [data-tile]")).to_have_count(len(TABLE.tiles))
    expect(phone.locator("image")).to_have_count(0)  # the host's photo might show someone's rack
    tap(phone, "Can I go?")
    told(phone, 'Yes, you can go. Call "Last Bone!"')

    tap(manager, "Help is on")
    expect(button(phone, "Which number?")).to_have_count(0)


def test_a_doubtful_tile_is_never_answered_for_quietly(app, visit):
    page = visit(app.url("help"))
    send_photo(page, RACK.path)
    see(page, "Photograph the table")
    (shot,) = app.store.drafts.shots(device(page), "rack")
    first, *others = shot.reading.tiles
    doubted = replace(
        shot.reading, tiles=(replace(first, doubts=(Doubt("worded", text="Is that right?"),)), *others)
    )
    app.store.drafts.correct(device(page), shot, doubted)
    send_photo(page, TABLE.path)
    told(page, "I am not sure that I read every tile right")
    tap(page, "Can I go?")
    told(page, "If I have read the tiles right")
    see(page.locator(".piece.doubtful"), "Is that right?")

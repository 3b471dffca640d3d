"""Partners, and Mexican Train's common rules, scored by hand at phone size."""

from browsing import see, tap, tap_in
from evening import Evening
from playwright.sync_api import expect

from lastbone.game import preset


def test_a_partners_game_and_a_common_mexican_train_are_scored(app, visit):
    night = Evening(app.store, "Ann Bo Cy Di", game="block", rounds=1, **preset("block", "partners"))
    host = visit(app.url("night"))
    tap(host, "Ann went out")
    see(host, "1 of 4 are in")
    host.get_by_label("Total for Bo", exact=True).focus()
    for total, below in (("10", "Cy"), ("4", "Di")):
        host.keyboard.type(total + "\n")
        expect(host.get_by_label(f"Total for {below}", exact=True)).to_be_focused()
    host.keyboard.type("12")
    tap(host.locator(".roll li").last, "Save")
    expect(host.locator(".champion h2")).to_have_text("Ann & Cy")
    expect(host.locator(".grid .sum")).to_have_text(["22", "0"])

    host.get_by_title("Bo & Di, round 1").click()
    host.get_by_text("Bonus or penalty").click()
    host.get_by_label("Points", exact=True).fill("5")
    host.get_by_label("Reason").fill("Table talk")
    tap(host, "Give it")
    see(host, "Penalty of -5: Table talk")
    assert night.totals() == {"Ann": 22, "Bo": -5, "Cy": 22, "Di": -5}

    host.goto(app.url("night?view=certificate"))
    with host.expect_download() as shared:
        tap(host, "Share")
    assert shared.value.path().read_bytes().startswith(b"\x89PNG")

    app.store.nights.close(night.night.id)
    host.goto(app.url("night"))
    tap(host, "Mexican Train")
    host.get_by_text("Double-12, 3 rounds").click()
    host.get_by_label("House rules", exact=True).select_option("common")
    see(host, "Whoever lays a double must cover it at once.")
    tap(host, "Ann")
    tap(host, "Bo")
    expect(host.get_by_label("Names")).to_have_value("Ann\nBo\n")
    tap(host, "Start")
    see(host, "15 tiles each.")
    tap(host, "Ann went out")
    see(host, "1 of 2 are in")
    host.get_by_title("Bo, round 1").click()
    tap(host, "Tap in tiles")
    tap_in(host, [(0, 0), (3, 4)])
    see(host, "2 tiles:")
    tap(host, "Save as Bo's tiles")
    see(host.locator(".recap"), "Ann went out.")
    expect(host.locator(".grid .sum")).to_have_text(["0", "7"])

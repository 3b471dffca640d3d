import re

from browsing import button, see, tap
from listening import device, give_voices, hear, told
from playwright.sync_api import expect
from tabs import Tab

from lastbone.coach.lessons import LESSONS
from lastbone.screens.learn.practice_setup import saved_practice
from lastbone.screens.ui.voice import spoken


def lay(page, *tiles):
    for tile in tiles:
        held = button(page.get_by_role("group", name="Your tiles"), tile)
        held.click()
        expect(held).to_have_count(0)


def turn_to(page, number):
    tap(page, "Next")
    see(page, f"· {number} of")


def test_the_long_beach_bones_lesson_from_start_to_finish(app, visit):
    page = visit(app.url("learn"))
    tap(page, re.compile("^Long Beach Bones"))
    turn_to(page, 2)

    expect(button(page, "Next")).to_have_count(0)
    tap(page, "11-2")
    told(page, "No open end shows an 11 or a 2.")
    tap(page, "Draw")
    told(page, "You have a tile that fits, so you must play.")
    lay(page, "8-7")
    turn_to(page, 3)

    tap(page, "15-15")
    told(page, "The round starts with 12-12")
    lay(page, "12-12")
    turn_to(page, 4)
    turn_to(page, 5)

    lay(page, "12-7")
    tap(page, "End my turn")
    tap(page, "Try again")
    lay(page, "12-7", "12-3")
    turn_to(page, 6)
    turn_to(page, 7)

    page.reload()
    tap(page, "9-8")
    told(page, "First the double 5 needs one more five")
    lay(page, "13-5")
    turn_to(page, 8)
    lay(page, "7-7", "7-2", "14-7")
    turn_to(page, 9)
    tap(page, "Draw")
    lay(page, "9-8")
    turn_to(page, 10)

    lay(page, "6-4")
    told(page, "You were caught")
    tap(page, "Try again")
    tap(page, "Last Bone!")
    lay(page, "6-4")
    turn_to(page, 11)
    lay(page, "10-8")
    turn_to(page, 12)

    tap(page, "17")
    turn_to(page, 13)
    tap(page, "3")
    told(page, "Not 3.")
    tap(page, "53")
    turn_to(page, 14)
    tap(page, "Next")
    tap(page, "Other lessons")
    expect(button(page, re.compile("^Long Beach Bones"))).to_contain_text("Done")
    expect(page.get_by_text("Done", exact=True)).to_have_count(1)


def test_the_pages_that_only_other_games_have(app, visit):
    page = visit(app.url())
    for game in ("mexican-train", "concentration"):
        app.store.preferences.set(device(page), f"lesson {game}", (2, ()))
    page.goto(app.url("lesson?game=mexican-train"))
    tap(page, "1-0")
    told(page, "only fits a train that you may not play on now")
    lay(page, "5-1")
    told(page, "now it has a marker too")

    page.goto(app.url("lesson?game=concentration"))
    tap(page, "Place 1")
    told(page, "That tile has")
    tap(page, "Place 2")
    told(page, "They make 13, not 12.")
    tap(page, "Place 5")
    told(page, "That tile has")
    tap(page, "Place 1")
    turn_to(page, 3)


def test_child_mode_shows_few_words_and_reads_the_rest_with_a_local_voice(app, visit):
    page = visit(app.url("learn"))
    give_voices(page)
    tap(page, "Child mode")
    expect(button(page, "Child mode")).to_have_attribute("aria-pressed", "true")
    tap(page, "Pips")
    tap(page, re.compile("^Block"))
    hear(page, "The highest double starts the round")
    see(page, "Big double first")
    expect(page.locator(".says").get_by_text("The highest double starts the round")).to_be_hidden()
    expect(button(page, "6-4").locator("circle")).to_have_count(10)
    assert button(page, "6-4").bounding_box()["width"] > 100

    tap(page, "6-4")
    hear(page, "The round starts with double 5.")
    tap(page, "Read it to me")
    assert (
        page.evaluate("heard.slice(-2)") == [["The round starts with double 5. Lay that first.", "local"]] * 2
    )

    give_voices(page, local=False)
    see(page, "The highest double starts the round")
    assert page.evaluate("heard") == []


def reopened(tab, title):
    tab = Tab(tab.ctx.app, "learn", device=tab.ctx.visitor.device)
    return tab.send(
        next(b for b in tab.page.select(".lessons button") if b.b.get_text() == title)["data-tap"]
    )


def test_a_lesson_carries_on_in_the_middle_of_a_page_after_the_app_is_closed(app_host):
    tab = Tab(app_host, "lesson?game=mexican-train")
    tab.send(tab.page.select_one(".hand [data-key='6-3']")["data-tap"])
    tab = reopened(tab, "Mexican Train")
    assert not tab.page.select(".hand [data-key='6-3']")
    for tile in ("4-3", "4-1"):
        tab.send(tab.page.select_one(f".hand [data-key='{tile}']")["data-tap"])
    tab.tap("End my turn").tap("Next")
    assert "2 of 7" in tab.go("learn").text and "· 2 of 7" in reopened(tab, "Mexican Train").text
    assert "· 1 of" in reopened(tab, "Block").text


def test_a_lessons_practice_round_asks_before_replacing_a_game(app_host):
    tab = Tab(app_host, "practice").tap("Deal")
    before = saved_practice(tab.ctx)
    tab.ctx.prefer("lesson block", (len(LESSONS["block"].pages) + 1, ()))
    assert "Long Beach Bones will be lost" in tab.go("lesson?game=block").tap("Play a practice round").text
    assert saved_practice(tab.tap("Carry on with it").ctx) == before and tab.ctx.screen == "practice"
    tab.go("lesson?game=block").tap("Play a practice round").tap("Replace it")
    assert saved_practice(tab.ctx).match.rules.name == "block" and "· 1 of" in reopened(tab, "Block").text


def test_tiles_are_spoken_as_they_are_said_at_the_table():
    assert (
        spoken("Play 6-0, then 0-0 on a double-15 set.")
        == "Play 6 blank, then double blank on a double-15 set."
    )

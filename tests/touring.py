"""A walk through every screen with a whole evening in it."""

import re
from random import Random

from browsing import button, sample, see, send_photo, tap
from evening import Evening
from playwright.sync_api import expect

NAMES = (
    "Bartholomew Wilhelmina-Rose Christopher Christabella Maximilian Anastasia "
    "Grandpa-Fitzgerald Konstantinos Oluwadamilare Évangéline"
)


def full_night(store):
    """Ten long names, in the last of sixteen rounds."""
    night, random = Evening(store, NAMES, rounds=16), Random(1)
    for number in range(1, 16):
        hands = {name: random.randrange(1, 140) for name in NAMES.split()}
        night.play(number, **hands | {random.choice(NAMES.split()): ""})
    return night


def go(page, place, door=None):
    tap(page.locator(".bar"), place)
    if door:
        button(page, re.compile(door)).first.click()


def tour(page, store, table_photo, round_photo):
    """Yields the name of each stop, once it is on the page."""

    def stop(name, words):
        see(page.locator(".screen"), words)
        return name

    def close_sheet():
        tap(page, "Close")
        expect(page.get_by_role("dialog")).to_have_count(0)

    yield stop("welcome", "Start a game")
    tap(page, "Start a game")
    yield stop("setup", "The game")
    go(page, "More", "Hands free")
    yield stop("live-start", "Choose a camera")
    full_night(store)
    go(page, "Home")
    yield stop("home", "Standings")
    send_photo(page, sample("hand-numerals").path)
    yield stop("score", "points")
    page.locator(".halves button").first.click()
    yield stop("fix-a-tile", "Fix this tile")
    close_sheet()
    go(page, "Home")
    see(page, "Standings")
    send_photo(page, table_photo)
    yield stop("plays", "can play")
    page.locator(".play").first.click()
    expect(page.locator(".play[aria-pressed=true]")).to_have_count(1)
    yield "one-play"
    tap(page, "Which is best?")
    yield stop("best-play", "Play ")
    go(page, "Home")
    see(page, "Standings")
    send_photo(page, round_photo)
    yield stop("round-out", "Who went out?")
    tap(page, "Anastasia")
    yield stop("round-whose", "Whose is hand A?")
    tap(page, "Christopher")
    yield stop("round-named", "Christopher")
    go(page, "More", "Hands free")
    tap(page, "Film with this device")
    yield stop("live", "This round so far")
    tap(page, re.compile("This round so far"))
    yield stop("replay", "Step 1")
    close_sheet()
    for name, place, door, words in (
        ("scores", "Scores", None, "Scorecard"),
        ("past-nights", "More", "Past nights", "Friday"),
        ("my-set", "More", "Learn my set", "Lay out"),
        ("more", "More", None, "On this device"),
        ("learn", "Learn", None, "Lessons"),
        ("lesson", "Learn", "Long Beach Bones", "1 of"),
        ("first-game", "Learn", "First game", "Let's play"),
        ("practice-setup", "Learn", "Practice", "Players, with you"),
    ):
        go(page, place, door)
        yield stop(name, words)
    tap(page, "Deal")
    yield stop("practice", "New game")
    go(page, "More", "Big screen")
    yield stop("big-screen", "Anastasia")

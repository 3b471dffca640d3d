"""A walk through every screen with a whole evening in it."""

import re
from random import Random

import numpy as np
from browsing import button, sample, see, send_photo, tap, tap_in
from evening import Evening
from hands_free import show
from PIL import Image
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


def kitchen_tour(page, hand_photo):
    """A couple's game of Block, from a first visit to the next evening. It yields as `tour` does."""

    def stop(name, words, *taps):
        for label in taps:
            tap(page, label)
        see(page.locator(".screen"), words)
        return name

    yield stop("welcome", "Start a game")
    yield stop("setup", "New game", "Start a game")
    page.get_by_label("Names").fill("Rosa, Luis")
    yield stop("block", "Double-6, 3 rounds", "Block")
    page.locator(".setup summary").first.click()
    yield stop("setup-unfolded", "Name for the evening")
    yield stop("first-round", "Round 1 of 3", "Start")
    send_photo(page, hand_photo)
    yield stop("whose", "Whose tiles are these?")
    yield stop("add", "Add to this hand", "Add")
    yield stop("corrected", "This was wrong", "Close", "Change the 2", "4")
    yield stop("this-was-wrong", "Save the file", "This was wrong")
    yield stop("last-hand", "Did Luis go out?", "Close", "Rosa")
    yield stop("recap", "Round 1 is saved", "Yes: finish the round")
    page.get_by_title("Rosa, round 1").click()
    yield stop("one-score", "History")
    yield stop("players", "Someone has just arrived", "Back", "Players and rounds")
    yield stop("new-game", "Other players", "Back", "New game")
    yield stop("one-is-out", "Still to come: Luis", "Back", "Rosa went out")
    page.get_by_label("Total for Luis").fill("25")
    yield stop("moved-up", "up 1", "Save")
    yield stop("last-round", "Still to come: Rosa", "Luis went out")
    page.get_by_title("Rosa, round 3").click()
    yield stop("keys", "Rosa's tiles", "Tap in tiles")
    tap_in(page, [(1, 0)])
    yield stop("tapped-in", "Save as Rosa's tiles")
    yield stop("game-over", "Play again", "Save as Rosa's tiles")
    yield stop("certificate", "This is to certify", "Winner's certificate")
    yield stop("past-night", "Backup (JSON)", "Back", "Print, export or close")
    yield stop("closed", "Reopen and play on", "Close the game", "Close it")
    yield stop("season", "Average", "Back", "The season")
    go(page, "Home")
    yield stop("next-evening", "games won so far")


def tour(page, store, table_photo, round_photo):
    """Yields the name of each stop, once it is on the page."""

    def stop(name, words):
        see(page.locator(".screen"), words)
        return name

    def close_sheet():
        tap(page, "Close")
        expect(page.get_by_role("dialog")).to_have_count(0)

    go(page, "More", "Hands free")
    yield stop("live-start", "Choose a camera")
    full_night(store)
    go(page, "Home")
    yield stop("home", "Scorecard")
    send_photo(page, sample("hand-numerals").path)
    yield stop("score", "Whose tiles are these?")
    page.locator(".halves button").first.click()
    yield stop("fix-a-tile", "Fix this tile")
    close_sheet()
    go(page, "Home")
    see(page, "Scorecard")
    send_photo(page, table_photo)
    yield stop("plays", "can play")
    page.locator(".play").first.click()
    expect(page.locator(".play[aria-pressed=true]")).to_have_count(1)
    yield "one-play"
    tap(page, "Which is best?")
    yield stop("best-play", "Play ")
    go(page, "Home")
    see(page, "Scorecard")
    send_photo(page, round_photo)
    yield stop("round-out", "Who went out?")
    tap(page, "Anastasia")
    yield stop("round-whose", "Whose is hand A?")
    tap(page, "Christopher")
    yield stop("round-named", "Christopher")
    go(page, "More", "Hands free")
    show(page, np.asarray(Image.open(table_photo)))
    tap(page, "Film with this device")
    yield stop("live-seats", "Tap where Bartholomew sits")
    tap(page, "6 o'clock")
    tap(page, "Show it in large type")
    yield stop("live-large", "Seat Wilhelmina-Rose")
    tap(page, "Leave")
    for name, place, door, words in (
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

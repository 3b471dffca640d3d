"""A child's turn, a first game and practice, as a phone shows them."""

import re

from browsing import button, choose_game, sample, see, send_photo, tap
from eyeing import COUNT_TAPS, faults_on
from filming import as_file, foot
from listening import device, give_voices, hear
from playwright.sync_api import expect

from lastbone.coach.practice import Practice
from lastbone.game import Tile, rules_for

BOTH = sample("rack-and-table")
FITS_THE_SCREEN = "(all) => all.scrollHeight <= all.clientHeight && all.clientHeight === innerHeight"


def rack_of(page):
    """A tile of the sample's rack that fits, and one that does not, as My turn has them."""
    send_photo(page, BOTH.path)
    see(page, "can play")
    fitting, held = (
        {
            Tile.of(tuple(map(int, each.get_attribute("aria-label").split("-"))))
            for each in page.locator(tiles).all()
        }
        for tiles in (".play svg", ".held svg")
    )
    return str(max(fitting)), str(min(held - fitting))


def stops(page, app, folder):
    """Yields the name of each, once it is on the page."""

    def stop(name, words):
        see(page.locator(".screen"), words)
        return name

    fits, does_not = rack_of(page)
    page.get_by_label("Each turn, show me").select_option("0")
    tap(page, "Can I go?")
    tap(page, "Which number?")
    yield stop("which-number", "Look for")
    tap(page, "A child's turn")
    yield stop("child-pick", "Pick a tile")
    tap(page, does_not)
    yield stop("child-why-not", "Not that one")
    tap(page, fits)
    yield stop("child-where", "goes here")
    tap(page, "I played it")
    yield stop("child-cheer", "Well played")

    page.goto(app.url("first-game"))
    choose_game(page, "Long Beach Bones", 6)
    tap(page, "Start")
    for words in ("has 28 tiles", "face down, and mix", "takes 7 tiles", "the boneyard"):
        see(page, words)
        if "28" in words:
            yield "first-game-set"
        tap(page, "Done")
    for frame, words in zip(
        foot(), ("needs four more", "needs two more", "lays one tile on an end"), strict=True
    ):
        send_photo(page, as_file(frame, folder / "table.jpg"))
        see(page, words)
    yield "first-game-play"

    practice = Practice.start(rules_for("mexican-train"), 8, "medium", seed=0)
    for _ in range(7):
        practice = practice.play(practice.state.moves[0])
    app.store.preferences.set(device(page), "practice", practice.to_json())
    page.goto(app.url("practice"))
    yield stop("practice-trains", "Public")


def test_a_childs_turn_is_three_taps_on_one_screen_and_all_of_it_is_spoken(app, visit):
    fits, _ = rack_of(visit(app.url()))
    page = visit(app.url("child"))
    give_voices(page)
    hear(page, "Take a photo of your tiles")
    page.evaluate(COUNT_TAPS)
    send_photo(page, BOTH.path, "Take a photo")
    hear(page, "Tap a tile")
    tap(page, fits)
    hear(page, "goes here")
    expect(page.locator(".photo .ring.target").last).to_be_in_viewport()
    assert page.locator(".childs-turn").evaluate(FITS_THE_SCREEN)
    tap(page, "I played it")
    hear(page, "Well played!")
    assert page.evaluate("taps") == 3
    expect(page.locator(".bar")).to_be_hidden()

    send_photo(page, BOTH.path, "My turn again")
    see(page, "Pick a tile")
    tap(page, "Leave")
    expect(button(page.locator(".bar"), re.compile("Learn"))).to_be_visible()


def test_every_stop_passes_axe_in_light_and_dark(app, visit, tmp_path):
    page = visit(app.url(), reduced_motion="reduce")
    faults = [fault for stop in stops(page, app, tmp_path) for fault in faults_on(page, stop)]
    assert not faults, "\n".join(faults)

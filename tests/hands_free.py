"""A generated game in front of a browser's camera, which shows whatever picture it was last given."""

import base64
import re

import numpy as np
from browsing import see, tap
from playwright.sync_api import expect
from staging import stage_for

from lastbone.game import rules_for
from lastbone.game.words import half
from lastbone.training.dataset import jpeg
from lastbone.training.scenes.filmed_games import FilmedGame
from lastbone.training.scenes.showcase import clear_room

NAMES = {"Ann": 6, "Bo": 9, "Cy": 12, "Di": 3}  # by the hour at which they sit
FAKE_CAMERA = """if (navigator.mediaDevices) {
  const canvas = document.createElement("canvas");
  let picture;
  const paint = () => canvas.getContext("2d").drawImage(picture, 0, 0);
  window.showCamera = async (file) => {
    const next = await createImageBitmap(new Blob([Uint8Array.from(atob(file), (c) => c.charCodeAt(0))]));
    picture?.close();
    picture = next;
    if (canvas.width !== picture.width) [canvas.width, canvas.height] = [picture.width, picture.height];
    paint();
    window.shownAt = performance.now();
  };
  // Ten new frames a second, as from a real camera.
  window.flicker = () => void setInterval(paint, 100);
  navigator.mediaDevices.enumerateDevices = async () => [{ kind: "videoinput", deviceId: "" }];
  navigator.mediaDevices.getUserMedia = async () => {
    setTimeout(paint, 100);
    return (window.fake = canvas.captureStream());
  };
}"""


def generated_game(size, scale, rounds=3, top=6, seed=4):
    """Long Beach Bones for four, with white numerals on green felt."""
    stage = stage_for(seed, top)
    game = FilmedGame(
        stage.rng, stage.style, clear_room(stage, True), rules_for(top=top), 4, size, scale, racks=True
    )
    for _ in range(rounds):
        game.add_round(blocked=False, most=5 if top == 6 else 7)
    return game


def show(page, picture):
    page.evaluate("file => showCamera(file)", base64.b64encode(jpeg(picture, 92)).decode())


def set_up(page, game):
    """From a game that has just been started."""
    show(page, game.table(game.rounds[0], 0, [], []))
    tap(page, re.compile("^Let the camera keep score"))
    tap(page, "Film with this device")
    for name, hour in NAMES.items():
        see(page, f"Tap where {name} sits")
        tap(page, f"{hour} o'clock")
    expect(page.locator(".spot.taken")).to_have_count(4)
    tap(page, "Show it in large type")
    see(page, "Lay the first tile")


def pictures_of(game, played):
    """The opening double; every tile down; all but one hand up; an arm over that one; and every hand up."""
    total, holding = len(played.layout.flat), [seat for seat, hand in enumerate(played.end.hands) if hand]
    up, last = game.table(played, total, [], holding), played.shown[holding[-1]].flat[0].origin[:2]
    return (
        game.table(played, 1, [0, 1, 2, 3], []),
        game.table(played, total, holding, []),
        game.table(played, total, holding[-1:], holding[:-1]),
        game.armed(up, holding[-1], last * 0.9),
        up,
    )


def expect_points(page, number, played):
    expect(page.locator(".recap")).to_contain_text(f"Round {number}")
    said = ", ".join(f"{name} {points}" for name, points in zip(NAMES, played.points, strict=True))
    page.locator(f"[data-words^='Round {number}. {said}.']").wait_for(state="attached")


def play_with_no_tap(page, game):
    """Gives each name's total. The voice must be on."""
    for number, played in enumerate(game.rounds, 1):
        opened, laid, slow, armed, up = pictures_of(game, played)
        show(page, opened)
        see(page, f"The double {half(played.opening)} needs")
        show(page, laid)
        expect(page.locator(".wall [data-tile]")).to_have_count(len(played.layout.flat))
        for picture in (slow, armed):
            show(page, picture)
            page.wait_for_timeout(800)
        show(page, up)
        expect_points(page, number, played)
        show(page, game.shuffled(played))
        page.wait_for_timeout(1500)
    return dict(zip(NAMES, np.sum([played.points for played in game.rounds], 0).tolist(), strict=True))

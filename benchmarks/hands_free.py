"""Hands-free play at 1080p, in Chromium on Linux: `python benchmarks/hands_free.py laptop|pocket`.

A fake camera shows a generated double-9 game for four, ten frames a second, with a play every ten
seconds. A score's delay runs from the last arm leaving to the saved round being on the page. Processor time
and memory are the server's on the laptop, and in the pocket edition the page's, with the fake camera's own.
Memory is what is private to that process. Shared memory is given apart: with no GPU, Chromium keeps a cache
of video frames there, which it gives up on demand.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright
from pocket_accuracy import CHROMIUM, PHONE, QUIET, chromium

from lastbone.hosts.pocket.site import write_site

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browsing import see, tap
from hands_free import FAKE_CAMERA, NAMES, generated_game, pictures_of, set_up, show
from running import RunningApp
from static_host import StaticHost, reached

FULL_HD, SCALE, TOP = (1920, 1080), 30, 9
MOST_SECONDS = {"laptop": 2, "pocket": 5}
MOST_IDLE, MOST_MEGABYTES = 0.2, 400
LOADING_SECONDS = 45
# The time from the camera's last new picture until the page has these words.
STOPWATCH = """(words) => new Promise((done, fail) => {
  setTimeout(fail, 60_000, `The page never said: ${words}`);
  const look = () => document.querySelector(".recap")?.textContent.includes(words)
    ? done((performance.now() - window.shownAt) / 1000) : setTimeout(look, 20);
  look();
})"""


def start_game(page, rounds: int) -> None:
    tap(page, "Start a game")
    page.get_by_label("Names").fill(", ".join(NAMES))
    page.get_by_text("and more").click()
    page.get_by_label("Set", exact=True).select_option(str(TOP))
    see(page, f"Double-{TOP},")
    page.get_by_label("Rounds").fill(str(rounds))
    tap(page, "Start")


def play_round(page, game, number: int, pace: float) -> float:
    played, seats = game.rounds[number - 1], list(range(len(NAMES)))
    for down, tile in enumerate(played.layout.flat[:-1], 1):
        next_at, table = time.monotonic() + pace, game.table(played, down, seats, [])
        show(page, game.armed(table, down % len(seats), tile.origin[:2]))
        page.wait_for_timeout(1000)
        show(page, table)
        page.wait_for_timeout(1000 * max(1, next_at - time.monotonic()))
    _, *ending, up = pictures_of(game, played)
    for picture in ending:
        show(page, picture)
        page.wait_for_timeout(3000)
    show(page, up)
    took = page.evaluate(STOPWATCH, f"Round {number} is saved")
    points = page.locator(".recap tbody tr").evaluate_all(
        "rows => rows.map((row) => [row.querySelector('bdi').textContent, Number(row.cells[1].textContent)])"
    )
    assert dict(points) == dict(zip(NAMES, played.points, strict=True)), (points, played.points)
    return took


def idle_share(page, process: psutil.Process) -> float:
    page.wait_for_timeout(5000)
    began, used = time.monotonic(), sum(process.cpu_times()[:2])
    page.wait_for_timeout(30_000)
    return (sum(process.cpu_times()[:2]) - used) / (time.monotonic() - began)


def measure(page, find_process, edition: str, minutes: float, pace: float) -> bool:
    game = generated_game(FULL_HD, SCALE, TOP + 1, TOP)
    start_game(page, len(game.rounds))
    set_up(page, game)
    page.evaluate("flicker()")
    process, began, delays, idle, memory = find_process(), time.monotonic(), [], [], []
    for number, played in enumerate(game.rounds, 1):
        delays.append(play_round(page, game, number, pace))
        idle.append(idle_share(page, process))
        held = process.memory_info()
        memory.append((held.rss - held.shared) / 1e6)
        spent = (time.monotonic() - began) / 60
        print(
            f"minute {spent:.0f}, {len(played.layout.flat)} tiles: scored in {delays[-1]:.2f} s,",
            f"idle {idle[-1]:.0%} of a core, {memory[-1]:.0f} MB and {held.shared / 1e6:.0f} shared",
            flush=True,
        )
        if spent >= minutes:
            break
        show(page, game.shuffled(played))
        page.wait_for_timeout(5000)
    print(f"scores: median {median(delays):.2f} s, slowest {max(delays):.2f} s; idle {median(idle):.0%}")
    return max(delays) <= MOST_SECONDS[edition] and median(idle) <= MOST_IDLE and max(memory) < MOST_MEGABYTES


def largest_renderer() -> psutil.Process:
    children = psutil.Process().children(recursive=True)
    renderers = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return max(renderers, key=lambda each: each.memory_info().rss)


@contextmanager
def loaded_pocket(scratch: Path):
    """Playwright joins only afterwards, since it would keep a copy of every download in the page's memory."""
    write_site(scratch / "site")
    host, profile = StaticHost(scratch / "site"), scratch / "profile"
    with sync_playwright() as playwright:
        flags = "--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={profile}"
        program = CHROMIUM or playwright.chromium.executable_path
        running = subprocess.Popen([program, *flags, *QUIET, host.url], stderr=subprocess.DEVNULL)
        try:
            time.sleep(LOADING_SECONDS)
            port = (profile / "DevToolsActivePort").read_text().split()[0]
            page = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}").contexts[0].pages[0]
            page.set_viewport_size(PHONE)
            reached(page, "ready")
            yield page
        finally:
            running.terminate()
            running.wait()
            host.stop()


def main(edition: str, minutes: float, pace: float, scratch: Path) -> bool:
    if edition == "pocket":
        with loaded_pocket(scratch) as page:
            page.evaluate(f"{FAKE_CAMERA}; navigator.mediaDevices.dispatchEvent(new Event('devicechange'))")
            return measure(page, largest_renderer, edition, minutes, pace)
    app = RunningApp(scratch / "data")
    try:
        with chromium(scratch) as page:
            page.add_init_script(FAKE_CAMERA)
            page.goto(app.url())
            return measure(page, lambda: psutil.Process(app.process.pid), edition, minutes, pace)
    finally:
        app.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edition", choices=MOST_SECONDS)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--pace", type=float, default=10, help="seconds from one play to the next")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        sys.exit(not main(**vars(parser.parse_args()), scratch=Path(folder)))

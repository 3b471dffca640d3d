"""The pocket edition against its targets, in Chromium: `python benchmarks/pocket.py`. Memory needs Linux.

The photos are generated 12 MP JPEGs. Times are medians, taken in the page. Fails if a target is missed.
"""

import gzip
import sys
import tempfile
import threading
from pathlib import Path
from statistics import median

from pocket_accuracy import pocket_in_chromium, reached
from speed import hand, milliseconds, photo, table

from lastbone.api.photos import native_camera
from lastbone.hosts.reader import read

TABLE_TILES = 80
# Times an event to the first frame after the page has changed so that `selector` finds something.
STOPWATCH = """([type, selector]) => void (window.took = new Promise((done) => {
  addEventListener(type, () => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => done(performance.now() - began));
    }).observe(document.querySelector("#screens"), { subtree: true, childList: true, attributes: true });
  }, { once: true });
}))"""


def timed(page, act, event: str, selector: str) -> float:
    page.wait_for_timeout(1500)
    page.evaluate(STOPWATCH, [event, selector])
    act()
    return page.evaluate("window.took")


def later_visit(browser, url: str) -> tuple[int, int]:
    """In a new tab, so that what earlier visits left in memory is not counted."""
    earlier, page = browser.pages, browser.new_page()
    for each in earlier:
        each.close()
    page.wait_for_timeout(1500)
    page.goto(url)
    return reached(page, "shown"), reached(page, "ready")


def scoring(page, path: Path) -> float:
    choose = page.locator("[data-photo]").set_input_files
    return timed(page, lambda: choose(path), "change", "[data-score]")


def taps(page) -> dict[str, float]:
    """Each place in the bar in turn, with a hand and a table already read."""
    places, times = page.locator("nav .tab"), {}
    for turn in range(4):
        for n, label in enumerate(places.all_inner_texts()):
            took = timed(page, places.nth(n).click, "click", "nav .tab[aria-current]")
            times.setdefault(label, []).extend([took] * bool(turn))
    return {label: median(each) for label, each in times.items()}


def peak_megabytes(page, work) -> float:
    """The largest renderer's proportional set size: the page, its worker, Python and the networks."""
    devtools = page.context.browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{each['id']}/smaps_rollup") for each in processes if each["type"] == "renderer"]
    peaks, done = [], threading.Event()

    def watch() -> None:
        while not done.wait(0.03):
            peaks.extend(int(file.read_text().split("Pss:")[1].split()[0]) for file in files if file.exists())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        work()
    finally:
        done.set()
        watcher.join()
    return max(peaks) * 1024 / 1e6


def main(folder: Path) -> bool:
    small, large = photo(hand(), folder / "hand.jpg"), photo(table(TABLE_TILES), folder / "table.jpg")
    with pocket_in_chromium(folder) as (page, host):
        files = [path for path in (folder / "site").rglob("*") if path.is_file()]
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6
        page.goto(f"{host.url}#score")
        print(f"first visit, on loopback: ready in {reached(page, 'ready')} ms")
        visits = [later_visit(page.context, f"{host.url}#score") for _ in range(3)]
        shown, ready = map(median, zip(*visits, strict=True))
        (page,) = page.context.pages

        page.evaluate("location.hash = 'table'")
        page.locator("body[data-address=table]").wait_for()

        def read_table() -> None:
            took = timed(page, lambda: page.set_input_files("[data-photo]", large), "change", "svg image")
            print(f"a 12 MP table of {TABLE_TILES} tiles, as the first photo: {took:.0f} ms")

        memory = peak_megabytes(page, read_table)
        page.evaluate("location.hash = 'score'")
        page.locator("body[data-address=score]").wait_for()
        first, *rest = (scoring(page, small) for _ in range(8))
        page.wait_for_timeout(3000)
        camera = native_camera()
        (laptop,) = milliseconds(lambda: read(camera, folder / "data", small.read_bytes(), 1400), runs=7)
        print(
            f"a 12 MP hand: {first:.0f} ms at first, then {median(rest):.0f} ms; the laptop {laptop:.0f} ms"
        )
        redraws = taps(page)
    results = [
        ("compressed, MB", size, 25),
        ("later visit, first screen, ms", shown, 1000),
        ("later visit, ready to read, ms", ready, 4000),
        ("12 MP hand, times the laptop's", median(rest) / laptop, 4),
        *((f"tap on {label}, ms", took, 100) for label, took in redraws.items()),
        (f"peak memory for {TABLE_TILES} tiles, MB", memory, 400),
    ]
    for name, value, target in results:
        print(f"{name}: {value:.1f} (target {target}){'' if value <= target else '  MISSED'}")
    return all(value <= target for _, value, target in results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main(Path(scratch)))

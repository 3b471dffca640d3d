"""The pocket edition's tiles beside the laptop's: `python benchmarks/pocket_accuracy.py LABELLED_FOLDER...`.

Each photo goes through the built site in Chromium, and the reading is taken from the browser's database.
Fails if under 98% of the photos give the laptop's tiles, or if the pocket edition adds a silent error.
"""

import base64
import json
import secrets
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from lastbone.api.fitted import shipped_fit
from lastbone.api.photos import read_photo
from lastbone.api.readings import check_reading, rules_fitting, score_reading
from lastbone.camera.packing import unpacked
from lastbone.camera.pipeline import Interpretation
from lastbone.game.games import DEFAULT_GAME
from lastbone.hosts.pocket.phone.tab import OWNER
from lastbone.hosts.pocket.site import write_site
from lastbone.store.lines import OWN, Where
from lastbone.store.topics import HOME

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from static_host import StaticHost, reached, stored

AGREEMENT = 0.98
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
POST = """async ([url, file]) => {
  const { call } = await import(new URL("python.js", document.querySelector("script[type=module]").src));
  return (await call("post", url, await (await fetch(`data:;base64,${file}`)).arrayBuffer())).status;
}"""


@contextmanager
def chromium(scratch: Path):
    """A phone-sized page with a profile on disk."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            scratch / "profile", executable_path=CHROMIUM, args=QUIET, viewport=PHONE
        )
        browser.set_default_timeout(240_000)
        yield browser.pages[0]
        browser.close()


@contextmanager
def pocket_in_chromium(scratch: Path):
    """That page, and the host of a freshly built site."""
    write_site(scratch / "site")
    host = StaticHost(scratch / "site")
    with chromium(scratch) as page:
        yield page, host
    host.stop()


def pocket_readings(photos, scratch: Path):
    """None for a photo that was refused."""
    with pocket_in_chromium(scratch) as (page, host):
        page.goto(host.url)
        reached(page, "ready")
        for n, (path, row, expect) in enumerate(photos):
            url = f"/api/photos?part={expect}&id={secrets.token_hex(16)}"
            status = page.evaluate(POST, [url, base64.b64encode(path.read_bytes()).decode()])
            with closing(stored(page, scratch / f"data-{n}")) as store:
                lines = store.journal.lines(Where(HOME, OWN), OWNER.device)[-1:] if status == 200 else []
            seen = (Interpretation(unpacked(line.said.seen), shipped_fit(), row["set"]) for line in lines)
            yield next((each.reading(expect) for each in seen), None)


def judged(reading, row) -> tuple[Counter, bool]:
    """The tiles, and whether they are wrong with no flag."""
    values = [tile.values for tile in reading.tiles]
    rules = rules_fitting(values, row.get("game", DEFAULT_GAME), row["set"], None)
    answer = (check_reading if row["scene"] == "layout" else score_reading)(reading, rules)
    tiles = Counter(tuple(sorted(tile)) for tile in values)
    return tiles, tiles != Counter(tuple(sorted(tile)) for tile in row["tiles"]) and not answer.needs_review


def main(folders: list[Path], scratch: Path) -> bool:
    photos = [
        (folder / row["image"], row, "table" if row["scene"] == "layout" else "hand")
        for folder in folders
        for row in map(json.loads, (folder / "truth.jsonl").read_text("utf-8").splitlines())
    ]
    same = added = 0
    for (path, row, expect), reading in zip(photos, pocket_readings(photos, scratch), strict=True):
        laptop, laptop_silent = judged(read_photo(path, top=row["set"], expect=expect), row)
        pocket, silent = judged(reading, row) if reading else (Counter(), False)
        same += pocket == laptop
        added += silent and not laptop_silent
        if pocket != laptop or silent != laptop_silent:
            only = [list((a - b).elements()) for a, b in ((laptop, pocket), (pocket, laptop))]
            print(
                f"{path}: laptop {only[0]}{' SILENT' * laptop_silent}, pocket {only[1]}{' SILENT' * silent}"
            )
    print(f"the laptop's tiles on {same} of {len(photos)} ({same / len(photos):.1%}); {added} more silent")
    return same >= AGREEMENT * len(photos) and not added


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not main([Path(name) for name in sys.argv[1:]], Path(scratch)))

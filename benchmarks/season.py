"""Years of game nights, on Linux: `python benchmarks/season.py [--nights 200]`.

Each night has 3 tables of 8, 10 rounds and 15 photos of 200 KB. It exits with status 1 if the season takes
half a second, or if a start or a new photo reads more than the scores alone account for.
"""

import argparse
import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from lastbone.game import rules_for
from lastbone.hosts.streamlit.server import Server
from lastbone.night.organiser import Organiser, TablePlan
from lastbone.night.visitor import Visitor
from lastbone.screens import shell
from lastbone.screens.context import Context
from lastbone.store.records import Entry
from lastbone.store.store import FILE_NAME, Store

TABLES, SEATS, ROUNDS, PHOTOS, PHOTO_BYTES = 3, 8, 10, 15, 200_000
MOST_SECONDS = 0.5
HOST = Visitor("0" * 32, is_host=True, table=None)


def play(store: Store, random: Random) -> None:
    host, names = Organiser(store, HOST), random.sample([f"Player {n}" for n in range(40)], TABLES * SEATS)
    plans = [TablePlan(names[table::TABLES]) for table in range(TABLES)]
    night = host.start_night("Friday", rules_for(), ROUNDS, plans).id
    entries = [
        Entry(secrets.token_hex(16), player.id, number + 1, "total", amount=random.randrange(90))
        for number in range(ROUNDS)
        for player in store.players.of_night(night)
    ]
    with store.database.transaction():
        for place, entry in enumerate(entries):
            if place < PHOTOS:
                store.photos.add(entry.token, HOST.device, random.randbytes(PHOTO_BYTES))
            store.entries.add(replace(entry, photos=(entry.token,) * (place < PHOTOS)))
    host.put_away(night)


def measure(what: str, work: Callable[[], object]) -> tuple[float, int]:
    def read() -> int:
        return int(Path("/proc/self/io").read_text().split()[1])

    before, began = read(), time.perf_counter()
    work()
    seconds, size = time.perf_counter() - began, read() - before
    print(f"  {what}: {seconds:.3f} s, {size / 1e6:.2f} MB read")
    return seconds, size


def run(data: Path, nights: int) -> bool:
    with closing(Store(data)) as store:
        for night in range(nights):
            play(store, Random(night))
    scores = (data / FILE_NAME).stat().st_size
    photos = nights * PHOTOS * PHOTO_BYTES
    print(f"{nights} nights: {scores / 1e6:.0f} MB of scores, {photos / 1e6:.0f} MB of photos")
    servers: list[Server] = []
    _, at_start = measure("a start", lambda: servers.append(Server(data)))
    with closing(servers[0]) as server:

        def draw(**params: str) -> None:
            assert "Player" in shell.draw(Context(server, HOST, "nights", params))

        def photograph() -> None:
            with server.store.database.transaction():
                server.store.photos.add(secrets.token_hex(16), HOST.device, bytes(PHOTO_BYTES))
                server.store.photos.drop_unused()

        measure("past nights, with loading the screen", draw)
        season, _ = measure("the season", lambda: draw(view="season"))
        _, for_a_photo = measure("keeping a photo", photograph)
    # A start checks the scores, copies them, and compares the copy with the last.
    return season < MOST_SECONDS and at_start < 6 * scores and for_a_photo < PHOTO_BYTES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--nights", type=int, default=200)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(None if run(Path(folder), parser.parse_args().nights) else "A target was missed.")

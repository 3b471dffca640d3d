"""Game night under strain, on Linux: `python benchmarks/game_night.py [rush|crowd|kills]`.

rush:  40 players at 4 tables send 12 MP photos at once, see their readings, and confirm them.
crowd: 200 phones at 20 tables keep their pages open, and all send a round's score at once.
kills: the server is killed in the middle of a write, again and again, while 100 phones at 10 tables
       send scores. Before every tenth kill its disk fills, until every phone has been turned away.
It exits with status 1 if a target is missed.
"""

import argparse
import html
import http.client
import json
import os
import re
import secrets
import signal
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sized
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

import cv2
import numpy as np
from hall import SEATS, DiskFullError, Hall, Phone

from lastbone.game import rules_for
from lastbone.hosts.streamlit.open_files import allow_a_full_hall
from lastbone.night.scorecard import Scorecard
from lastbone.store.store import FILE_NAME, Store
from lastbone.training.dataset import jpeg
from lastbone.training.scenes import hands
from lastbone.training.scenes.render import render
from lastbone.training.scenes.shots import framed
from lastbone.training.scenes.showcase import clear_room, clear_stage

MOST_SECONDS, MOST_MEGABYTES = 10, 1500
# The most that a double-15 set can deal to ten.
TILES_IN_A_HAND = 13
RETRY_SECONDS = 0.5
RUSH_TABLES, CROWD_TABLES, KILLS_TABLES = 4, 20, 10


@dataclass(frozen=True)
class Hand:
    photo: bytes
    score: int


def photographed_hands() -> list[Hand]:
    """One table's hands from one set, enlarged to 12 MP. Grain makes each file as heavy as a phone's."""
    made, used = [], set[frozenset[int]]()
    for seat in range(SEATS):
        stage = clear_stage(seat, 15, numerals=True)
        stage.used = used
        dealt = stage.deal(TILES_IN_A_HAND)
        stage.put(hands.rows(stage.rng, dealt, seat % 2 == 0))
        picture = render(clear_room(stage, True), stage.things, framed(stage.subject, 72, np.radians(15)))[0]
        size = (4000, 3000) if picture.shape[1] > picture.shape[0] else (3000, 4000)
        large = cv2.resize(picture.astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)
        grainy = cv2.add(large, stage.rng.integers(0, 14, large.shape, np.uint8))
        made.append(Hand(jpeg(grainy, 92), rules_for().hand_score(values for _, values, _ in dealt)))
    return made


def hand_in(phone: Phone, hand: Hand, number: int, start: threading.Barrier) -> float:
    """Plays one round's end. Gives the seconds from sending the photo to having its score on the page."""
    address = f"{phone.attribute('camera')}&id={secrets.token_hex(16)}"
    start.wait()
    began = time.perf_counter()
    phone.ask(address, hand.photo)
    phone.wait_until(lambda page: "data-score" in page)
    seconds = time.perf_counter() - began
    save = re.search(r'data-fields="([^"]*)"', phone.page)
    assert save, "no score was offered"
    phone.send_score({**json.loads(html.unescape(save[1])), "id": secrets.token_hex(16)})
    phone.redraw()
    phone.wait_until(lambda page: f"Round {number} of" not in page)
    return seconds


def rush(data: Path, rounds: int) -> bool:
    dealt, hall = photographed_hands() * RUSH_TABLES, Hall(data, rules_for(), rounds, RUSH_TABLES)
    players = len(hall.phones)
    print(
        f"{players} players at {RUSH_TABLES} tables, {TILES_IN_A_HAND} tiles each, 12 MP photos of "
        f"{median(len(hand.photo) for hand in dealt) / 1e6:.1f} MB; cores: {len(os.sched_getaffinity(0))}"
    )
    slowest = 0.0
    hall.start()
    try:
        for phone in hall.phones:
            phone.open_page()
        for number in range(1, rounds + 1):
            start, before = threading.Barrier(players), hall.processor_seconds()
            with ThreadPoolExecutor(players) as pool:
                waits = list(pool.map(hand_in, hall.phones, dealt, [number] * players, [start] * players))
            slowest = max(slowest, *waits)
            used = hall.processor_seconds() - before
            print(
                f"  round {number}: slowest answer {max(waits):.1f} s, median {median(waits):.1f} s; "
                f"the server used {used:.1f} s of processor, peak {hall.peak_megabytes():.0f} MB"
            )
        megabytes = hall.peak_megabytes()
    finally:
        hall.kill()
    totals = kept_totals(hall)
    right = sum(totals[p.player] == rounds * hand.score for p, hand in zip(hall.phones, dealt, strict=True))
    print(f"  {right} of {players} totals are right, with every reading confirmed unchecked")
    return slowest <= MOST_SECONDS and megabytes < MOST_MEGABYTES


def crowd(data: Path) -> bool:
    def score(phone: Phone) -> float:
        phone.send_score(
            {"id": secrets.token_hex(16), "player": phone.player, "round": 1, "kind": "total", "amount": 7}
        )
        phone.wait_until(lambda page: "Round 2 of" in page)
        return time.perf_counter() - began

    allow_a_full_hall()
    hall = Hall(data, rules_for(), 3, CROWD_TABLES)
    hall.start()
    try:
        for phone in hall.phones:
            phone.open_page()
        began, before = time.perf_counter(), hall.processor_seconds()
        with ThreadPoolExecutor(len(hall.phones)) as pool:
            waits = list(pool.map(score, hall.phones))
        print(
            f"{len(waits)} phones at {CROWD_TABLES} tables: {hall.open_files()} open files, "
            f"peak {hall.peak_megabytes():.0f} MB\n"
            f"  all see the next round in {max(waits):.1f} s, median {median(waits):.1f} s; "
            f"the server used {hall.processor_seconds() - before:.1f} s of processor"
        )
    finally:
        hall.kill()
    return set(kept_totals(hall).values()) == {7}


def kept_totals(hall: Hall) -> dict[int, int]:
    with closing(Store(hall.data)) as store:
        cards = [Scorecard(sheet) for sheet in store.sheets(hall.night)]
    return {player: total for card in cards for player, total in card.totals.items()}


class Scoring:
    """Every phone scores All Fives points, which add up, so one that is kept twice shows in the total."""

    def __init__(self) -> None:
        self.confirmed: list[tuple[str, int, int]] = []
        self.sent_again = 0
        self.turned_away: set[int] = set()
        self.server_is_up, self.stop = threading.Event(), threading.Event()

    def keep_scoring(self, phone: Phone) -> None:
        random = Random(phone.player)
        while not self.stop.wait(random.uniform(0.2, 1)):
            token, amount = secrets.token_hex(16), random.choice((5, 10, 15))
            fields = {"id": token, "player": phone.player, "round": 1, "kind": "points", "amount": amount}
            while self.server_is_up.wait() and not self._delivered(phone, fields):
                self.sent_again += 1
            self.confirmed.append((token, phone.player, amount))

    def _delivered(self, phone: Phone, fields: dict[str, object]) -> bool:
        try:
            phone.send_score(fields)
        except (OSError, http.client.HTTPException) as error:
            if isinstance(error, DiskFullError):
                self.turned_away.add(phone.player)
            time.sleep(RETRY_SECONDS)
            return False
        return True


def freeze_mid_write(hall: Hall, random: Random) -> None:
    """Pauses the server at random moments until it is caught holding the database's write lock."""
    while True:
        time.sleep(random.uniform(0, 0.005))
        hall.server.send_signal(signal.SIGSTOP)
        os.waitpid(hall.server.pid, os.WUNTRACED)
        with closing(sqlite3.connect(hall.data / FILE_NAME, timeout=0)) as probe:
            try:
                probe.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return
        hall.server.send_signal(signal.SIGCONT)


def kills(data: Path, count: int) -> bool:
    # The target is out of reach: after the end, a player's points would wait for the host.
    hall = Hall(data, rules_for("all-fives", 15, {"target": 99999}), 1, KILLS_TABLES)
    scoring, random, fills = Scoring(), Random(0), 0
    phones = [threading.Thread(target=scoring.keep_scoring, args=[p], daemon=True) for p in hall.phones]

    def wait_for(growing: Sized, enough: int) -> None:
        while len(growing) < enough:
            assert all(phone.is_alive() for phone in phones), "a score was refused"
            time.sleep(0.005)

    hall.start()
    unanswered = set[str]()
    try:
        for phone in phones:
            phone.start()
        for number in range(count):
            scoring.server_is_up.set()
            if number % 10 == 0:
                scoring.turned_away.clear()
                hall.fill_disk(True)
                wait_for(scoring.turned_away, len(phones))
                hall.fill_disk(False)
                fills += 1
            wait_for(scoring.confirmed, len(scoring.confirmed) + random.randint(5, 40))
            freeze_mid_write(hall, random)
            scoring.server_is_up.clear()
            hall.kill()
            hall.start()
            unanswered |= set(kept_tokens(hall)) - {token for token, _, _ in scoring.confirmed}
        scoring.stop.set()
        scoring.server_is_up.set()
        for phone in phones:
            phone.join()
    finally:
        hall.kill()
    kept, confirmed, owed = kept_tokens(hall), Counter[str](), Counter[int]()
    for token, player, amount in scoring.confirmed:
        confirmed[token] += 1
        owed[player] += amount
    lost, extra = (confirmed - kept).total(), (kept - confirmed).total()
    wrong = sum(total != owed[player] for player, total in kept_totals(hall).items())
    with closing(sqlite3.connect(data / FILE_NAME)) as database:
        (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
    print(f"{len(phones)} phones at {KILLS_TABLES} tables, {count} kills mid-write, {fills} full disks")
    print(f"  {len(confirmed)} scores confirmed, {scoring.sent_again} sendings repeated")
    print(f"  {len(unanswered)} were already on the disk when their answer was cut off")
    print(f"  {lost} lost, {extra} doubled, {wrong} wrong totals; database check: {integrity}")
    return not (lost or extra or wrong) and integrity == "ok"


def kept_tokens(hall: Hall) -> Counter[str]:
    with closing(sqlite3.connect(hall.data / FILE_NAME)) as database:
        return Counter(token for (token,) in database.execute("SELECT token FROM entries"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["rush", "crowd", "kills"], help="all, if left out")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--kills", type=int, default=100)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        met = [
            asked.part not in (None, "rush") or rush(Path(folder, "rush"), asked.rounds),
            asked.part not in (None, "crowd") or crowd(Path(folder, "crowd")),
            asked.part not in (None, "kills") or kills(Path(folder, "kills"), asked.kills),
        ]
    sys.exit(None if all(met) else "A target was missed.")

"""Measures the public functions on a labelled folder."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lastbone.api.photos import answer_as, interpret_photo
from lastbone.api.results import RoundScore, TableCheck, TilesAnswer
from lastbone.camera.looks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Subject
from lastbone.draw.marks import Mark, hand_marks
from lastbone.draw.overlay import overlay
from lastbone.game.games import DEFAULT_GAME
from lastbone.game.tiles import Tile
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.native.photo_files import load_photo
from lastbone.training.folders import Row, subject_of


@dataclass(frozen=True)
class Verdict:
    """`answer` is for what the photo is labelled as. `guess` is what the app's one button takes it for."""

    row: Row
    answer: TilesAnswer
    faults: tuple[str, ...]
    guess: Subject

    @property
    def silent(self) -> bool:
        return bool(self.faults) and not self.answer.needs_review

    def tiles_right(self) -> list[bool]:
        """For each tile read, whether the photo has it."""
        left = Counter(map(Tile.of, self.row["tiles"]))
        right = []
        for tile in map(Tile.of, self.answer.tiles):
            right.append(left[tile] > 0)
            left[tile] -= 1
        return right


def judge(photo: Photo, row: Row, profile: Profile | None = None, networks: Networks = run_onnx) -> Verdict:
    seen = interpret_photo(photo, row.get("set"), profile, networks)
    answer = answer_as(subject_of(row), seen, row.get("game", DEFAULT_GAME)).answer
    return Verdict(row, answer, tuple(faults(row, answer)), seen.subject(row.get("players")))


def judge_file(folder: Path, row: Row, profile: Profile | None = None) -> Verdict:
    return judge(load_photo(folder / row["image"]), row, profile)


def faults(row: Row, answer: TilesAnswer) -> Iterator[str]:
    """Every way in which an answer differs from the labels that its row has."""
    held = [[answer.tiles[n] for n in group.tiles] for group in answer.groups if group.kind != "layout"]
    if "hands" in row and _in_order(row["hands"]) != _in_order(held):
        yield "wrong hands"
    if isinstance(answer, RoundScore):
        return
    true, read = Counter(map(Tile.of, row["tiles"])), Counter(map(Tile.of, answer.tiles))
    for verb, tiles in (("missed", true - read), ("extra", read - true)):
        if tiles:
            yield f"{verb} {' '.join(map(str, tiles.elements()))}"
    if not isinstance(answer, TableCheck):
        return
    tiles_of = answer.tiles.__getitem__
    wrong = [problem for problem in answer.problems if problem.kind == "mismatch"]
    if "joints" in row and _in_order(row["joints"]) != _in_order(
        map(tiles_of, (j.a, j.b)) for j in answer.reading.joints
    ):
        yield "wrong joints"
    if "open_ends" in row and tuple(sorted(row["open_ends"])) != answer.open_ends:
        yield "wrong open ends"
    unfinished = sorted((f["double"], f["missing"]) for f in row.get("incomplete", ()))
    if "incomplete" in row and unfinished != sorted((f.double, f.missing) for f in answer.incomplete):
        yield "wrong unfinished doubles"
    if "mismatches" in row and _in_order(row["mismatches"]) != _in_order(
        map(tiles_of, p.tiles) for p in wrong
    ):
        yield "wrong mismatches"
    elif row.get("mismatches") == [] and answer.problems:
        yield "a problem on a legal table"
    marked = [tiles_of(train.tiles[-1]) for train in answer.status.trains if train.marked]
    if "marked" in row and _in_order([row["marked"]]) != _in_order([marked]):
        yield "wrong markers"


def _in_order(named: Iterable[Iterable[Any]]) -> list[list[Tile]]:
    return sorted(sorted(map(Tile.of, tiles)) for tiles in named)


def figures(verdicts: list[Verdict]) -> dict[str, int]:
    return {
        "photos": len(verdicts),
        "exact": sum(not v.faults for v in verdicts),
        "flagged": sum(v.answer.needs_review for v in verdicts),
        "silent": sum(v.silent for v in verdicts),
        "guessed": sum(v.guess == subject_of(v.row) for v in verdicts),
        "tiles": sum(len(v.row["tiles"]) for v in verdicts),
        "tiles_right": sum(sum(v.tiles_right()) for v in verdicts),
    }


def calibration(verdicts: list[Verdict]) -> list[dict[str, float]]:
    """For bands of stated confidence, how many tiles there were and how many were right."""
    read = [
        (tile.confidence, right)
        for verdict in verdicts
        for tile, right in zip(verdict.answer.reading.tiles, verdict.tiles_right(), strict=True)
    ]
    bands = []
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 0.99), (0.99, 2)):
        if band := [(confidence, right) for confidence, right in read if low <= confidence < high]:
            stated, right = (sum(column) for column in zip(*band, strict=True))
            bands.append(
                {"from": low, "tiles": len(band), "stated": round(stated / len(band), 4), "right": right}
            )
    return bands


def draw_failure(folder: Path, verdict: Verdict, into: Path) -> None:
    """The photo with every reading on it, and the wrong ones marked."""
    reading = verdict.answer.reading
    marks = [
        mark if right else Mark("wrong", mark.tile, f"{mark.label} !")
        for mark, right in zip(hand_marks(reading), verdict.tiles_right(), strict=True)
    ]
    into.mkdir(parents=True, exist_ok=True)
    name = "-".join(Path(verdict.row["image"]).parts).strip("/\\-")
    picture = overlay(load_photo(folder / verdict.row["image"]), reading, marks)
    (into / f"{name}.failure.jpg").write_bytes(NativePhoto.jpeg(picture))

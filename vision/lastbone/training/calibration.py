"""Fits the camera's small models to generated truth: what is a tile, misread, missed or joined."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from lastbone.camera import shapes
from lastbone.camera.arrange import arrange
from lastbone.camera.arrays import Floats
from lastbone.camera.detect import Detection, detect
from lastbone.camera.fitted import Evidence, Fitted, Model, Question
from lastbone.camera.infer import infer
from lastbone.camera.networks import Networks
from lastbone.camera.photo_files import load_photo
from lastbone.camera.read import read_candidates
from lastbone.camera.read.halves import Sight, sight_outlines
from lastbone.camera.read.leftovers import leftover_evidence
from lastbone.camera.read.sifting import SAME_TILE, believed, sifted, tile_evidence
from lastbone.camera.reading import Subject
from lastbone.camera.review.risks import CAUSES, risk_evidence
from lastbone.training.fitting import fit
from lastbone.training.folders import Row, labelled_rows
from lastbone.training.joint_cases import joint_case
from lastbone.training.scenes.style import random_style

Case = tuple[Evidence, Floats]


@dataclass(frozen=True)
class Studied:
    """A labelled photo, with what the networks made of it."""

    path: Path
    row: Row
    size: tuple[int, int]
    detection: Detection
    sights: list[Sight]

    @property
    def truth(self) -> Floats:
        return np.reshape(self.row["corners"], (-1, 4, 2))

    def matches(self, sights: list[Sight]) -> Floats:
        """For each sight, the true tile that it found, or -1."""
        truth = self.truth
        apart = np.array([shapes.apart(sight.outline, truth) for sight in sights]).reshape(
            len(sights), len(truth)
        )
        nearest: Floats = np.column_stack([np.full(len(sights), SAME_TILE), apart]).argmin(1) - 1
        return nearest


def subject_of(row: Row) -> Subject:
    return "table" if row.get("scene") == "layout" else "hand"


def study(folders: Iterable[Path], networks: Networks, fitted: Fitted) -> list[Studied]:
    rows = [(folder / row["image"], row) for folder in folders for row in labelled_rows(folder)]
    studied = []
    for path, row in tqdm(rows, "Reading", unit="photo", disable=None):
        if not all(row.get("corners", [None])):
            raise ValueError(f"{path} has a tile with no corners, and calibrating needs them all.")
        photo = load_photo(path)
        detection = detect(photo, networks, subject_of(row))
        sights = read_candidates(photo, networks, fitted, detection.candidates, detection.looks)
        studied.append(Studied(path, row, photo.size, detection, sights))
    return studied


def fit_joints(tables: int, seed: int) -> Fitted:
    rng = np.random.default_rng(seed)
    style = random_style(rng, numerals=False)
    cases = [joint_case(rng, style) for _ in tqdm(range(tables), "Laying", unit="table", disable=None)]

    def model() -> Model:
        either_first = [
            ({name: column[used] for name, column in contacts.evidence(first).items()}, joined[used])
            for contacts, joined, used in cases
            for first in (0, 1)
        ]
        return fit(either_first, hidden=(32, 24))

    contact = model()
    cases = [(each.among_rivals(each.odds(contact)), joined, used) for each, joined, used in cases]
    return {"contact": contact, "joint": model()}


def fit_sifting(studied: list[Studied]) -> Fitted:
    seen = [(each, tile_evidence(each.sights, [])) for each in studied if each.sights]
    tiles = [(evidence, each.matches(each.sights) >= 0) for each, evidence in seen]
    faces = [
        (evidence, shapes.overlaps(sight_outlines(each.sights), each.truth).sum(1) > 0.8)
        for each, evidence in seen
    ]
    return {"tile": fit(tiles, hidden=(16,)), "faces": fit(faces, hidden=(16,))}


def fit_doubts(studied: list[Studied], fitted: Fitted) -> Fitted:
    """Each model is fitted to what the ones before it let through."""
    fitted = {**fitted, **fit_sifting(studied)}
    cases = [case for each in tqdm(studied, "Weighing", disable=None) if (case := _cases(each, fitted))]
    causes = {cause: fit([case[cause] for case in cases], (8,), rising=True) for cause in CAUSES}
    return {**fitted, "leftover": fit([case["leftover"] for case in cases], hidden=(8,)), **causes}


def _cases(each: Studied, fitted: Fitted) -> dict[Question, Case] | None:
    row = each.row
    tiles, rejected = sifted(believed(each.sights, fitted))
    if not tiles:
        return None
    matches = each.matches(tiles)
    places, evidence = leftover_evidence(each.detection.looks, tiles, rejected)
    missed = np.delete(each.truth, matches[matches >= 0], 0)
    # A tile under a wrong outline is not left over: that outline is doubted instead.
    missed = missed[shapes.overlaps(missed, sight_outlines(tiles)[matches < 0]).sum(1) < 0.6]
    holds_one = shapes.overlaps(places, missed).sum(1) > 0.25
    arrangement, inferred = arrange(infer(tiles, row.get("set"), None), subject_of(row), fitted)
    misplaced = np.array([true < 0 or true in matches[:n] for n, true in enumerate(matches)])
    # A guess at a hidden half is not a reading, even when it is right. The last row answers for no tile.
    hidden = np.array([*row.get("visible", [(1, 1)] * len(row["tiles"])), (1, 1)]).min(1)[matches] < 0.5
    misread = (np.sort([*row["tiles"], (0, 0)])[matches] != np.sort(inferred.values)).any(1)
    about = risk_evidence(inferred, arrangement.joints, each.size)
    return {
        "leftover": (evidence, holds_one),
        "misplaced": (about, misplaced),
        "hidden": (about, hidden),
        "misread": (about, misread & ~misplaced & ~hidden),
    }

"""Fits the camera's small models to generated truth: what is a tile, misread, missed, joined and shown."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import tqdm

from lastbone.camera import shapes
from lastbone.camera.alike import pair_evidence
from lastbone.camera.arrays import Floats
from lastbone.camera.detect import candidates_in, survey
from lastbone.camera.fitted import Evidence, Fitted, Model, Question
from lastbone.camera.infer import likeliest
from lastbone.camera.looks import Look, Networks
from lastbone.camera.pipeline import Interpretation
from lastbone.camera.read import read_candidates
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.read.leftovers import leftover_evidence
from lastbone.camera.read.likeness import likeness_evidence, weighed_likeness
from lastbone.camera.read.sifting import believed, sifted, tile_evidence
from lastbone.camera.review.risks import CAUSES, risk_evidence
from lastbone.camera.seen import Seen, Sights
from lastbone.native.photo_files import load_photo
from lastbone.training.fitting import fit
from lastbone.training.folders import Row, labelled_rows, subject_of
from lastbone.training.laid_cases import joint_case, subject_case
from lastbone.training.scenes.style import random_style

Case = tuple[Evidence, Floats]
# Photos of about as many tiles as a set is taught from.
TAUGHT_FROM = range(10, 45)


@dataclass(frozen=True)
class Studied:
    """A labelled photo, with what the networks made of it."""

    path: Path
    row: Row
    looks: list[Look]
    sights: Sights

    @property
    def truth(self) -> Floats:
        return np.reshape(self.row["corners"], (-1, 4, 2))

    def matches(self, sights: Sights) -> Floats:
        """For each sight, the true tile that it found, or -1."""
        apart = shapes.apart(sights.outline[:, None], self.truth)
        nearest: Floats = np.column_stack([np.full(len(sights), shapes.SAME_TILE), apart]).argmin(1) - 1
        return nearest

    def values(self, tiles: Sights) -> Floats:
        """The number on each half of these sights, or -1 for one that is out of sight or on no tile."""
        matches, count = self.matches(tiles), len(self.row["tiles"])
        visible = np.array([*self.row.get("visible", [(1, 1)] * count), (0, 0)])
        values = np.where(visible < 0.5, -1, [*self.row["tiles"], (-1, -1)])[matches]
        along = shapes.axes(np.concatenate([self.truth, shapes.UNIT[None]]))[matches, 1]
        turned = (along * shapes.axes(tiles.outline)[:, 1]).sum(1) < 0
        return np.where(turned[:, None], values[:, ::-1], values)


def study(folders: Iterable[Path], networks: Networks, fitted: Fitted) -> list[Studied]:
    rows = [(folder / row["image"], row) for folder in folders for row in labelled_rows(folder)]
    studied = []
    for path, row in tqdm(rows, "Reading", unit="photo", disable=None):
        if not all(row.get("corners", [None])):
            raise ValueError(f"{path} has a tile with no corners, and calibrating needs them all.")
        looks = survey(photo := load_photo(path), networks)
        sights = read_candidates(HalfReader(photo, networks), fitted, candidates_in(looks), looks)
        studied.append(Studied(path, row, looks, sights))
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
        return fit(either_first, hidden=(32, 24), members=1)

    contact = model()
    cases = [(each.among_rivals(each.odds(contact)), joined, used) for each, joined, used in cases]
    return {"contact": contact, "joint": model()}


def fit_subjects(tables: int, seed: int, fitted: Fitted) -> Fitted:
    rng = np.random.default_rng([seed, 1])
    style = random_style(rng, numerals=False)
    cases = [
        subject_case(rng, style, fitted) for _ in tqdm(range(tables), "Dealing", unit="table", disable=None)
    ]
    ends = [(evidence, np.array([shown == "round"])) for evidence, shown in cases]
    others = [(evidence, np.array([shown == "table"])) for evidence, shown in cases if shown != "round"]
    return {"round": fit(ends, hidden=(16,)), "table": fit(others, hidden=(16,))}


def fit_doubts(studied: list[Studied], networks: Networks, fitted: Fitted) -> Fitted:
    """Each model is fitted to what the ones before it let through."""
    fitted = {**fitted, **_fit_sifting([each for each in studied if each.sights])}
    found = [(each, *both) for each in studied if (both := sifted(believed(each.sights, fitted)))[0]]
    asked, likenesses, pairs = [], [], []
    for each, tiles, _ in tqdm(found, "Comparing", unit="photo", disable=None):
        reader, true = HalfReader(load_photo(each.path), networks), each.values(tiles).ravel()
        asked.append(question := likeness_evidence(reader, tiles))
        if question:
            likenesses.append(
                _of_known(
                    question.evidence, true[question.halves] == question.values, true[question.halves] >= 0
                )
            )
        if len(tiles) in TAUGHT_FROM:
            known = np.triu(np.outer(true >= 0, true >= 0), 1).ravel()
            pairs.append(_of_known(pair_evidence(reader, tiles), (true[:, None] == true).ravel(), known))
    fitted |= {"likeness": fit(likenesses, hidden=(16,)), "alike": fit(pairs, hidden=(12,))}
    cases = [
        _cases(
            each, replace(tiles, likeness=weighed_likeness(question, len(tiles), fitted)), rejected, fitted
        )
        for (each, tiles, rejected), question in zip(
            tqdm(found, "Weighing", disable=None), asked, strict=True
        )
    ]
    causes = {cause: fit([case[cause] for case in cases], (8,), rising=True) for cause in CAUSES}
    return {**fitted, "leftover": fit([case["leftover"] for case in cases], hidden=(12,)), **causes}


def _of_known(evidence: Evidence, answers: Floats, known: Floats) -> Case:
    return {name: column[known] for name, column in evidence.items()}, answers[known]


def _fit_sifting(studied: list[Studied]) -> Fitted:
    seen = [(each, tile_evidence(each.sights)) for each in studied]
    tiles = [(evidence, each.matches(each.sights) >= 0) for each, evidence in seen]
    faces = [
        (evidence, shapes.overlaps(each.sights.outline, each.truth).sum(1) > 0.8) for each, evidence in seen
    ]
    return {"tile": fit(tiles, hidden=(16,)), "faces": fit(faces, hidden=(16,))}


def _cases(each: Studied, tiles: Sights, rejected: Sights, fitted: Fitted) -> dict[Question, Case]:
    matches, true = each.matches(tiles), each.values(tiles)
    places, evidence = leftover_evidence(each.looks, tiles, rejected)
    missed = np.delete(each.truth, matches[matches >= 0], 0)
    # A tile under a wrong outline is not left over: that outline is doubted instead.
    missed = missed[shapes.overlaps(missed, tiles.outline[matches < 0]).sum(1) < 0.6]
    on_missed = shapes.overlaps(places, missed) > 0.25
    # One doubt is enough for a missed tile, so nothing is learnt from the fainter scraps of it.
    clearness = on_missed * (9 + evidence["halves showing"] + 0.2 * evidence["belief"])[:, None]
    plainest = (on_missed & (clearness >= clearness.max(0, initial=0) - 0.2)).any(1)
    seen = Interpretation(Seen((0, 0), tiles), fitted, each.row.get("set"))
    chances, arrangement = seen.arranged(subject_of(each.row))
    misplaced = np.array([match < 0 or match in matches[:n] for n, match in enumerate(matches)])
    # A guess at a hidden half is not a reading, even when it is right.
    hidden = (true < 0).any(1) & (matches >= 0)
    misread = (np.sort(true) != np.sort(likeliest(chances))).any(1)
    about = risk_evidence(tiles, chances, arrangement.joints)
    return {
        "leftover": _of_known(evidence, np.asarray(on_missed.any(1)), ~on_missed.any(1) | plainest),
        "misplaced": (about, misplaced),
        "hidden": (about, hidden),
        "misread": (about, misread & ~misplaced & ~hidden),
    }

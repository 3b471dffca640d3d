"""Sets in designs that were never trained on, untaught and taught: `python benchmarks/my_set.py FOLDER`.

The folder is from `lastbone generate --kind unfamiliar`. Each set is taught from its one photo of 30 tiles,
as on the Learn my set screen: every group is given the number that most of its halves really show, and
every half that strayed into it costs one tap more.
"""

import argparse
import tempfile
from collections import Counter
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from lastbone.api import profiles, teaching
from lastbone.api.photos import native_camera, read_photo
from lastbone.camera import shapes
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Alike, Half, Reading
from lastbone.native.photo_files import load_photo
from lastbone.training.evaluation import figures, judge_file
from lastbone.training.folders import Row, labelled_rows


def printed_on(half: Half, reading: Reading, row: Row) -> int:
    middle = np.average(reading.tiles[half.tile].corners, 0, np.roll((3, 3, 1, 1), 2 * half.end))
    middles = shapes.probes(np.array(row["corners"])).reshape(-1, 16, 2).mean(1)
    return int(np.ravel(row["tiles"])[np.linalg.norm(middles - middle, axis=1).argmin()])


def taught(folder: Path, row: Row) -> tuple[Profile, int, int, float]:
    """The profile, the groups that were asked about, the strays, and the seconds that it all took."""
    camera, began = native_camera(), perf_counter()
    reading = read_photo(photo := load_photo(folder / row["image"]), top=row["set"])
    groups = teaching.groups_to_name(camera, photo, reading, row["set"])
    shown = [[printed_on(half, reading, row) for half in group.halves] for group in groups]
    answers = [
        Alike(n, (half,))
        for g, each in zip(groups, shown, strict=True)
        for half, n in zip(g.halves, each, strict=True)
    ]
    strays = sum(len(each) - max(Counter(each).values()) for each in shown)
    teaching.trial(camera, photo, reading := teaching.named(reading, answers))
    with tempfile.TemporaryDirectory() as data:
        profiles.teach(camera, "set", Path(data), photo, reading, by_half=True)
        return profiles.load_profile(camera, "set", Path(data)), len(groups), strays, perf_counter() - began


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, before, after, lessons = parser.parse_args().folder, [], [], []
    for _, (first, *hands) in groupby(labelled_rows(folder), itemgetter("maker")):
        profile, *lesson = taught(folder, first)
        before += [judge_file(folder, row) for row in hands]
        after += [judge_file(folder, row, profile) for row in hands]
        lessons.append(lesson)
    groups, strays, seconds = np.array(lessons).T
    print(f"{len(lessons)} sets, each learnt in about {median(seconds):.1f} s")
    print(f"at most {groups.max():.0f} groups, {strays.sum():.0f} strays, none in {sum(strays == 0)} sets")
    print(f"{sum(groups + strays <= 19)} sets took 19 taps or fewer; the most was {max(groups + strays):.0f}")
    for name, verdicts in (("untaught", before), ("taught", after)):
        line = "exact {exact}/{photos}, tiles {tiles_right}/{tiles}, flagged {flagged}, silent {silent}"
        print(f"{name}: {line.format(**figures(verdicts))}")

"""Outlines, the table's plane and joints, from true corners and with no network."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from staging import HOME, table_stage

from lastbone.api.fitted import shipped_fit
from lastbone.camera import shapes
from lastbone.camera.arrange import plane
from lastbone.camera.arrange.groups import Grouping
from lastbone.camera.arrange.positions import Positions
from lastbone.camera.review import BEARABLE_RISK
from lastbone.camera.shapes import apart
from lastbone.training.scenes.exam import misplay
from lastbone.training.scenes.render import BOX
from lastbone.training.scenes.shots import framed

quick = settings(max_examples=60, derandomize=True, deadline=None)


def seen_outlines(stage, tilt, noise=0.0):
    view = framed(stage.subject, 40, np.radians(tilt), stage.rng.uniform(0, 6))
    outlines = np.array([view.project(tile.points(BOX * (0.5, 1))) for tile in stage.things.flat])
    return outlines + stage.rng.normal(0, noise, outlines.shape)


def joined(joints):
    return {frozenset((joint.a, joint.b)) for joint in joints}


def arranged(stage, tilt=30):
    outlines = seen_outlines(stage, tilt, noise=0.6)
    return Grouping(
        Positions(outlines, np.zeros(len(outlines))), list(stage.layout.tiles), shipped_fit()
    ).as_table()


@quick
@given(st.floats(0, 7), st.floats(0, 7), st.floats(0.2, 1), st.floats(8, 80))
def test_a_parallelogram_survives_its_encoding_and_either_end_first_encodes_alike(turn, slant, squash, width):
    def rotation(angle):
        return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])

    outline = shapes.UNIT @ rotation(turn) @ np.diag([width, width * squash]) @ rotation(slant) + (100, 50)
    code = shapes.encode(outline[None])
    assert apart(shapes.decode(outline.mean(0)[None], code)[0], outline) < 1e-4
    assert np.allclose(shapes.encode(np.roll(outline, 2, 0)[None]), code, atol=1e-5)


@quick
@given(st.integers(0, 9999), st.floats(0, 55))
def test_the_plane_gives_back_true_distances_at_any_tilt(seed, tilt):
    stage = table_stage(seed, 16)
    found = plane.flatten(seen_outlines(stage, tilt)).mean(1)
    true = np.array([tile.origin[:2] for tile in stage.things.flat])
    assert np.allclose(*(np.linalg.norm(points - points[0], axis=1) for points in (found, true)), atol=0.15)


@quick
@given(
    st.integers(0, 9999),
    st.sampled_from([HOME, "chicken-foot", "mexican-train", "block", "all-fives"]),
    st.booleans(),
)
def test_joints_are_those_of_the_round_that_was_played(seed, game, hub):
    stage = table_stage(seed, 35, game, hub and game in (HOME, "mexican-train"), top=12)
    found = arranged(stage)
    for a, b in joined(found.joints) - joined(stage.layout.joints):
        # Where two arms run together and match, the table does not show which joint was played.
        assert set(stage.layout.tiles[a]) & set(stage.layout.tiles[b])
        assert max(found.risks.values()) > BEARABLE_RISK
    assert len(found.joints) == len(stage.layout.joints)


@quick
@given(st.integers(0, 9999))
def test_a_wrong_play_is_joined_where_it_lies_or_doubted(seed):
    stage = table_stage(seed, 14 + seed % 12)
    misplay(stage)
    found = arranged(stage)
    assert joined(found.joints) == joined(stage.layout.joints) or max(found.risks.values()) > BEARABLE_RISK


@pytest.mark.parametrize("hub", [False, True])
def test_a_hub_names_its_double(hub):
    assert arranged(table_stage(3, 9, hub=hub)).centre == (0 if hub else None)


def test_a_line_that_passes_behind_a_rack_lies_from_end_to_end():
    line = [BOX[:, ::-1] * (-1, 0.5) + (2.05 * n, 0) for n in range(6)]
    rack = [BOX * (0.5, 1) + (3 + 1.05 * n, 1.6) for n in range(5)]
    standing = np.array([0.03, 0.5, 0.93, 0.93, 0.6, 0.05] + [0.95] * 5)
    positions = Positions(np.array(line + rack) * 40, standing)
    assert (positions.lying, positions.standing) == ([0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10])

import cv2
import numpy as np
import pytest

from lastbone.camera.infer.likeness import likeness_evidence


def half(number, upturned=False, shift=(0, 0), light=1.0):
    printed = np.full((31, 31, 3), 230, np.uint8)
    (width, height), _ = cv2.getTextSize(str(number), cv2.FONT_HERSHEY_SIMPLEX, 0.8, 2)
    cv2.putText(printed, str(number), (15 - width // 2, 15 + height // 2), 0, 0.8, (20, 20, 90), 2)
    crop = np.full((48, 48, 3), 230, np.uint8)
    crop[7:38, 8:39] = printed[::-1, ::-1] if upturned else printed
    return (np.roll(crop, shift, (0, 1)) * light).astype(np.uint8)


def evidence(sure, crop, between):
    chances = np.eye(19)[[*sure, between[0]]]
    chances[-1, list(between)] = 0.5
    return likeness_evidence(np.array([*map(half, sure), crop]), chances, numerals=True)


@pytest.mark.parametrize("seed", range(10))
def test_a_doubtful_half_leans_to_its_like_however_it_lies(seed):
    rng = np.random.default_rng(seed)
    true, rival = rng.choice([1, 2, 3, 4, 5, 7, 8], 2, replace=False)
    crop = half(true, rng.random() < 0.5, rng.integers(-3, 4, 2), rng.uniform(0.3, 1))
    said = evidence([true, rival], crop, (true, rival))
    assert said[-1, true] > 5 * said[-1, rival]
    assert (said[:-1] == 1).all(), "sure halves are left as they were read"


def test_an_unlike_number_loses_and_one_not_shown_has_no_say():
    said = evidence([7, 4], half(2), (4, 2))[-1]
    assert said[4] < 0.5
    assert said[2] == 1


def test_likeness_does_not_choose_between_six_and_nine():
    said = evidence([6, 4], half(6, upturned=True), (6, 9))[-1]
    assert said[6] == said[9] > 1


def test_a_half_is_not_its_own_witness():
    chances = np.eye(19)[[4, 7]]
    chances[1, [7, 1]] = 0.9, 0.1
    assert likeness_evidence(np.array([half(4), half(7)]), chances, numerals=True)[1, 7] == 1

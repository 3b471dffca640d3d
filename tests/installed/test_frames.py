"""Photos as other programs hold them, and as phones save them."""

import io

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image

import lastbone
from lastbone.api.samples import samples
from lastbone.native.photo_files import load_photo

HAND, RACK, TABLE = (next(s for s in samples() if s.scene == scene) for scene in ("hand", "rack", "layout"))


def frame(sample):
    return cv2.imdecode(np.fromfile(sample.path, np.uint8), cv2.IMREAD_COLOR_RGB)[..., ::-1]


def unordered(tiles):
    return sorted(map(sorted, tiles))


def test_every_photo_argument_takes_a_frame_or_an_image():
    assert unordered(lastbone.score_photo(frame(HAND)).tiles) == unordered(HAND.tiles)
    with Image.open(TABLE.path) as image:
        check = lastbone.check_table(image, rack=frame(RACK))
    assert unordered(check.tiles) == unordered(TABLE.tiles)
    assert unordered(check.hand) == unordered(RACK.tiles)
    assert unordered(lastbone.plan_train(12, rack=frame(RACK)).tiles) == unordered(RACK.tiles)


def test_detect_gives_tiles_with_their_places():
    picture = frame(HAND)
    found = lastbone.detect(picture)
    assert len(found) == len(HAND.tiles)
    assert unordered(tile.values for tile in found) == unordered(HAND.tiles)
    corners = np.array(found[0].corners)
    assert corners.shape == (4, 2) and (corners >= 0).all() and (corners <= picture.shape[1::-1]).all()
    nothing = lastbone.detect(np.zeros((480, 640, 3), np.uint8))
    assert not nothing and nothing.needs_review and nothing.warnings
    with pytest.raises(lastbone.InputError, match="double-7"):
        lastbone.detect(picture, top=7)


@pytest.mark.parametrize(
    ("pixel", "kind", "rgb"),
    [
        ([255, 100, 0], np.uint8, [0, 100, 255]),
        ([255, 100, 0, 255], np.uint8, [0, 100, 255]),
        ([255, 100, 0, 0], np.uint8, [128, 128, 128]),
        (90, np.uint8, [90, 90, 90]),
        ([90], np.uint8, [90, 90, 90]),
        ([4080, 1600, 0], np.uint16, [0, 100, 255]),
        ([4080, 1600, 0, 65535], np.uint16, [0, 100, 255]),
    ],
)
def test_a_frame_is_blue_first_and_may_be_reused_at_once(pixel, kind, rgb):
    buffer = np.full((40, 60, *np.shape(pixel)), pixel, kind)
    photo = load_photo(buffer)
    buffer[:] = 7
    assert photo.size == (60, 40)
    assert photo.view(60)[0, 0].tolist() == rgb


def test_an_image_is_turned_upright_as_its_file_would_be_and_left_as_it_was():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.linear_gradient("L").resize((80, 40)).save(file, "JPEG", exif=exif)
    image = Image.open(file)
    photo = load_photo(image)
    assert (photo.size, image.size, image.mode) == ((40, 80), (80, 40), "L")
    assert np.array_equal(photo.view(80), load_photo(file.getvalue()).view(80))


@pytest.mark.parametrize(
    ("given", "why"),
    [
        (None, "cv2.imread"),
        ([1, 2], "not list"),
        (np.zeros((3, 64, 64), np.uint8), r"shape \(3, 64, 64\)"),
        (np.zeros((64, 64, 3), np.float32), "float32"),
        (np.zeros(5000, np.uint8), "shape"),
        (np.zeros((0, 0, 3), np.uint8), "too small"),
        (Image.new("RGB", (8, 500)), "too small"),
        (Image.open(io.BytesIO(HAND.path.read_bytes()[:9000])), "cut short"),
    ],
)
def test_what_is_no_picture_is_named(given, why):
    with pytest.raises(lastbone.PhotoError, match=why):
        lastbone.detect(given)


def test_an_image_whose_file_was_closed_says_so():
    with Image.open(HAND.path) as image:
        pass
    with pytest.raises(lastbone.PhotoError, match="closed"):
        lastbone.detect(image)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "WEBP"])
def test_what_phones_save_is_decoded(kind):
    pillow_heif.register_heif_opener()
    file = io.BytesIO()
    Image.new("RGB", (96, 64), (200, 30, 30)).save(file, kind)
    assert np.allclose(load_photo(file.getvalue()).view(96), (200, 30, 30), atol=8)

import io
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

import lastbone
from lastbone.api.samples import samples
from lastbone.camera.photo import PhotoError
from lastbone.native import photo_files as photos
from lastbone.native.photo_files import load_photo

SAMPLE = samples()[0]
pillow_heif.register_heif_opener()


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def reads_right(source):
    return sorted(map(sorted, lastbone.score_photo(source).tiles)) == sorted(map(sorted, SAMPLE.tiles))


@pytest.fixture(scope="module")
def image():
    return Image.open(SAMPLE.path).convert("RGB")


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "L"), ("JPEG", "CMYK"), ("PNG", "RGB"), ("PNG", "RGBA"), ("PNG", "LA"), ("PNG", "P"),
        ("WEBP", "RGB"), ("WEBP", "RGBA"), ("HEIF", "RGB"), ("TIFF", "CMYK"), ("BMP", "RGB"),
    ],
)  # fmt: skip
def test_each_format_and_colour_mode_gives_the_same_tiles(image, kind, mode):
    assert reads_right(saved(image.convert(mode), kind))


def test_sixteen_bit_grey_is_scaled_and_not_clipped(image):
    assert reads_right(saved(Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257), "PNG"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_rotation_comes_upright(image, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(image.resize((96, 128)), kind, exif=exif.tobytes())
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
    photo = load_photo(data)
    assert photo.size == upright.size
    assert np.abs(photo.view(999).astype(int) - np.asarray(upright)).mean() < 2


def test_names_and_endings_do_not_matter(image, tmp_path):
    path = tmp_path / "Grand-mère's main 1.JPG"
    path.write_bytes(saved(image, "PNG"))
    assert reads_right(path)


@pytest.mark.parametrize("longest", [480, 8200])
def test_corners_are_in_the_originals_pixels_at_any_size(image, longest):
    factor = longest / max(image.size)
    resized = image.resize((round(image.width * factor), round(image.height * factor)), Image.BILINEAR)
    before, after = (
        {tuple(sorted(t.values)): np.mean(t.corners, 0) for t in lastbone.score_photo(data).reading.tiles}
        for data in (SAMPLE.path, saved(resized, "JPEG"))
    )
    assert after.keys() == before.keys()
    assert all(np.abs(after[tile] / factor - before[tile]).max() < 6 for tile in before)


def test_a_200_megapixel_jpeg_is_decoded_reduced(image):
    photo = load_photo(saved(image.convert("L").resize((12240, 16320), Image.NEAREST), "JPEG", quality=40))
    assert photo.size == (12240, 16320)
    photo.refine(1)
    assert max(photo.reduced(1).shape) <= photos.LARGEST_VIEW
    assert reads_right(photo)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda image: b"", "empty"),
        (lambda image: b"Dear Ann,\nbring the dominoes.", "not a photo"),
        (lambda image: saved(image, "JPEG")[:9000], "cut short"),
        (lambda image: saved(image, "PNG")[:9000], "cut short"),
        (lambda image: saved(image.resize((96, 128)), "HEIF")[:600], "damaged"),
        (lambda image: saved(image.resize((8, 8)), "PNG"), "too small"),
        (lambda image: saved(Image.new("1", (9000, 9000)), "PNG"), "too large"),
        (lambda image: saved(Image.new("1", (15000, 15000)), "PNG"), "too large"),
        (lambda image: Path("no such photo.jpg"), "no file"),
        (lambda image: SAMPLE.path.parent, "folder"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(image, make, cause):
    with pytest.raises(PhotoError, match=cause):
        load_photo(make(image))


def test_a_huge_file_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "film.jpg").open("wb") as file:
        file.truncate(photos.MOST_BYTES + 1)
    with pytest.raises(PhotoError, match="MB"):
        load_photo(tmp_path / "film.jpg")


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    kind=st.sampled_from(["JPEG", "PNG", "WEBP", "TIFF"]),
    damage=st.dictionaries(st.integers(0, 299), st.integers(0, 255), max_size=4),
)
def test_damaged_bytes_give_a_picture_or_a_plain_message(image, kind, damage):
    data = bytearray(saved(image.resize((64, 64)), kind))
    for place, byte in damage.items():
        data[place % len(data)] = byte
    try:
        assert load_photo(bytes(data)).view(64).shape[2] == 3
    except PhotoError as error:
        assert str(error).endswith(".")

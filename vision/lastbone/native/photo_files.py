"""Photos from files, frames and images, upright however they were saved."""

import io
import math
import os
import struct
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import JpegImagePlugin, UnidentifiedImageError

from lastbone.camera.arrays import Image
from lastbone.camera.photo import DECODED_SIDE, LEAST_SIDE, Photo, PhotoError
from lastbone.native.photo import NativePhoto

# A picture that the caller has decoded: OpenCV's BGR frame, or Pillow's image.
Decoded = Image | Pillow.Image
MOST_BYTES = 160_000_000
MOST_JPEG_PIXELS = 210_000_000
MOST_OTHER_PIXELS = 65_000_000
LARGEST_VIEW = 4100
_REDUCED = {
    8: cv2.IMREAD_REDUCED_GRAYSCALE_8,
    4: cv2.IMREAD_REDUCED_GRAYSCALE_4,
    2: cv2.IMREAD_REDUCED_GRAYSCALE_2,
}
_FORMATS = ("PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF")
_ORIENTATION = 0x0112
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)


def load_photo(source: str | Path | bytes | Decoded) -> Photo:
    if isinstance(source, np.ndarray):
        return _from_image(_frame_image(source))
    if isinstance(source, Pillow.Image):
        return _from_image(source)
    if not isinstance(source, str | os.PathLike | bytes):
        given = "None, which cv2.imread gives when it fails" if source is None else type(source).__name__
        raise PhotoError(
            f"A photo is a path, a file's bytes, an OpenCV frame or a Pillow image, not {given}."
        )
    data = source if isinstance(source, bytes) else _file_bytes(Path(source))
    _check_length(len(data))
    pixels, size = _decode(data, DECODED_SIDE)
    reduced = _is_jpeg(data) and max(pixels.shape) < min(max(size), 1.4 * DECODED_SIDE)
    return NativePhoto(pixels, size, (lambda: _decode(data, 2 * DECODED_SIDE)[0]) if reduced else None)


def _frame_image(frame: Image) -> Pillow.Image:
    channels = {(): 1, (1,): 1, (3,): 3, (4,): 4}.get(frame.shape[2:])
    if frame.ndim < 2 or channels is None or frame.dtype not in (np.uint8, np.uint16):
        raise PhotoError(
            "A frame is an array of uint8 or uint16, height by width, in grey, BGR or BGRA. "
            f"This one is {frame.dtype} with shape {frame.shape}."
        )
    _check_sides(frame.shape[1], frame.shape[0])
    if frame.dtype == np.uint16:
        # A sensor may fill only 10 or 12 of the bits. Alpha would hide that, so it is left out.
        colours = frame[..., :3] if channels == 4 else frame
        frame, channels = (
            cv2.convertScaleAbs(colours, alpha=255 / max(1, int(colours.max()))),
            min(channels, 3),
        )
    order = {1: cv2.COLOR_GRAY2RGB, 3: cv2.COLOR_BGR2RGB, 4: cv2.COLOR_BGRA2RGBA}[channels]
    return Pillow.fromarray(cv2.cvtColor(frame, order))


def _from_image(image: Pillow.Image) -> Photo:
    """The caller's image is left as it was."""
    _check_sides(*image.size)
    try:
        image.load()
        turn = _orientation(image)
        pixels = _upright(_rgb(image), turn)
    except (*_DAMAGE, AssertionError, AttributeError):  # the last two are Pillow's for a closed file
        raise PhotoError("The image could not be loaded. Its file is closed, damaged or cut short.") from None
    return NativePhoto(pixels, (image.height, image.width) if turn > 4 else image.size)


def _check_sides(width: int, height: int) -> None:
    if min(width, height) < LEAST_SIDE:
        raise PhotoError(f"The picture is only {width} by {height} pixels, too small to show a domino.")


def _file_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise PhotoError("That is a folder. Choose a photo inside it.")
        with path.open("rb") as file:
            if path.is_file():
                _check_length(path.stat().st_size)
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise PhotoError("There is no file of that name.") from None
    except OSError as error:
        raise PhotoError(f"The file could not be opened: {error.strerror}.") from None


def _check_length(length: int) -> None:
    if length == 0:
        raise PhotoError("The file is empty.")
    if length > MOST_BYTES:
        raise PhotoError(f"The file is too large: the limit is {MOST_BYTES // 10**6} MB.")


def _is_jpeg(data: bytes) -> bool:
    return data.startswith(b"\xff\xd8\xff")


def _open(data: bytes) -> Pillow.Image:
    if _is_jpeg(data):
        # Pillow's `open` refuses 200 MP, which is safe here because it is decoded reduced.
        return JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    formats: tuple[str, ...] = _FORMATS
    if data[4:8] == b"ftyp":
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        formats = ("AVIF", "HEIF")
    return Pillow.open(io.BytesIO(data), formats=formats)


def _decode(data: bytes, longest: float) -> tuple[Image, tuple[int, int]]:
    limit = MOST_JPEG_PIXELS if _is_jpeg(data) else MOST_OTHER_PIXELS
    too_large = PhotoError(
        f"The picture is too large: the limit is {MOST_JPEG_PIXELS // 10**6} megapixels for a JPEG "
        f"and {MOST_OTHER_PIXELS // 10**6} for other kinds."
    )
    try:
        with warnings.catch_warnings(action="ignore"), _open(data) as image:
            width, height = image.size
            if width * height > limit:
                raise too_large
            _check_sides(width, height)
            if _is_jpeg(data) and image.mode in ("RGB", "L"):
                pixels = _jpeg_pixels(data, max(width, height) / longest)
            else:
                image.draft("RGB", (int(longest),) * 2)
                image.load()
                if not _is_jpeg(data):
                    width, height = image.size
                pixels = _rgb(image)
            pixels = _upright(pixels, turn := _orientation(image))
    except PhotoError:
        raise
    except Pillow.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise PhotoError(
            "This is not a photo, or it is damaged. Use a JPEG, PNG, WebP or HEIC picture."
        ) from None
    except _DAMAGE:
        raise PhotoError("The photo is damaged or cut short. Copy it again, or take another.") from None
    return pixels, (height, width) if turn > 4 else (width, height)


def _jpeg_pixels(data: bytes, reduction: float) -> Image:
    """OpenCV decodes straight into an array, where Pillow's copying into one takes as long again."""
    reduced = next((flag for factor, flag in _REDUCED.items() if factor <= reduction), 0)
    pixels = cv2.imdecode(
        np.frombuffer(data, np.uint8), reduced | cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION
    )
    if pixels is None:
        raise EOFError
    return pixels


def _orientation(image: Pillow.Image) -> int:
    try:
        turn = image.getexif().get(_ORIENTATION)
    except _DAMAGE:
        return 1
    return turn if isinstance(turn, int) and 1 <= turn <= 8 else 1


def _rgb(image: Pillow.Image) -> Image:
    if image.mode.startswith("I") or image.mode == "F":
        deep = np.asarray(image)
        grey = cv2.convertScaleAbs(deep.astype(np.float32), alpha=255 / max(1e-6, float(deep.max())))
        image = Pillow.fromarray(grey)
    if image.mode not in ("RGB", "RGBA", "L", "LA", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    factor = math.ceil(max(image.size) / LARGEST_VIEW)
    if factor > 1:
        image = _reduced(image, factor)
    if image.has_transparency_data:
        # Mid grey shows both white and black tiles.
        image = Pillow.alpha_composite(Pillow.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _reduced(image: Pillow.Image, factor: int) -> Pillow.Image:
    """In strips, because Pillow copies a whole picture that has alpha before reducing it."""
    small = Pillow.new(image.mode, (-(-image.width // factor), -(-image.height // factor)))
    step = 256 * factor
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(image.height, top + step)))
        small.paste(strip.reduce(factor), (0, top // factor))
    return small


def _upright(pixels: Image, orientation: int) -> Image:
    if orientation > 4:
        pixels = cv2.transpose(pixels)
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return pixels if flip is None else cv2.flip(pixels, flip)

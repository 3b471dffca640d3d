"""Opens a photo however it was saved, upright and no larger than it needs to be."""

import io
import math
import struct
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import JpegImagePlugin, UnidentifiedImageError

from lastbone.camera.arrays import Image

MOST_BYTES = 160_000_000
MOST_JPEG_PIXELS = 210_000_000
MOST_OTHER_PIXELS = 65_000_000
LEAST_SIDE = 32
# Decoding costs nearly the same at any reduction, so the first is fine enough to be the only one.
FIRST_VIEW = 1500
LARGEST_VIEW = 4100
_FORMATS = ("PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF")
_ORIENTATION = 0x0112
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)


class PhotoError(ValueError):
    """A file that cannot be read as a photo. The message says why, in plain words."""


class Photo:
    """An upright photo. `size` is the original's; a large JPEG is decoded only as finely as is asked."""

    def __init__(self, pixels: Image, size: tuple[int, int] | None = None, jpeg: bytes | None = None) -> None:
        self.size = size or (pixels.shape[1], pixels.shape[0])
        self._pixels, self._jpeg = pixels, jpeg

    def finest(self, scale: float) -> Image:
        """RGB pixels at `scale` of the original or more, where there are that many."""
        longest = min(scale * max(self.size), max(self.size), LARGEST_VIEW / 2)
        if self._jpeg and max(self._pixels.shape[:2]) < longest - 1:
            self._pixels = _decode(self._jpeg, longest)[0]
        return self._pixels

    def view(self, longest: int) -> Image:
        """The whole photo in RGB, its long side at most `longest`."""
        scale = min(1, longest / max(self.size))
        pixels = self.finest(scale)
        if max(pixels.shape[:2]) <= longest:
            return pixels.copy()
        return resized(pixels, (max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale))))

    def part(self, low: Image, high: Image, scale: float, least: float = 1) -> tuple[Image, Image, Image]:
        """The box from `low` to `high` at about `scale`, enlarged from no less than `least` of that.

        Returns the pixels, and the factor and offset that take their points back to the original.
        """
        pixels = self.finest(scale * least)
        have = np.array(pixels.shape[1::-1]) / self.size
        start = np.clip(np.floor(low * have), 0, np.array(pixels.shape[1::-1]) - 1).astype(int)
        stop = np.clip(np.ceil(high * have), start + 1, pixels.shape[1::-1]).astype(int)
        size = np.maximum(1, np.rint((stop - start) / have * scale)).astype(int)
        cut = resized(pixels[start[1] : stop[1], start[0] : stop[0]], (int(size[0]), int(size[1])))
        return cut, (stop - start) / have / size, start / have


def resized(pixels: Image, size: tuple[int, int]) -> Image:
    # Halving has a fast path, and what is left is too little to alias.
    while pixels.shape[1] >= 1.7 * size[0] and pixels.shape[0] >= 1.7 * size[1]:
        even = not (pixels.shape[0] % 2 or pixels.shape[1] % 2)
        half = (max(1, pixels.shape[1] // 2), max(1, pixels.shape[0] // 2))
        pixels = cv2.resize(pixels, half, interpolation=cv2.INTER_AREA if even else cv2.INTER_LINEAR)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR)


def load_photo(source: str | Path | bytes) -> Photo:
    data = source if isinstance(source, bytes) else _file_bytes(Path(source))
    _check_length(len(data))
    pixels, size = _decode(data, FIRST_VIEW)
    return Photo(pixels, size, data if _is_jpeg(data) else None)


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
            if min(width, height) < LEAST_SIDE:
                raise PhotoError(
                    f"The picture is only {width} by {height} pixels, too small to show a domino."
                )
            shrink = min(1, longest / max(width, height))
            image.draft("RGB", (max(1, int(width * shrink)), max(1, int(height * shrink))))
            image.load()
            if not _is_jpeg(data):
                width, height = image.size
            turn = _orientation(image)
            pixels = _upright(_rgb(image), turn)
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

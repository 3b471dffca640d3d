"""A photo's pixels, at whatever size each step asks for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Union

import numpy as np

from lastbone.camera.arrays import Image
from lastbone.camera.imaging import resized

if TYPE_CHECKING:
    import PIL.Image

# A picture that the caller has decoded: OpenCV's BGR frame, or Pillow's image.
Decoded = Union[Image, "PIL.Image.Image"]
LARGEST_VIEW = 4100


class PhotoError(ValueError):
    """A file that cannot be read as a photo. The message says why, in plain words."""


class Photo:
    """An upright photo. `size` is the original's; `finer` decodes it again with at least that long a side."""

    def __init__(
        self,
        pixels: Image,
        size: tuple[int, int] | None = None,
        finer: Callable[[float], Image] | None = None,
    ) -> None:
        self.size = size or (pixels.shape[1], pixels.shape[0])
        self._finer = finer
        # The finest pixels decoded so far, and then each half of the last that has been asked for.
        self._copies = [pixels]

    def finest(self, scale: float) -> Image:
        """RGB pixels at `scale` of the original or more, where there are that many."""
        longest = min(scale * max(self.size), max(self.size), LARGEST_VIEW / 2)
        if self._finer and max(self._copies[0].shape[:2]) < longest - 1:
            self._copies = [self._finer(longest), *self._copies]
        return self._copies[0]

    def reduced(self, scale: float) -> Image:
        """The smallest copy at `scale` of the original or more, or else the finest decoded."""
        wanted, copies = scale * self.size[0], self._copies
        while copies[-1].shape[1] >= 2 * wanted and min(copies[-1].shape[:2]) > 3:
            height, width = copies[-1].shape[:2]
            self._copies = copies = [*copies, resized(copies[-1], (width // 2, height // 2))]
        return next((copy for copy in reversed(copies) if copy.shape[1] >= wanted), copies[0])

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
        self.finest(scale * least)
        pixels = self.reduced(scale)
        have = np.array(pixels.shape[1::-1]) / self.size
        start = np.clip(np.floor(low * have), 0, np.array(pixels.shape[1::-1]) - 1).astype(int)
        stop = np.clip(np.ceil(high * have), start + 1, pixels.shape[1::-1]).astype(int)
        size = np.maximum(1, np.rint((stop - start) / have * scale)).astype(int)
        cut = resized(pixels[start[1] : stop[1], start[0] : stop[0]], (int(size[0]), int(size[1])))
        return cut, (stop - start) / have / size, start / have

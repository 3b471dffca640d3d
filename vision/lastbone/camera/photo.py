"""A photo's pixels, at whatever size each step asks for."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image

# A large JPEG is decoded reduced, to no less than this long side.
DECODED_SIDE = 2000
LEAST_SIDE = 32


class PhotoError(ValueError):
    """A file that cannot be read as a photo. The message says why, in plain words."""


class Photo(ABC):
    """An upright photo, in RGB. Each host has a subclass, with the four operations that touch every pixel.

    `size` is the original's. If the pixels were reduced from that, `finer` decodes twice as many each way.
    """

    def __init__(
        self, pixels: Image, size: tuple[int, int] | None = None, finer: Callable[[], Image] | None = None
    ) -> None:
        self.size = size or (pixels.shape[1], pixels.shape[0])
        self._finer = finer
        # The finest pixels decoded, and then each half of the last that has been asked for.
        self._copies = [pixels]

    @staticmethod
    @abstractmethod
    def interpolated(pixels: Image, size: tuple[int, int]) -> Image:
        """Resized bilinearly."""

    @staticmethod
    @abstractmethod
    def warped(pixels: Image, to_pixels: Floats, side: int) -> Image:
        """A square whose pixel centres the homography takes into `pixels`: bilinear, and black outside."""

    @staticmethod
    @abstractmethod
    def amplified(pixels: Image, gain: float) -> Image:
        """Multiplied, rounded and clipped to bytes."""

    @staticmethod
    @abstractmethod
    def jpeg(pixels: Image, quality: int = 85) -> bytes: ...

    @classmethod
    def resized(cls, pixels: Image, size: tuple[int, int]) -> Image:
        # What is left after halving is too little to alias.
        while pixels.shape[1] >= 1.7 * size[0] and pixels.shape[0] >= 1.7 * size[1]:
            pixels = cls.interpolated(pixels, (max(1, pixels.shape[1] // 2), max(1, pixels.shape[0] // 2)))
        return cls.interpolated(pixels, size)

    @classmethod
    def brightened(cls, pixels: Image) -> Image:
        """The detector sees every photo at a good exposure."""
        levels = np.bincount(pixels[::3, ::3].ravel()).cumsum()
        return cls.amplified(pixels, 235 / max(40.0, float(np.searchsorted(levels, 0.998 * levels[-1]))))

    def refine(self, scale: float) -> None:
        """Decodes more finely, if `scale` of the original is more than has been decoded."""
        if self._finer and self._copies[0].shape[1] < scale * self.size[0]:
            self._copies, self._finer = [self._finer(), *self._copies], None

    def reduced(self, scale: float) -> Image:
        """The smallest copy at `scale` of the original or more, or else the finest decoded."""
        wanted, copies = scale * self.size[0], self._copies
        while copies[-1].shape[1] >= 2 * wanted and min(copies[-1].shape[:2]) > 3:
            height, width = copies[-1].shape[:2]
            self._copies = copies = [*copies, self.interpolated(copies[-1], (width // 2, height // 2))]
        return next((copy for copy in reversed(copies) if copy.shape[1] >= wanted), copies[0])

    def halves(self, outlines: Floats) -> Image:
        """Two for each outline, from the copy in which that tile best suits the reader."""
        crops = []
        for outline, size in zip(outlines, shapes.sizes(outlines).tolist(), strict=True):
            pixels = self.reduced(shapes.READ_SIZE / size)
            crops += shapes.cut_halves(pixels, outline * pixels.shape[1::-1] / self.size, self.warped)
        return np.array(crops)

    def view(self, longest: int) -> Image:
        """The whole photo, its long side at most `longest`."""
        scale = min(1, longest / max(self.size))
        if max((pixels := self.reduced(scale)).shape[:2]) <= longest:
            return pixels.copy()
        return self.resized(
            pixels, (max(1, round(self.size[0] * scale)), max(1, round(self.size[1] * scale)))
        )

    def part(self, low: Floats, high: Floats, scale: float) -> tuple[Image, Floats, Floats]:
        """The box at about `scale`, and the factor and offset that take its points back to the original."""
        pixels = self.reduced(scale)
        have = np.array(pixels.shape[1::-1]) / self.size
        start = np.clip(np.floor(low * have), 0, np.array(pixels.shape[1::-1]) - 1).astype(int)
        stop = np.clip(np.ceil(high * have), start + 1, pixels.shape[1::-1]).astype(int)
        size = np.maximum(1, np.rint((stop - start) / have * scale)).astype(int)
        cut = self.resized(pixels[start[1] : stop[1], start[0] : stop[0]], (int(size[0]), int(size[1])))
        return cut, (stop - start) / have / size, start / have

"""A photo whose pixels are worked on by the browser, in assets/pixels.js and assets/pictures.js."""

import browser
import numpy as np
from pyodide.ffi import can_run_sync, run_sync

from lastbone.camera.arrays import Floats, Image
from lastbone.camera.photo import Photo


class BrowserPhoto(Photo):
    @staticmethod
    def interpolated(pixels: Image, size: tuple[int, int]) -> Image:
        if pixels.shape[1::-1] == size:
            return pixels.copy()
        result = np.empty((size[1], size[0], *pixels.shape[2:]), pixels.dtype)
        browser.resize(pixels, result)
        return result

    @staticmethod
    def warped(pixels: Image, to_pixels: Floats, side: int) -> Image:
        square = np.zeros((side, side, *pixels.shape[2:]), pixels.dtype)
        browser.warp(pixels, np.ascontiguousarray(to_pixels, np.float64), square)
        return square

    @staticmethod
    def amplified(pixels: Image, gain: float) -> Image:
        levels = np.rint(np.arange(256, dtype=np.float32) * np.float32(gain)).clip(0, 255).astype(np.uint8)
        return np.frombuffer(bytearray(pixels).translate(levels.tobytes()), np.uint8).reshape(pixels.shape)

    @staticmethod
    def jpeg(pixels: Image, quality: int = 85) -> bytes:
        asked = np.ascontiguousarray(pixels), quality
        encoded = run_sync(browser.encodeJpegSoon(*asked)) if can_run_sync() else browser.encodeJpeg(*asked)
        return bytes(encoded.to_bytes())

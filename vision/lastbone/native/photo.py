"""A photo whose pixels are worked on by OpenCV."""

import io

import cv2
from PIL import Image as Pillow

from lastbone.camera.arrays import Floats, Image
from lastbone.camera.photo import Photo


class NativePhoto(Photo):
    @staticmethod
    def interpolated(pixels: Image, size: tuple[int, int]) -> Image:
        # Halving has a fast path.
        halving = pixels.shape[1::-1] == (2 * size[0], 2 * size[1])
        return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if halving else cv2.INTER_LINEAR)

    @staticmethod
    def warped(pixels: Image, to_pixels: Floats, side: int) -> Image:
        return cv2.warpPerspective(
            pixels, to_pixels, (side, side), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )

    @staticmethod
    def amplified(pixels: Image, gain: float) -> Image:
        return cv2.convertScaleAbs(pixels, alpha=gain)

    @staticmethod
    def jpeg(pixels: Image, quality: int = 85) -> bytes:
        buffer = io.BytesIO()
        Pillow.fromarray(pixels).save(buffer, "JPEG", quality=quality)
        return buffer.getvalue()

"""Which photos a network reads exactly, beside the other shipped one, out of some never trained on."""

import numpy as np
import torch

from lastbone.api.photos import read_photo
from lastbone.camera import shapes
from lastbone.camera.arrays import Floats, Image
from lastbone.native.networks import run_onnx
from lastbone.native.photo import NativePhoto
from lastbone.training.augment import outlines_of, photographed
from lastbone.training.labels import Example
from lastbone.training.networks import Network

MOST_PHOTOS = 600
# A tile must be read if this share of each half shows.
IN_SIGHT = 0.8


def exact_photos(name: str, network: Network, examples: list[Example]) -> set[int]:
    """The same every time: a clean scene always gets the same light and lens."""
    device = next(network.eval().parameters()).device

    @torch.no_grad()
    def networks(wanted: str, pictures: Image) -> list[Floats]:
        if wanted != name:
            return run_onnx(wanted, pictures)
        outputs = network(torch.from_numpy(np.ascontiguousarray(pictures)).to(device))
        return [output.cpu().numpy() for output in (outputs if name == "reader" else [outputs])]

    def exact(number: int, example: Example) -> bool:
        outlines, picture = outlines_of(example), example.pixels()
        if example.clean:
            width = float(np.median(shapes.widths(outlines))) if len(outlines) else 40
            picture = photographed(np.random.default_rng(number), picture, width, True)
        wanted = {
            n for n, label in enumerate(example.labels) if label.values and min(label.visible) >= IN_SIGHT
        }
        for tile in read_photo(NativePhoto(picture), networks=networks).tiles:
            apart = shapes.apart(np.array(tile.corners), outlines)
            if apart.min(initial=9) > shapes.SAME_TILE or not (
                values := example.labels[n := apart.argmin()].values
            ):
                return False
            if sorted(values) == sorted(tile.values):
                wanted.discard(int(n))
        return not wanted

    return {number for number, example in enumerate(examples[:MOST_PHOTOS]) if exact(number, example)}


def clearly_fewer(these: set[int], those: set[int]) -> bool:
    """By more than luck: equally good networks also differ on some photos, either way as often."""
    return bool(len(those) - len(these) > 2 * len(these ^ those) ** 0.5)

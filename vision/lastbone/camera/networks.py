"""The two networks, as the camera needs them. Each host runs them in its own way."""

from collections.abc import Callable
from typing import Literal

from lastbone.camera.arrays import Floats, Image

# Runs the named network on a batch of RGB bytes, and gives its outputs in order. See the cards in models/.
Networks = Callable[[Literal["detector", "reader"], Image], list[Floats]]

"""Names for the arrays that the vision code passes around."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs return loosely typed arrays, so these name a role and leave the dtype open.
Image = NDArray[Any]
Floats = NDArray[Any]

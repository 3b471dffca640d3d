"""What has been learnt of one owner's set."""

from dataclasses import dataclass

from lastbone.camera.arrays import Floats
from lastbone.camera.prints import Prints


@dataclass(frozen=True, eq=False)
class Profile:
    """A correction to the reader's last layer, a few halves of each number, and log odds of each printing."""

    weights: Floats
    prints: Prints
    printing: Floats

    def correction(self, features: Floats) -> Floats:
        """What to add to the reader's logit for each value and turn."""
        logits: Floats = (features @ self.weights)[:, :, None].repeat(5, 2)
        if self.printing[-1] < self.printing.max():
            # One half cannot tell a numeral 6 from an upturned 9, so that is left to the rest of the tile.
            logits[:, [6, 9], :4] = logits[:, [6, 9], :4].max(1, keepdims=True)
        return logits

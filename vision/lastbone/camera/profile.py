"""What has been learnt of one owner's set."""

from dataclasses import dataclass

from lastbone.camera.arrays import Floats


@dataclass(frozen=True, eq=False)
class Profile:
    """A correction to the reader's last layer, each confirmed half's colour, and how the set is printed."""

    weights: Floats
    inks: Floats
    values: Floats
    printing: Floats

    def correction(self, features: Floats) -> Floats:
        """What to add to the reader's logit for each value."""
        logits: Floats = features @ self.weights
        return logits

"""What has been learnt of one owner's set."""

from dataclasses import dataclass

import numpy as np

from lastbone.camera.arrays import Floats, Image
from lastbone.camera.prints import Prints
from lastbone.camera.seen import NUMBERS

# A half is compared with the patterns of this many of its likeliest values.
COMPARED = 7
# Logits for each unit of likeness in shape, and the difference in likeness that may be chance.
PATTERN_WEIGHT, CHANCE = 11, 0.2
# Three opinions of one half, added up, are surer than they should be.
SOFTENING = 0.7


@dataclass(frozen=True, eq=False)
class Profile:
    """A correction to the reader's last layer, a few halves of each number, and log odds of each printing."""

    weights: Floats
    prints: Prints
    printing: Floats

    def corrected(self, faces: Floats, features: Floats, crops: Image) -> Floats:
        """The reader's logits for each value and turn, with what is known of this set."""
        by_reader, learnt = np.logaddexp.reduce(faces, 2), features @ self.weights
        likely = np.argsort(np.argsort(-by_reader - learnt)) < COMPARED
        members = np.eye(NUMBERS, dtype=bool)[self.prints.value]
        shape = Prints.of(crops, features, 0 * features[:, 0]).alike_in_shape(self.prints, likely @ members.T)
        alike = (shape[..., None] * members).max(1)
        # Patterns say little against a number that was never shown.
        alike = np.where(members.any(0), alike, alike.max(1, keepdims=True) - CHANCE)
        if self.printing[-1] < self.printing.max():
            # To the reader an unmarked 6 is an upturned 9, so only the patterns may choose between them.
            learnt[:, [6, 9]] = learnt[:, [6, 9]].max(1, keepdims=True)
        said = SOFTENING * (learnt + PATTERN_WEIGHT * alike) - (1 - SOFTENING) * by_reader
        return np.asarray(faces + said[..., None])

"""Step 4: which tiles were played against which, and which are a rack or a hand."""

import numpy as np

from lastbone.camera.arrange.groups import Arrangement, Positions
from lastbone.camera.infer import Inference


def arrange(inferred: Inference, table: bool) -> tuple[Arrangement, Inference]:
    """Joints are evidence of the numbers that meet there, so on a table the inference is sharpened too."""
    sights, values = inferred.sights, inferred.values
    standing = np.array([sight.found.standing for sight in sights])
    positions = Positions(np.array([sight.outline for sight in sights]), standing)
    arrangement = positions.arrange(values, table)
    if table and not arrangement.joints and (laid := positions.as_a_chain(values)):
        positions, arrangement = laid, laid.arrange(values, table)
    if table and arrangement.joints:
        inferred = inferred.given(arrangement.joints)
        if inferred.values != values:
            arrangement = positions.arrange(inferred.values, table)
    return arrangement, inferred

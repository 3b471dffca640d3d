"""Step 4: which tiles were played against which, and which are a rack or a hand."""

import numpy as np

from lastbone.camera.arrange.groups import Arrangement, Positions
from lastbone.camera.fitted import Fitted
from lastbone.camera.infer import Inference
from lastbone.camera.read.halves import sight_outlines
from lastbone.camera.reading import Subject


def arrange(inferred: Inference, subject: Subject, fitted: Fitted) -> tuple[Arrangement, Inference]:
    """Joints are evidence of the numbers that meet there, so on a table the inference is sharpened too."""
    sights, values = inferred.sights, inferred.values
    outlines, standing = sight_outlines(sights), np.array([sight.found.standing for sight in sights])
    positions = Positions(outlines, standing, fitted)
    arrangement = positions.arrange(values, subject)
    if subject != "hand" and arrangement.joints:
        inferred = inferred.given(arrangement.joints)
        if inferred.values != values:
            arrangement = positions.arrange(inferred.values, subject)
    return arrangement, inferred

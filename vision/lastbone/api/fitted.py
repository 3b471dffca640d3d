"""The shipped fitted models, from beside the weights."""

import os
from functools import cache
from pathlib import Path

from lastbone.bundled import bundled
from lastbone.camera.fitted import Fitted, fitted_from_json


@cache
def shipped_fit() -> Fitted:
    """Weights on trial in `LASTBONE_MODELS` use the shipped fit until they have one of their own."""
    path = Path(os.environ.get("LASTBONE_MODELS") or bundled("models")) / "fitted.json"
    return fitted_from_json((path if path.is_file() else bundled("models") / path.name).read_text())

"""The shipped fitted models, from beside the weights."""

from functools import cache

from lastbone.bundled import bundled, models_folder
from lastbone.camera.fitted import Fitted, fitted_from_json


@cache
def shipped_fit() -> Fitted:
    """Weights on trial in `LASTBONE_MODELS` use the shipped fit until they have one of their own."""
    path = models_folder() / "fitted.json"
    return fitted_from_json((path if path.is_file() else bundled("models") / path.name).read_text())

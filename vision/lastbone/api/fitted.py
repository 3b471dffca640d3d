"""The shipped fitted models, from beside the weights."""

from functools import cache

from lastbone.bundled import bundled, models_folder
from lastbone.camera.fitted import Fitted, fitted_from_json


@cache
def shipped_fit() -> Fitted:
    """Weights on trial in `LASTBONE_MODELS` use the shipped models for whatever their own fit lacks."""
    paths = (folder / "fitted.json" for folder in (bundled("models"), models_folder()))
    return {
        name: model
        for path in paths
        if path.is_file()
        for name, model in fitted_from_json(path.read_text()).items()
    }

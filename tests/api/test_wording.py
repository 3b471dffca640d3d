from typing import get_args

import pytest

from lastbone.api.wording import sentence
from lastbone.camera.doubts import Doubt, DoubtKind
from lastbone.game import Tile


@pytest.mark.parametrize("kind", get_args(DoubtKind))
def test_every_kind_of_doubt_has_a_sentence(kind):
    said = sentence(Doubt(kind, (Tile(6, 2), Tile(2, 1)), number=9))
    assert said.endswith(".") and "{" not in said

"""What a journal is read by: the rules, and the camera's fitted models."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lastbone.camera.reading import Reading
from lastbone.game import Rules, rules_for
from lastbone.game.status import Status, table_status
from lastbone.game.tiles import smallest_set

if TYPE_CHECKING:
    from lastbone.camera.fitted import Fitted


@dataclass(frozen=True)
class Setting:
    """With no `top`, the set is not known, and grows to fit the tiles. `fitted` loads NumPy.

    With the bearings of the `seats`, a film's hands are given to them.
    """

    rules: Rules
    top: int | None
    fitted: "Callable[[], Fitted]"
    seats: tuple[float, ...] = ()

    def status(self, reading: Reading) -> Status:
        rules = self.rules
        if self.top is None:
            top = smallest_set((tile.values for tile in reading.tiles), rules.top)
            rules = rules_for(rules.name, top, rules.options)
        return table_status(reading.layout(rules.shape == "grid"), rules)

"""The seam between the screens and the host that carries them.

draw             `shell.draw` gives a page's HTML, and `draw` in assets/page.js shows it
tap              page.js hands taps to the host's `send`, and the host passes them to `shell.handle`
navigate         the host tells `shell.handle` the address, and goes to the one that it gives back
receive a photo  outbox.js hands it to the host's `deliver`, and the host calls its `Route`
keep data        `AppHost.store`
hear of changes  the host draws again when `store.changes` moves past the stamps in `#drawn`
"""

from abc import abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from lastbone.camera.reading import Reading
from lastbone.game import Rules
from lastbone.store.journal import TableCamera
from lastbone.store.lines import FILMED, OWN, Where
from lastbone.store.store import Store
from lastbone.store.topics import HOME

if TYPE_CHECKING:
    from lastbone.camera.photo import Photo
    from lastbone.camera.pipeline import Camera
    from lastbone.camera.seen import Seen
    from lastbone.screens.live.station import Station


class ReadPhoto(NamedTuple):
    """`jpeg` has no metadata. `seen` is in the original's pixels."""

    jpeg: bytes
    seen: "Seen"


class AppHost(Protocol):
    """What every host gives: the store, and whatever needs a picture's pixels. Shared by every tab."""

    data: Path
    store: Store
    stations: "dict[str, Station]"  # by their tables' keys
    viewfinders: dict[str, list[ReadPhoto]]  # each browser's last few frames
    lan: bool  # other devices may join

    @property
    def camera(self) -> "Camera":
        """For the calls in api/ that need pixels."""

    def open_photo(self, file: bytes) -> "Photo":
        """Raises `InputError`."""

    def read_photo(self, file: bytes, side: int) -> ReadPhoto:
        """Shrinks the photo to fit `side`. Raises `InputError`."""

    def learn_later(self, jpeg: bytes, reading: Reading) -> None:
        """Adds a corrected photo to the set in use, without making anyone wait."""

    def thumbnail(self, sample: Path) -> str:
        """The address of a small picture of a bundled photo."""


class LaptopHost(AppHost):
    """What needs a network, a thread or this computer's cameras. A screen asks for it as `ctx.laptop`."""

    @abstractmethod
    def let_phones_join(self, on: bool) -> None:
        """Starts or stops listening to the network. Raises `InputError`."""

    @abstractmethod
    def join_links(self, key: str, screen: str) -> dict[str, str]:
        """A link for each address at which a phone might reach this computer, likeliest first."""

    @abstractmethod
    def qr_code(self, link: str) -> str:
        """As SVG."""

    @abstractmethod
    def follow(self, station: "Station", camera: TableCamera, device: str, rules: Rules) -> None:
        """Feeds a live table from a camera number, a video or a folder on this computer."""


def station_at(app: AppHost, table: int) -> "Station | None":
    found = app.store.tables.get(table) if app.stations else None
    station = app.stations.get(found.key if found else "")
    return station if station and station.table == table else None


def home_round(app: AppHost) -> Where:
    """With no game on."""
    return Where(HOME, FILMED if station_at(app, HOME) else OWN)

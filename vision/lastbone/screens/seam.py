"""The seam between the screens and the host that carries them.

draw             `shell.draw` gives a page's HTML, and `draw` in assets/page.js shows it
tap              page.js hands taps to the host's `send`, and the host passes them to `shell.handle`
navigate         the host tells `shell.handle` the address, and goes to the one that it gives back
receive a photo  outbox.js hands it to the host's `deliver`, and the host calls its `Route`
keep data        `AppHost.store`
hear of changes  the host draws again when `store.changes` moves past the stamps in `#drawn`
"""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, runtime_checkable

from lastbone.camera.reading import Reading, Subject
from lastbone.store.store import Store

if TYPE_CHECKING:
    from lastbone.screens.live.station import Station

Expect = Subject | Literal["any"]


class ReadPhoto(NamedTuple):
    """`jpeg` has no metadata, and `reading` is in its pixels."""

    subject: Subject
    jpeg: bytes
    reading: Reading


class AppHost(Protocol):
    """What every host gives: the store, and whatever needs a picture's pixels. Shared by every tab."""

    data: Path
    store: Store
    stations: "dict[int, Station]"
    viewfinders: dict[str, list[ReadPhoto]]  # each browser's last few frames
    lan: bool  # other devices may join

    def read_photo(self, file: bytes, expect: Expect, top: int | None, side: int) -> ReadPhoto:
        """Shrinks the photo to fit `side`. With "any" it guesses the subject. Raises `InputError`."""

    def teach(self, name: str, jpeg: bytes, reading: Reading) -> str:
        """Adds a confirmed photo to the learnt set of that name, and gives the name as kept."""

    def learn_later(self, jpeg: bytes, reading: Reading) -> None:
        """Adds a corrected photo to the set in use, without making anyone wait."""

    def thumbnail(self, sample: Path) -> str:
        """The address of a small picture of a bundled photo."""


@runtime_checkable
class LaptopHost(AppHost, Protocol):
    """What needs a network, a thread or this computer's cameras. A screen asks for it as `ctx.laptop`."""

    def let_phones_join(self, on: bool) -> None:
        """Starts or stops listening to the network. Raises `InputError`."""

    def join_links(self, key: str, screen: str) -> dict[str, str]:
        """A link for each address at which a phone might reach this computer, likeliest first."""

    def qr_code(self, link: str) -> str:
        """As SVG."""

    def follow(self, station: "Station", source: str) -> None:
        """Feeds a live table from a camera number, a video or a folder on this computer."""

"""The phone's photos. They lie in the browser's storage, which Python cannot wait for."""

from collections.abc import Collection

# Enough that a tap seldom lacks a photo that is on its page.
AT_HAND = 8


class PhotosWanted(BaseException):
    """Ends a call, to be made again once assets/keeping.js has fetched these. No screen may catch it."""

    def __init__(self, photos: list[str]) -> None:
        self.photos = photos


class BrowserAlbum:
    """None stands for a photo that is erased or missing."""

    def __init__(self) -> None:
        self._changes: dict[str, bytes | None] = {}
        self._at_hand: dict[str, bytes | None] = {}

    def write(self, photo: str, jpeg: bytes) -> None:
        self._changes[photo] = jpeg

    def erase(self, photo: str) -> None:
        self._changes[photo] = None

    def read(self, photos: Collection[str]) -> dict[str, bytes]:
        known = self._at_hand | self._changes
        if wanted := [photo for photo in photos if photo not in known]:
            raise PhotosWanted(wanted)
        return {photo: jpeg for photo in photos if (jpeg := known[photo])}

    def receive(self, photo: str, jpeg: bytes | None) -> None:
        self._at_hand[photo] = jpeg

    def take_changes(self) -> list[tuple[str, bytes | None]]:
        changes, self._changes = self._changes, {}
        return list(changes.items())

    def rest(self) -> None:
        """Between calls. A photo that was missing may have been written since."""
        self._at_hand = dict([(photo, jpeg) for photo, jpeg in self._at_hand.items() if jpeg][-AT_HAND:])

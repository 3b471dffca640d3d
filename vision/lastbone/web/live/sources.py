"""Choosing where a live table's pictures come from."""

import htpy as h

from lastbone.game import InputError, Rules
from lastbone.tracking.sources import SourceError, frames
from lastbone.web.live.station import Source, Station, Stations
from lastbone.web.ui.controls import ask_first, button, card, close_sheet, fold, labelled, submit
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import Fields, on_submit, on_tap

_AIM = "Fix the camera high over the table, looking down, with room for the layout to grow. No video is kept."
_NEEDS_HTTPS = "A phone can film only when Last Bone is started with --lan --https. Photos work either way."


class Chooser:
    """Its taps are told apart by its repr."""

    def __init__(self, table: int, rules: Rules) -> None:
        self.table, self.rules = table, rules

    def __repr__(self) -> str:
        return f"Chooser({self.table})"

    def card(self) -> h.Element:
        return card(h.p[_AIM], self._choices(), title="Choose a camera")

    def changes(self) -> h.Node:
        question = "The camera stops, and this round's plays and replays are forgotten. Scores are kept."
        return card(
            fold("Use another camera", self._choices()),
            ask_first("Stop following", question, "Stop", on_tap(self._stop), "stop_circle"),
        )

    def _choices(self) -> h.Node:
        return [
            h.div(".can-film")[
                button("Film with this device", on_tap(self._use, "browser"), "main", "videocam")
            ],
            h.p(".soft.cannot-film")[_NEEDS_HTTPS],
            button("Take a photo now and then", on_tap(self._use, "snaps"), symbol="photo_camera"),
            tab().visitor.is_host
            and h.form(".inline", on_submit(self._use_host))[
                labelled(
                    "On the laptop: a camera number, a video or a folder",
                    h.input(name="source", value="0", autocomplete="off"),
                ),
                submit("Follow", "plain"),
            ],
        ]

    def _station(self) -> Station:
        return tab().server.shared(Stations).open(self.table, self.rules)

    def _use(self, source: Source) -> None:
        self._station().use(source, tab().visitor.device)

    def _use_host(self, fields: Fields) -> None:
        tab().visitor.require_host()
        try:
            source = frames(fields.get("source", "").strip())
        except SourceError as error:
            raise InputError(str(error)) from error
        self._station().read_from(source)

    def _stop(self) -> None:
        tab().server.shared(Stations).end(self.table)
        close_sheet()

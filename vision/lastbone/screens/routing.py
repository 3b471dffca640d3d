"""What a page sends and fetches besides taps: photos, scores and exports. The host carries them."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from lastbone.game import InputError
from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.screens.seam import AppHost
from lastbone.store.database import DiskError, StoreError


class NotFoundError(Exception):
    """The message is for the user."""


_STATUS = {NotAllowedError: 403, NotFoundError: 404, DiskError: 507, StoreError: 409, InputError: 422}
# What a route or a tap may raise to have its message shown to the user.
REFUSALS = tuple(_STATUS)


class Request(NamedTuple):
    """`params` come from the query and from the route's path."""

    app: AppHost
    visitor: Visitor
    params: Mapping[str, str]
    body: bytes = b""


class Reply(NamedTuple):
    body: bytes
    media_type: str
    headers: Mapping[str, str]
    status: int = 200


class Route(NamedTuple):
    """`path` is a regular expression. With `takes` it is posted to, and the host limits it by that kind."""

    path: str
    action: Callable[[Request], Reply]
    takes: Literal["photo", "frame", "score", "night"] | None = None

    def answer(self, request: Request) -> Reply:
        try:
            return self.action(request)
        except REFUSALS as refusal:
            return json_reply(
                next(n for kind, n in _STATUS.items() if isinstance(refusal, kind)), error=str(refusal)
            )


def find_route(routes: Iterable[Route], path: str, posted: bool) -> tuple[Route, dict[str, str]]:
    for route in routes:
        if posted == bool(route.takes) and (found := re.fullmatch(route.path, path, re.ASCII)):
            return route, found.groupdict()
    return Route(path, lambda _: json_reply(404, error="There is nothing at this address.")), {}


def json_reply(status: int = 200, /, **fields: object) -> Reply:
    return Reply(json.dumps(fields).encode(), "application/json", {"cache-control": "no-store"}, status)


def download(body: bytes, media_type: str, name: str) -> Reply:
    return Reply(body, media_type, {"content-disposition": f'attachment; filename="{name}"'})

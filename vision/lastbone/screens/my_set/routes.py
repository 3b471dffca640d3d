"""A learnt set's confirmed photos, as a zipped labelled folder, out and in."""

import io
import zipfile
from itertools import count
from urllib.parse import urlencode

from lastbone.screens.routing import Reply, Request, Route, download, json_reply
from lastbone.store.profiles import Profiles

IMPORT_URL = "/api/sets"
_PATH = "/api/sets/export"


def export_url(name: str) -> str:
    return f"{_PATH}?{urlencode({'name': name})}"


def _export(request: Request) -> Reply:
    from lastbone.api.profiles import exported  # loads the vision libraries

    request.visitor.require_host()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file, content in exported(request.params.get("name", ""), request.app.data):
            archive.writestr(f"my-set/{file}", content)
    return download(packed.getvalue(), "application/zip", "my-set.zip")


def _import(request: Request) -> Reply:
    """Under a name of its own, so that it joins no set that is here."""
    from lastbone.api.profiles import import_set, unzipped

    request.visitor.require_host()
    app, sets = request.app, Profiles(request.app.data)
    taken = {summary.name.casefold() for summary in sets.summaries()}
    names = (f"Imported set {n}".removesuffix(" 1") for n in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    sets.activate(import_set(app.camera, name, app.data, unzipped(request.body)))
    return json_reply()


ROUTES = [Route(_PATH, _export), Route(IMPORT_URL, _import, "night")]

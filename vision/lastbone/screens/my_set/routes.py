"""A learnt set's confirmed photos, as a zipped labelled folder."""

import io
import zipfile
from urllib.parse import urlencode

from lastbone.screens.routing import Reply, Request, Route, download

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


ROUTES = [Route(_PATH, _export)]

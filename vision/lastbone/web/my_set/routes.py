"""A learnt set's confirmed photos, as a zipped labelled folder."""

import io
import zipfile
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from lastbone.api.profiles import exported
from lastbone.web.server.routes import asking

_PATH = "/api/sets/export"


def export_url(name: str) -> str:
    return f"{_PATH}?{urlencode({'name': name})}"


def _export(request: Request) -> Response:
    server, visitor = asking(request)
    visitor.require_host()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file, content in exported(request.query_params.get("name", ""), server.data):
            archive.writestr(f"my-set/{file}", content)
    saving = {"content-disposition": 'attachment; filename="my-set.zip"'}
    return Response(packed.getvalue(), media_type="application/zip", headers=saving)


ROUTES: list[BaseRoute] = [Route(_PATH, _export)]

"""The routes by which a confirmed score arrives and a night is exported."""

import json
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from lastbone.game import InputError, parse_tiles
from lastbone.store.archive import export_night
from lastbone.store.records import ENTRY_KINDS, Entry
from lastbone.web.night.scorecard import Scorecard
from lastbone.web.night.scorekeeper import Scorekeeper
from lastbone.web.night.spreadsheet import night_as_csv
from lastbone.web.server.limits import SCORES_A_MINUTE, RateLimit
from lastbone.web.server.routes import asking
from lastbone.web.server.state import Server
from lastbone.web.server.visitors import TOKEN, Visitor
from lastbone.web.ui.typed import whole_number

SCORES_URL = "/api/scores"
_LARGEST_SCORE_BYTES = 8192


def _score_limit(server: Server) -> RateLimit:
    return RateLimit(SCORES_A_MINUTE)


async def _receive_score(request: Request) -> Response:
    server, visitor = asking(request)
    if not server.shared(_score_limit).allows(visitor.device):
        raise HTTPException(429, "That is a lot of scores. This one will be sent in a minute.")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LARGEST_SCORE_BYTES:
            raise HTTPException(413, "That is too long for a hand.")
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise InputError("A score must be a JSON object.")
    await run_in_threadpool(_keep, server, visitor, sent)
    return JSONResponse({"id": sent["id"]})


def _keep(server: Server, visitor: Visitor, sent: dict[str, Any]) -> None:
    store, entry = server.store, _entry(sent)
    with store.database.transaction():
        if store.entries.get(entry.token):
            return
        Scorekeeper(store, visitor).record(entry)
        draft = _text(sent, "draft")
        shots = store.drafts.shots(visitor.device, draft)
        if shots:
            store.drafts.clear(visitor.device, draft)
    server.reader.learn(shots)


def _entry(sent: dict[str, Any]) -> Entry:
    token = sent.get("id")
    kind = next((kind for kind in ENTRY_KINDS if kind == sent.get("kind")), None)
    if not isinstance(token, str) or not TOKEN.fullmatch(token) or kind is None:
        raise InputError(f"A score needs an id, and a kind: {', '.join(ENTRY_KINDS)}.")
    tiles = parse_tiles(_text(sent, "tiles")) if kind == "tiles" else ()
    # An empty box must never pass for an empty hand.
    if kind == "tiles" and not tiles and sent.get("out") is not True:
        raise InputError("Type the tiles first, like 6-2 5-5.")
    return Entry(
        token,
        whole_number(_text(sent, "player"), "The player"),
        whole_number(_text(sent, "round"), "The round"),
        kind,
        tiles=tiles,
        amount=whole_number(_text(sent, "amount"), "The total") if kind in ("total", "points") else 0,
        photos=tuple(TOKEN.findall(_text(sent, "photos"))),
    )


def _text(sent: dict[str, Any], name: str) -> str:
    return str(sent.get(name, "")).encode(errors="replace").decode()


def export_url(night: int, kind: str) -> str:
    return f"/api/nights/{night}.{kind}"


def _export(request: Request) -> Response:
    server, visitor = asking(request)
    visitor.require_host()
    number, kind = request.path_params["night"], request.path_params["kind"]
    night = server.store.nights.get(number) if number < 2**63 else None
    if night is None or kind not in ("csv", "json"):
        raise HTTPException(404, "There is no such night.")
    headers = {"content-disposition": f'attachment; filename="last-bone-{night.started_at[:10]}.{kind}"'}
    if kind == "json":
        return Response(export_night(server.store, night.id), headers=headers, media_type="application/json")
    cards = [Scorecard(sheet) for sheet in server.store.sheets(night.id)]
    return Response(night_as_csv(cards), headers=headers, media_type="text/csv")


ROUTES: list[BaseRoute] = [
    Route(SCORES_URL, _receive_score, methods=["POST"]),
    Route("/api/nights/{night:int}.{kind}", _export),
]

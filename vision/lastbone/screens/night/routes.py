"""The routes by which a confirmed score arrives and a night is exported or imported."""

import json
from typing import Any

from lastbone.game import InputError, parse_tiles
from lastbone.night.archive import export_night, import_night
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.spreadsheet import night_as_csv
from lastbone.screens.night.words import local_time
from lastbone.screens.photos import SAVED, UNOPENED, learn_corrections, round_keeper
from lastbone.screens.routing import NotFoundError, Reply, Request, Route, download, json_reply
from lastbone.screens.ui.typed import whole_number
from lastbone.store.keys import TOKEN
from lastbone.store.lines import Where
from lastbone.store.records import ENTRY_KINDS, Entry, EntryKind
from lastbone.store.text import one_line

SCORES_URL = "/api/scores"
IMPORT_URL = "/api/nights"
_SIGNS = "+", "-", "\N{MINUS SIGN}"


def _receive_score(request: Request) -> Reply:
    try:
        sent = json.loads(request.body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise InputError("A score must be a JSON object.")
    store, visitor, entry = request.app.store, request.visitor, _entry(sent)
    is_new = not store.entries.get(entry.token)
    Scorekeeper(store, visitor).record(entry)
    if is_new and (part := _text(sent, "draft")) and (player := store.players.get(entry.player)):
        where, keeper = Where(player.table, entry.round, part), round_keeper(request.app)
        rules = Scorecard(store.sheet(player.table)).rules
        learn_corrections(request.app, keeper.round(where, visitor.device, rules).draft(part))
        # The photo of a round's end stays, in case the round is undone.
        if part.startswith("hand"):
            keeper.discard(where, visitor.device)
        if not store.preferences.get(visitor.device, UNOPENED):
            store.preferences.set(visitor.device, UNOPENED, where.to(SAVED))
    return json_reply()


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
        amount=_amount(sent, kind),
        reason=one_line(_text(sent, "reason")) if kind == "adjustment" else "",
        photos=tuple(TOKEN.findall(_text(sent, "photos"))),
        replaces=_text(sent, "replaces")[:32] if "replaces" in sent else None,
    )


def _amount(sent: dict[str, Any], kind: EntryKind) -> int:
    typed = _text(sent, "amount").strip()
    if kind != "adjustment":
        return whole_number(typed, "The total") if kind in ("total", "points") else 0
    # A phone's number pad has no minus, so the sign may come in a field of its own. A typed one wins.
    sign, digits = (typed[0], typed[1:]) if typed.startswith(_SIGNS) else (_text(sent, "sign") or "+", typed)
    return whole_number(digits, "The points") * (1 if sign == "+" else -1)


def _text(sent: dict[str, Any], name: str) -> str:
    return str(sent.get(name, "")).encode(errors="replace").decode()


def export_url(night: int, kind: str) -> str:
    return f"/api/nights/{night}.{kind}"


def _export(request: Request) -> Reply:
    request.visitor.require_host()
    store, kind = request.app.store, request.params["kind"]
    if (night := store.nights.get(int(request.params["night"]))) is None:
        raise NotFoundError("There is no such night.")
    name = f"last-bone-{local_time(night.started_at):%Y-%m-%d}.{kind}"
    if kind == "json":
        return download(export_night(store, night.id).encode(), "application/json", name)
    return download(night_as_csv([Scorecard(sheet) for sheet in store.sheets(night.id)]), "text/csv", name)


def _import(request: Request) -> Reply:
    request.visitor.require_host()
    return json_reply(night=import_night(request.app.store, request.body))


ROUTES = [
    Route(SCORES_URL, _receive_score, "score"),
    Route(r"/api/nights/(?P<night>\d{1,18})\.(?P<kind>csv|json)", _export),
    Route(IMPORT_URL, _import, "night"),
]

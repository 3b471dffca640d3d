"""The first release's page addresses, join links and routes, on the data that it stored."""

import json
from pathlib import Path

import pytest
from browsing import sample, see, tap
from running import Client

RELEASED = Path(__file__).parent / "version-1"
FACTS = json.loads((RELEASED / "facts.json").read_text("utf-8"))
PAGES = {
    "": "Standings",
    "score": "Take a photo",
    "table": "Take a photo",
    "table?table=3&round=2": "Take a photo",
    "live": "Choose a camera",
    "night": "Round 2 of 3",
    "night?table=4": "Flo",
    "night?table=1&player=2&round=1": "999, typed as a total",
    "night?table=3&view=codes": "Table 2",
    "night?table=3&view=manage": "Someone has just arrived",
    "night?table=3&view=again": "Start the new game",
    "night?table=3&view=hands&round=2": "End of round 2",
    "big?night=1": "Champion",
    "nights": "Fives",
    "nights?night=2": "All Fives",
    "help": "Photograph my tiles",
    "learn": "Lessons",
    "lesson?game=block&page=2": "Block · 2 of",
    "practice": "The computer",
    "my-set": "Gran's set",
}


@pytest.fixture
def app(start_app, released_data):
    return start_app(released_data, lan=True)


def test_every_page_address_and_join_link_still_opens(app, visit):
    host = visit(app.url("", FACTS["host_key"]), laptop=True)
    for address, words in PAGES.items():
        host.goto(app.url(address))
        see(host.locator(".screen"), words)
    flo = visit(app.url("night", FACTS["table_keys"][1]))
    tap(flo, "Flo")
    see(flo, "Still waiting for Flo")
    flo.context.add_cookies([{"name": "lastbone_device", "value": FACTS["anns_device"], "url": app.url()}])
    flo.goto(app.url("night", FACTS["table_keys"][0]))
    see(flo, "Round 1: you scored 58")
    flo.goto(app.url("score"))
    for warning in FACTS["draft"]["warnings"]:
        see(flo, warning)
    see(visit(app.url("score", FACTS["guest_key"])), "Take a photo")


def test_every_route_still_answers(app):
    host = Client(app, FACTS["host_key"])
    assert host.ask("api/nights/1.csv") == (200, (RELEASED / "exports/night-1.csv").read_bytes())
    assert json.loads(host.ask("api/nights/1.json")[1])["title"] == "Bones"
    assert host.ask("api/sets/export?name=Gran%27s+set")[1].startswith(b"PK")
    ((scored,),) = app.store.database.rows("SELECT photo FROM entry_photos")
    assert host.ask(f"api/photos/{scored}")[1].startswith(b"\xff\xd8")

    status, sent = host.send_photo(sample("hand-pips").path.read_bytes(), top=12)
    assert (status, host.ask(f"api/photos/{sent['photo']}")[0]) == (200, 200)
    before, flo = host.ask("api/pulse?topics=table:4"), app.store.players.at(4)[1]
    for amount in (7, 8):
        status, kept = host.send_score(player=flo.id, round=1, kind="total", amount=amount)
        assert (status, app.store.entries.get(kept["id"]).amount) == (200, amount)
    assert json.loads(host.ask("api/pulse?topics=table:4")[1])["stamps"] != json.loads(before[1])["stamps"]
    for route, body in (("stamp", None), ("picture", None), ("frame", b"frame")):
        status, answer = host.ask(f"api/live/3/{route}", body)
        assert (status, b"not being followed" in answer) == (404, True)

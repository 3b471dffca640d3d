"""A code that was printed under an earlier release still brings a phone to its table and its seat."""

from browsing import see, tap
from released import FIRST, SECOND, facts_of, just_used
from running import Client


def test_the_first_releases_links(start_app, visit, tmp_path):
    app, facts = start_app(just_used(FIRST / "data", tmp_path / "data"), lan=True), facts_of(FIRST)
    see(visit(app.url("", facts["host_key"]), laptop=True), "Scorecard")
    phone = visit(app.url("night", facts["table_keys"][1]))
    tap(phone, "Flo")
    see(phone, "Still to come: Flo")
    phone.context.add_cookies([{"name": "lastbone_device", "value": facts["anns_device"], "url": app.url()}])
    phone.goto(app.url("night", facts["table_keys"][0]))
    see(phone.locator(".grid .me"), "58")
    see(visit(app.url("score", facts["guest_key"])), "Take a photo")


def test_the_second_releases_links(start_app, visit, tmp_path):
    app, facts = start_app(just_used(SECOND / "hall", tmp_path / "hall"), lan=True), facts_of(SECOND)
    assert Client(app, facts["host_key"]).ask("api/nights/3.json")[0] == 200
    assert Client(app, facts["guest_key"]).ask("api/nights/3.json")[0] == 403
    phone = visit(app.url("night", facts["table_keys"][1]))
    tap(phone, "Ed")
    see(phone, "Waiting for the host to let you be Ed")
    phone.context.add_cookies(
        [{"name": "lastbone_device", "value": facts["devices"]["Ann"], "url": app.url()}]
    )
    phone.goto(app.url("night", facts["table_keys"][0]))
    see(phone.locator(".grid .me"), "37")

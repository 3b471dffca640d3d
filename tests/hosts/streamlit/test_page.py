"""The push channel, and what a redraw leaves alone."""

from browsing import see, tap
from evening import Evening
from playwright.sync_api import expect
from running import PATIENCE, Client
from websockets.sync.client import connect


def test_a_page_is_told_when_what_it_shows_has_changed(app, visit):
    night, client = Evening(app.store, "Ann Bo", "Cy Di"), Client(app)
    topic = f"table:{night.table}"
    drawn = visit(app.url("night")).locator("#drawn")
    topics, stamps = (drawn.get_attribute(f"data-{what}").split(",") for what in ("topics", "stamps"))
    with connect(f"ws://127.0.0.1:{app.port}/api/changes", open_timeout=PATIENCE, proxy=None) as socket:
        socket.send(f"{topic} {stamps[topics.index(topic)]}")
        client.send_score(player=night.player("Cy").id, round=1, kind="total", amount=5)
        assert [socket.recv(PATIENCE) for _ in range(2)] == ["fresh", "fresh"]
        client.send_score(player=night.player("Bo").id, round=1, kind="total", amount=5)
        assert "stale" in (socket.recv(PATIENCE) for _ in range(30))


def test_half_typed_text_and_the_focus_survive_another_phones_score(app, visit):
    night = Evening(app.store, "Ann Bo Cy")
    host = visit(app.url("night"))
    box = host.get_by_label("Total for Cy")
    box.fill("12")
    Client(app).send_score(player=night.player("Ann").id, round=1, kind="total", amount=5)
    see(host, "1 of 3 are in")
    expect(box).to_have_value("12")
    expect(box).to_be_focused()
    expect(host.get_by_label("Total for Bo")).to_have_value("")
    tap(host, "Players and rounds")
    see(host, "Someone has just arrived")
    assert host.evaluate("document.querySelector('[data-testid=stMain]').scrollTop") == 0
    host.go_back()
    see(host, "1 of 3 are in")


def test_a_refused_websocket_is_explained(app, visit):
    page = visit(app.url("score"))
    expect(page.locator("#no-websocket")).to_have_css("display", "none")
    page.route_web_socket("**/api/changes", lambda socket: socket.close())
    page.reload()
    see(page, "it will not update by itself")
    page.route_web_socket("**/_stcore/stream", lambda socket: socket.close())
    page.reload()
    see(page, "Last Bone has not connected yet.")


def test_a_browser_from_before_ios_16_4_is_told_so(app, visit):
    page = visit(app.url("score"))
    assert "too old" not in page.locator("#no-websocket").text_content()
    page.route("**/*.js", lambda script: script.abort())
    page.add_init_script(
        """RegExp = new Proxy(RegExp, { construct(Real, given) {
          if (String(given[0]).includes("(?<=")) throw new SyntaxError("invalid group specifier name");
          return new Real(...given);
        } });"""
    )
    page.reload()
    see(page, "needs iOS 16.4 or later")

"""Things that a person does in the pocket edition, for browser tests."""

from browsing import sample, see, tap
from evening import HOST
from playwright.sync_api import expect
from static_host import reached

from lastbone.game import parse_tiles, rules_for
from lastbone.night.scorekeeper import Scorekeeper

GO_ONCE_ANSWERED = """async (address) => {
  const { awaitsAnswer } = await import(new URL("../page.js", document.querySelector("[type=module]").src));
  while (awaitsAnswer()) await new Promise((next) => setTimeout(next, 50));
  location.hash = address;
}"""


def points(name):
    return rules_for().hand_score(sample(name).tiles)


def totals_in(store):
    (table,) = store.tables.of(store.nights.newest_first()[0].id)
    card = Scorekeeper(store, HOST).card(table.id)
    return {player.name: card.totals[player.id] for player in card.players}


def go(page, address):
    page.evaluate(GO_ONCE_ANSWERED, address)
    page.locator(f"body[data-address='{address}']").wait_for()


def type_total(page, name, total):
    box = page.get_by_label(f"Total for {name}", exact=True)
    box.fill(str(total))
    box.press("Enter")


def expect_totals(page, totals):
    for name, total in totals.items():
        row = page.locator(".grid tbody tr", has_text=name)
        expect(row.locator(".sum")).to_have_text(str(total))


def held(page):
    labels = page.locator(".held svg").evaluate_all("all => all.map(one => one.ariaLabel)")
    return sorted(map(str, parse_tiles(" ".join(labels))))


def expect_score(page, score):
    expect(page.locator("[data-score]")).to_have_attribute("data-score", str(score))


def start_game(page, names):
    reached(page, "started")
    go(page, "night")
    page.get_by_label("Names").fill(names)
    tap(page, "Start")
    see(page, "Round 1")


def stand_in(context, script):
    """From the next start, runs the script first in each page and its worker. There is no service worker."""
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    context.unroute("**/indexed.js")
    script = f"self.realPut = IDBObjectStore.prototype.put;\n{script}\n"
    context.route(
        "**/indexed.js", lambda r: r.fulfill(response=(sent := r.fetch()), body=script + sent.text())
    )

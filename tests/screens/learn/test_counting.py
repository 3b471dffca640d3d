from browsing import sample, see, send_photo, tap
from evening import Evening
from listening import told
from playwright.sync_api import expect

from lastbone.game import rules_for


def test_a_child_adds_up_a_photographed_hand_before_it_is_scored(lan_app, visit):
    night, hand = Evening(lan_app.store, "Ann Bo"), sample("hand-numerals")
    score = rules_for().hand_score(hand.tiles)
    page = visit(lan_app.url("night", night.tables[0].key))
    tap(page, "Ann")
    see(page, "Round 1")
    tap(page, "Learn")
    tap(page, "Child mode")
    tap(page, "Night")
    send_photo(page, hand.path, "Photograph my tiles")
    see(page, "Add it up yourself first")
    expect(page.locator(".total")).to_have_count(0)
    for guess, answer in ((score + 1, "Try once more"), (score, "You added it up yourself")):
        page.get_by_label("Your total").fill(str(guess))
        tap(page, "Check")
        told(page, answer)
    tap(page, "Go on")
    tap(page, f"Yes, save {score}")
    see(page, "Still waiting for Bo.")

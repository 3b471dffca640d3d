import re

from browsing import button, see, tap
from listening import device, told
from playwright.sync_api import expect
from running import wait_for
from tabs import Tab

from lastbone.coach.advice import advise
from lastbone.coach.judgement import effect
from lastbone.coach.practice import Practice
from lastbone.coach.practice_table import place_name
from lastbone.coach.steps import QUESTIONS
from lastbone.coach.sums import sums_for
from lastbone.coach.view import view_of
from lastbone.game import GAMES, rules_for
from lastbone.game.board import Play
from lastbone.game.moves import DRAW, Phase

# A short round in which always taking the last move on offer is a mistake.
SEED = 9


class Player:
    """Taps moves in, and reads from the store what the game has become."""

    def __init__(self, app, page):
        self.app, self.page, self.device = app, page, device(page)

    @property
    def practice(self):
        saved = self.app.store.preferences.get(self.device, "practice")
        return saved and Practice.from_json(saved)

    def take_over(self, practice):
        self.app.store.preferences.set(self.device, "practice", practice.to_json())
        self.page.reload()

    def press(self, *labels):
        """Presses them in turn, and waits until the page shows the game that follows."""
        before = self.practice
        for label in labels:
            tap(self.page, label)
        wait_for(lambda: self.practice != before)
        expect(self.page.locator(".practice")).to_have_attribute("data-moves", str(len(self.practice.taken)))

    def make(self, move):
        state = self.practice.state
        if not isinstance(move, Play):
            later = "Keep it" if state.phase is Phase.DREW else "End my turn"
            return self.press("Draw" if move is DRAW else "Pass" if state.phase is Phase.START else later)
        places = {effect(state.board, play) for play in view_of(state).plays if play.tile == move.tile}
        where = [re.compile(f"^On {place_name(state.board, move.end)}")] * (len(places) > 1)
        return self.press(*["Last Bone!"] * state.call_is_due(move), str(move.tile), *where)


def test_a_round_of_long_beach_bones_with_hints_undo_and_the_look_back(app, visit):
    page = visit(app.url("practice"))
    me = Player(app, page)
    page.get_by_label("Set", exact=True).select_option("6")
    expect(button(page, "8")).to_have_count(0)
    tap(page, "Strong")
    me.press("Deal")
    assert (me.practice.match.rules.top, me.practice.strength) == (6, "strong")

    me.take_over(start := Practice.start(rules_for(top=6), 2, "strong", seed=SEED))
    advice = advise(view_of(start.state))
    for question in QUESTIONS:
        tap(page, question)
    told(page, advice.why)
    expect(page.locator(".held.lit")).to_have_count(1 + len(advice.then))
    me.make(advice.move)
    me.press("Undo")
    assert me.practice == start

    while not me.practice.round_over:
        me.make(me.practice.state.moves[-1])
        expect(page.locator(".felt [data-tile]")).to_have_count(len(me.practice.state.board.tiles))
    points = me.practice.state.points
    expect(page.locator(".results th + td")).to_have_text([str(score) for score in points])

    tap(page, "Look back")
    told(page, "It was better to")
    finished = me.practice
    me.press("Try again from there")
    assert not me.practice.round_over

    me.take_over(finished)
    me.press("Next round")
    see(page, "Round 2 of 3")


def test_every_other_game_takes_a_few_turns(app, visit):
    page = visit(app.url("practice"))
    me = Player(app, page)
    for game in ("chicken-foot", "mexican-train", "block", "draw", "all-fives"):
        me.take_over(Practice.start(rules_for(game), 3, "medium", seed=0))
        see(page, GAMES[game].title)
        for _ in range(3):
            me.make(me.practice.state.moves[0])
        board = me.practice.state.board
        if game != "mexican-train":
            expect(page.locator(".felt [data-tile]")).to_have_count(len(board.tiles))
        else:
            expect(page.locator(".train-rows li")).to_have_count(len(board.ends))
            assert page.locator(".train-rows .bone").first.bounding_box()["height"] >= 28

    me.take_over(Practice.start(rules_for("concentration"), 2, "easy", seed=0))
    while len(me.practice.my_moves) < 4:
        if me.practice.state.turn:
            me.press("Let Robin go")
        else:
            tap(page, "Hint")
            me.press(page.locator(".held.lit").get_attribute("aria-label"))
    expect(page.locator(".memory-grid [aria-label*=':']")).to_have_count(2)


def test_a_child_adds_up_their_own_hand_before_seeing_the_scores(app, visit):
    page = visit(app.url("learn"))
    tap(page, "Child mode")
    tap(page, re.compile("^Practice"))
    see(page, "Players, with you")
    practice = Practice.start(rules_for(top=6), 2, "strong", seed=SEED)
    while not practice.round_over:
        practice = practice.play(practice.state.moves[-1], called=True)
    Player(app, page).take_over(practice)

    score = practice.state.points[0]
    page.get_by_label("Your answer").fill("many")
    tap(page, "Check")
    see(page, "must be a whole number")
    for step in sums_for(practice.state.hands[0], practice.state.rules):
        expect(page.locator(".counting .sum")).to_have_text(step.short)
        expect(page.locator(".results")).to_have_count(0)
        page.get_by_label("Your answer").fill(str(step.answer))
        tap(page, "Check")
    see(page, f"{score} in all")
    tap(page, "Go on")
    expect(page.locator(".results th + td").first).to_have_text(str(score))


def practice_tab(app_host, practice):
    tab = Tab(app_host, "practice")
    tab.ctx.prefer("practice", practice.to_json())
    return tab.redraw()


def played_out(rules):
    practice = Practice.start(rules, 2, "medium", seed=SEED)
    while not practice.round_over:
        practice = practice.play(practice.state.moves[0], called=True)
    return practice


def test_all_fives_shows_its_rounding_and_who_got_the_points(app_host):
    practice = played_out(rules := rules_for("all-fives"))
    text, hands = practice_tab(app_host, practice).text, practice.state.hands
    for tile in (*hands[0], *hands[1]):
        assert f"{tile.pips} counts {5 * round(tile.pips / 5)}" in text
    won = rules.settle(hands)
    assert f"{'You' if won[0] else 'Robin'} got {max(won)} for the tiles left" in text


def test_concentration_shows_the_running_total(app_host):
    practice = Practice.start(rules_for("concentration"), 2, "easy", seed=SEED)
    while practice.state.turn != 0:
        practice = practice.computer_turn()
    first, second = practice.state.moves[:2]
    a, b = (practice.state.grid[flip.cell].pips for flip in (first, second))
    assert f"{a} + ? = 12" in practice_tab(app_host, practice.play(first)).text
    assert f"{a} + {b} = {a + b}" in practice_tab(app_host, practice.play(first).play(second)).text

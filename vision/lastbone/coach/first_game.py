"""A family's first real round, one instruction at a time. Every one comes from the rules."""

from lastbone.coach.real_turn import the_count
from lastbone.coach.saying import Saying
from lastbone.coach.steps import CALL
from lastbone.game import words
from lastbone.game.rules import Rules
from lastbone.game.status import Status
from lastbone.game.tiles import Tile, full_set

_WHEN_STUCK = {
    "never": "Pass.",
    "one-may-keep": "Draw one from the boneyard. If it fits, lay it or keep it.",
    "one": "Draw one from the boneyard, and lay it if it fits.",
    "until-able": "Draw from the boneyard until a tile fits.",
}
_SHOW_ME = "Then show me the table."


def setting_up(rules: Rules, players: int, double: int) -> list[Saying]:
    """Up to the first tile. In a game with a countdown, this round's `double` opens."""
    size, engine, tiles = rules.suggested_hand_size(players), Tile(double, double), len(full_set(rules.top))
    count = f"You need a double-{rules.top} set, which has {tiles} tiles. This is its highest."
    steps = [Saying(count, f"Find your {tiles} tiles", shown=(Tile(rules.top, rules.top),))]
    if rules.sets_aside:
        steps.append(
            Saying(f"Take out {engine}, and keep it to one side.", "Take this one out", shown=(engine,))
        )
    steps.append(Saying("Turn all the tiles face down, and mix them well.", "Face down, and mix"))
    if rules.shape == "grid":
        return [*steps, Saying("Lay them out in neat rows, still face down.", "Make rows")]
    deal = f"Everyone takes {words.plural(size, 'tile')}. Stand yours up, so that only you can see them."
    steps.append(Saying(deal, f"Take {size} each"))
    if tiles - rules.sets_aside > size * players:
        rest = "Nobody uses them in this round." if rules.drawing == "never" else "They are the boneyard."
        steps.append(
            Saying(f"Push the other tiles to one side, still face down. {rest}", "Push the rest aside")
        )
    if rules.partners:
        steps.append(
            Saying("The player opposite you is your partner. You win together.", "Find your partner")
        )
    if rules.shape == "trains":
        marker = "Everyone finds a marker, such as a coin. It goes on your train when you cannot add to it."
        steps.append(Saying(marker, "Find a coin each"))
    return steps


def next_play(rules: Rules, status: Status | None, double: int, sure: bool) -> Saying:
    """From the table as it was last seen, if it has been."""
    if rules.shape == "grid":
        turn = f"Turn up two tiles that you hope make {2 * rules.top}. {_SHOW_ME}"
        if status and status.pair and sure:
            return Saying(
                f"{status.pair.message} {turn}", status.pair.message, "good" if status.pair.made else "ask"
            )
        return Saying(turn, "Turn up two")
    if status is None or status.tree is None:
        return _first_tile(rules, double)
    if not sure:
        return Saying(
            "I am not sure that I read every tile right. Check them below.", "Ask a grown-up to check"
        )
    if status.problems:
        return Saying(f"{status.problems[0].message} Put that right. {_SHOW_ME}", "Something is wrong", "no")
    engine, down = Tile(double, double), [status.layout.tiles[index] for index in status.tree.order]
    if rules.lead == "countdown" and len(down) == 1 and engine not in down:
        return Saying(
            f"This round opens with {engine}. Swap them. {_SHOW_ME}", "Use this one", "no", shown=(engine,)
        )
    board = status.board
    wanted = tuple(sorted({end.value for end in board.waiting or board.ends}))
    said = " ".join(filter(None, ["That is right.", the_count(status), _to_lay(status, wanted)]))
    return Saying(said, "Next player, match", "good", wanted)


def what_ifs(rules: Rules) -> dict[str, str]:
    """Rules that the table cannot show a need for, each under the question that it answers."""
    if rules.shape == "grid":
        return {}
    marker = " If you cannot add to your own train, put your marker on it." * (rules.shape == "trains")
    answers = {"Nothing matches?": _WHEN_STUCK[rules.drawing if rules.usually_draws else "never"] + marker}
    if rules.last_bone:
        answers["Down to one tile?"] = f"{CALL} If you are caught forgetting, draw one."
    return answers


def counting_up(rules: Rules) -> Saying:
    """Once the round is over."""
    each = {"fives-by-tile": "tile", "fives-by-hand": "hand"}.get(rules.method)
    rounded = f", with each {each} rounded to the nearest five" if each else ""
    if rules.shape == "grid":
        how = (
            "Each pair is a point."
            if rules.method == "pairs"
            else "Whoever took the last pair wins the round."
        )
        return Saying(f"Everyone lays out their pairs. {how}", "Count your pairs")
    if rules.lowest_wins:
        how = f"Each player adds up their own, and the lowest total wins. {rules.blank_rule()}"
    elif rules.partners:
        how = f"The team that went out, or else the lighter one, scores the other's tiles{rounded}."
    else:
        how = (
            f"Whoever went out, or else the lightest hand, scores the others{rounded or ', less their own'}."
        )
    return Saying(
        f"Everyone lays their tiles face up, clear of the table's. {how}".strip(), "Show your tiles"
    )


def _first_tile(rules: Rules, double: int) -> Saying:
    engine, then = Tile(double, double), f"Play goes to the left. {_SHOW_ME}"
    if rules.sets_aside:
        text = f"Lay {engine} face up in the middle, and choose who goes first. {then}"
        return Saying(text, "This one goes in the middle", shown=(engine,))
    if rules.lead == "countdown":
        text = f"Whoever has {engine} lays it in the middle. Until somebody does, everyone draws one. {then}"
        return Saying(text, "Who has this one?", shown=(engine,))
    otherwise = "the heaviest tile starts" if rules.lead == "highest" else "draw one each until one appears"
    text = (
        f"Whoever has the highest double lays it in the middle. If nobody has a double, {otherwise}. {then}"
    )
    return Saying(text, "Biggest double first")


def _to_lay(status: Status, wanted: tuple[int, ...]) -> str:
    rules, board = status.rules, status.board
    if board.waiting:
        need = words.sentence(
            f"{words.needs(board.waiting[0].value, board.waiting[0].room)} before anything else"
        )
        if rules.several == "no":
            return f"{need} The next player lays one."
        return f"{need} Starting with whoever laid it, each player {rules.several} lay all that they have."
    if rules.shape == "trains":
        first = "as many tiles as they can" if rules.first_run else "one tile"
        return (
            f"On their first turn, each player starts a train of their own from the middle, with {first}. "
            "Later, lay one tile on your own train, a public one, or one with a marker."
            + " After a double, lay one more."
            * rules.play_again
        )
    where = "their own line from the spinner" if rules.own_lines else "an end"
    ends = (
        words.either([words.a_half(value) for value in wanted]) if len(wanted) <= 4 else "a number shown here"
    )
    scores = " If the ends then make 5, 10, 15 and so on, they score that." * rules.scores_in_play
    return f"The next player lays one tile on {where}, matching {ends}.{scores}"

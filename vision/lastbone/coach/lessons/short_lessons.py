"""A minute or two on each of the other six games, all on a double-6 set."""

from lastbone.coach.lessons import house_rules
from lastbone.coach.lessons.pages import Lesson, Pairs, Show, Sum, Turn
from lastbone.game.games import rules_for

_SIX_ON_THE_DOUBLE = "6-6 6-0 6-1 6-2 6-3 6-4 6-5"

_CHICKEN_FOOT = (
    Show(
        "The opening",
        "The first round starts from the top double, the next from the one below, and so on down. "
        "It needs six tiles before anything else is played.",
        "Fill all the spaces",
        table="6-6 6-0 6-1 6-2 6-3",
    ),
    Turn(
        "Feet",
        "Every later double needs three toes before anything else is played. Give this one a toe.",
        "Find a toe",
        f"{_SIX_ON_THE_DOUBLE} 4-4 4-1",
        "5-3 4-2 1-0 4-0",
        praise="One tile is a whole turn in Chicken Foot, even if you hold another toe.",
    ),
    Turn(
        "Drawing",
        "If nothing fits, draw one. If it fits, you must lay it.",
        "No match? Draw!",
        f"{_SIX_ON_THE_DOUBLE} 4-4 4-1 4-2",
        "5-3 1-0 2-2",
        draws="5-4",
        praise="The foot is full, so every end is open again.",
    ),
    Sum(
        "Scoring",
        "When someone goes out, or nobody can play, add up your tiles. The lowest total wins. "
        "What do these score?",
        "Add them up",
        ("5-3 2-2 0-0",),
        (10, 62),
        praise="8 and 4 make 12. The double blank counts nothing, unless your house says 50.",
    ),
)

_MEXICAN_TRAIN = (
    Turn(
        "Your train",
        "Everyone builds a train from the double in the middle. On your first turn, lay as long a run "
        "as you can on your own. Lay three tiles, then end your turn.",
        "Make a long train",
        "6-6=me 6-2=Robin 2-5",
        "4-1 6-3 0-0 4-3 5-5",
        first_turn=True,
        leaves=2,
        praise="A fine train. From now on, a turn is one tile.",
        retry="You could have kept only two tiles. Try again.",
    ),
    Turn(
        "Markers",
        "You may play on your own train, on a public one, or on one with a marker. "
        "Robin's has a marker, shown by a diamond, and Sam's has none.",
        "Look for the marker",
        "6-6 6-2=Robin* 6-0=Sam 6-3=me 2-5 3-4",
        "1-0 5-1 2-2",
        praise="Nothing fitted your own train, so now it has a marker too. Playing on it takes that off.",
    ),
    Turn(
        "The public train",
        "Anyone may start the public train from the middle. Start it.",
        "Start a new train",
        "6-6 6-2=Robin 6-0=Sam 6-3=me 2-5 3-4",
        "1-0 6-1 2-2",
        praise="Everyone may play on that one. With nothing to lay, you would have drawn one tile.",
    ),
    Sum(
        "Scoring",
        "When someone goes out, or nobody can play, add up your tiles. The lowest total wins. "
        "What do these score?",
        "Add them up",
        ("1-0 2-2 5-4",),
        (12, 16),
        praise="1, 4 and 9 make 14.",
    ),
)

_BLOCK = (
    Turn(
        "The lead",
        "The highest double starts the round, and you hold it. Tap it.",
        "Big double first",
        "",
        "6-4 2-2 5-5 3-0",
        praise="If nobody has a double, the heaviest tile starts.",
    ),
    Turn(
        "Two ends",
        "The tiles make one line with two ends, and it never branches. Match either end.",
        "Match an end",
        "5-5 5-2 5-1 2-6",
        "5-4 6-4 3-0",
        praise="The ends are now a 4 and a 1.",
    ),
    Turn(
        "Passing",
        "Nobody draws in Block. If a tile fits you must play it, and if none does you pass.",
        "No match? Pass!",
        "5-5 5-2 5-1 2-6 6-4",
        "2-2 3-0",
        praise="Now everyone knows that you hold no 4 and no 1.",
    ),
    Sum(
        "Scoring",
        "Whoever goes out wins the round. If nobody can play, the lightest hand does. The winner scores "
        "the other hands, less their own, and the highest total wins. What do you score here?",
        "Theirs, take away yours",
        ("2-1", "6-3 4-0"),
        (3, 13),
        praise="13 take away 3 is 10.",
    ),
)

_DRAW = (
    Turn(
        "Two ends",
        "The highest double starts one line with two ends. Match either end.",
        "Match an end",
        "6-6 6-2 6-3 3-5",
        "6-1 4-2 1-0",
        praise="The ends are now a 4 and a 5.",
    ),
    Turn(
        "Drawing",
        "If nothing fits, keep drawing until something does, and lay it.",
        "Draw until one fits",
        "6-6 6-2 6-3 3-5 2-4",
        "6-1 1-0",
        draws="3-3 5-0",
        praise="You pass only when the boneyard is empty.",
    ),
    Sum(
        "Scoring",
        "You went out, so you score all the other hands. The highest total wins. What do you score?",
        "Add up their tiles",
        ("", "3-3 1-0", "6-1"),
        (7, 12),
        praise="7 and 7 make 14. If nobody goes out, the lightest hand scores the others, less its own.",
    ),
)

_ALL_FIVES = (
    Turn(
        "Making fives",
        "Play as in Draw, but add up the ends after each tile. If they make 5, 10, 15 and so on, "
        "you score that at once. Find the play that scores.",
        "Make the ends add to 5",
        "6-4 4-3",
        "6-2 6-1 3-0",
        scores=5,
        praise="2 and 3 make 5, so you score 5.",
        retry="That fits, but it does not score. Try again.",
    ),
    Turn(
        "Doubles",
        "A double at an end counts both of its halves. Make 10.",
        "Make 10",
        "6-3 6-4",
        "3-1 4-0 3-3 4-4",
        scores=10,
        praise="3 and 3 and 4 make 10, so you score 10.",
        retry="That fits, but it does not make 10. Try again.",
    ),
    Show(
        "The spinner",
        "The first double is the spinner. Once both of its long sides are covered it counts nothing, "
        "and its short sides open too. Here the count is 2 and 4 and 1, which is 7.",
        "The spinner has 4 sides",
        table="6-6 6-2 6-4 6-1",
    ),
    Sum(
        "Scoring",
        "You went out, so you score the other hands too, with each tile rounded to the nearest five. "
        "The first to 100 wins. What do you score?",
        "Round each to a five",
        ("", "5-3", "4-2 6-6"),
        (26, 30),
        praise="8, 6 and 12 round to 10, 5 and 10, which make 25.",
    ),
)

_CONCENTRATION = (
    Show(
        "Pairs",
        "Two tiles are a pair if their four halves add up to twice the top number of the set. "
        "On a double-6 set that is 12, like these.",
        "Two tiles make 12",
        tiles="6-1 3-2",
    ),
    Pairs(
        "Your turn",
        "All the tiles lie face down. Turn up two. If they do not make 12 they go back, "
        "so remember them. Find a pair.",
        "Find two that make 12",
        "4-4 5-0 2-1 5-4 2-2 4-3",
        praise="They make 12, so you keep them and go again.",
    ),
    Sum(
        "Scoring",
        "The round ends when no pair is left. Each pair is a point, and the first to 30 wins. "
        "How many points is this pile?",
        "Count the pairs",
        ("6-6 0-0 5-1 4-2 6-3 3-0",),
        (6, 12),
        praise="Six tiles make 3 pairs.",
    ),
)

LESSONS = (
    Lesson(rules_for("chicken-foot", 6), (*_CHICKEN_FOOT, house_rules.BLANKS)),
    Lesson(rules_for("mexican-train", 6), (*_MEXICAN_TRAIN, *house_rules.TRAINS)),
    Lesson(rules_for("block", 6), (*_BLOCK, house_rules.PARTNERS)),
    Lesson(rules_for("draw", 6), (*_DRAW, house_rules.PARTNERS)),
    Lesson(rules_for("all-fives", 6), (*_ALL_FIVES, house_rules.PARTNERS_IN_FIVES)),
    Lesson(rules_for("concentration", 6), _CONCENTRATION),
)

"""Pages on the common house rules, which end the lessons of the games that have them."""

from lastbone.coach.lessons.pages import Sum, Turn

_TOPIC = "A house rule"

BLANKS = Sum(
    _TOPIC,
    "Some tables count 50 for the double blank. Others count 25 for every blank half. "
    "What do these score when every blank half counts?",
    "Each blank is 25",
    ("6-0 3-2 0-0",),
    (11, 61),
    praise="31, 5 and 50 make 86. At such a table, lay your blanks early.",
    options={"blank-half": "25"},
)

TRAINS = (
    Turn(
        _TOPIC,
        "At many tables, whoever lays a double must cover it in the same turn. Lay yours, and cover it.",
        "A double, then one more",
        "6-6 6-2=Robin 6-0=Sam 6-3=me 2-5 3-4",
        "4-4 4-1 1-0 2-2",
        leaves=2,
        praise="With nothing to cover it you would draw one, and failing that your train would get a marker.",
        retry="That fits, but the double first would have shed two tiles. Try again.",
        options={"after-double": "play-again", "cover-doubles": "yes"},
    ),
    Turn(
        _TOPIC,
        "Some tables deal the round's double with the rest, and whoever has it lays it and goes first. "
        "Some allow only one tile on a first turn. The double is down, so start your train.",
        "Just one tile",
        "6-6=me",
        "6-3 4-3 4-1",
        praise="That is your whole turn here. Until someone has the round's double, everyone draws one.",
        options={"engine": "drawn-for", "first-turn": "one"},
    ),
    BLANKS,
)

_PARTNERS = "Four can play as partners, with the player opposite: yours is Sam. "

PARTNERS = Sum(
    _TOPIC,
    f"{_PARTNERS}Sam went out, so you both score your opponents' tiles, and yours are ignored. "
    "What do you score?",
    "Add up the other team",
    ("5-4", "6-6", "", "3-2"),
    (8, 26),
    praise="12 and 5 make 17. If nobody goes out, the team with fewer pips scores.",
    options={"partners": "yes"},
)

PARTNERS_IN_FIVES = Sum(
    _TOPIC,
    f"{_PARTNERS}Whatever either of you scores counts for both. Sam went out, so you score your "
    "opponents' tiles, each rounded. What do you score?",
    "Round the other team's tiles",
    ("5-4", "6-6", "", "3-1"),
    (16, 25),
    praise="12 and 4 round to 10 and 5, which make 15. Your own tile is ignored.",
    options={"partners": "yes"},
)

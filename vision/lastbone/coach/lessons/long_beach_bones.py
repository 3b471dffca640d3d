"""The five-minute lesson, on a double-15 set."""

from lastbone.coach.lessons.pages import Lesson, Show, Sum, Turn
from lastbone.game.games import rules_for

_NEARLY_FULL = "12-12 12-1 12-5 12-9 12-0 12-4 12-15"
_FULL = f"{_NEARLY_FULL} 12-7 12-3"

LESSON = Lesson(
    rules_for("long-beach-bones", 15),
    (
        Show(
            "Matching",
            "Every tile has two numbers, and tiles join where the numbers are the same. "
            "Try to be the first to lay all of yours.",
            "Same numbers touch",
            tiles="2-5 5-9 9-12",
        ),
        Turn(
            "Matching",
            "On your turn you lay one tile on an open end. Tap your tile that matches one.",
            "Find a match",
            _FULL,
            "11-2 8-7 13-10 14-6",
            praise="The sevens touch, and now that end wants an 8.",
        ),
        Turn(
            "The opening",
            "A round opens with the highest double that has not opened one yet. The double 15 opened "
            "the last round, and nobody can beat your next best. Tap it.",
            "Big double, not 15",
            "",
            "15-15 9-2 12-12 4-4",
            used=(15,),
            praise="The double 12 opens this round. It cannot open another in this game.",
        ),
        Show(
            "The opening",
            "The opening double needs eight tiles round it before anything else is played. "
            "A double-9 set needs only six, and a double-6 set four.",
            "Fill all the spaces",
            table="12-12 12-1 12-5 12-9",
        ),
        Turn(
            "The opening",
            "While a double is waiting, you may lay several tiles on it in one turn. Fill both spaces.",
            "Fill both spaces",
            _NEARLY_FULL,
            "5-2 12-7 9-9 12-3 14-1",
            leaves=3,
            praise="The opening is full, so every end is open.",
            retry="Stopping after one is allowed, but you could have been rid of two. Try again.",
        ),
        Show(
            "Feet",
            "Every later double lies crosswise and needs three tiles, its toes. "
            "Nobody may play anywhere else until that foot is full.",
            "A double needs 3 toes",
            table=f"{_FULL} 5-5 5-10",
        ),
        Turn(
            "Feet",
            "This foot needs one more toe. Which of your tiles may you lay?",
            "Find the last toe",
            f"{_FULL} 5-5 5-10 5-2",
            "9-8 7-6 13-5 11-1",
            praise="The foot is full, and it has made three new ends.",
        ),
        Turn(
            "Feet",
            "When you lay a double, you may lay its toes straight away. Lay your double, then its two toes.",
            "Double, then toes",
            _FULL,
            "7-2 13-10 7-7 11-6 14-7",
            leaves=2,
            praise="Three tiles in one turn! Now the others must find a 7, or draw.",
            retry="That is allowed, but the double first lets you lay three tiles. Try again.",
        ),
        Turn(
            "Drawing",
            "If a tile fits, you must play. If none does, draw just one from the boneyard. "
            "You may lay it at once if it fits.",
            "No match? Draw!",
            _FULL,
            "11-2 13-10 14-6",
            draws="9-8",
            leaves=3,
            praise="Lucky! Had it not fitted, you would have kept it and ended your turn.",
            retry="You may keep it, but it fits, and fewer tiles are better. Try again.",
        ),
        Turn(
            "Last Bone!",
            'When you go down to one tile, call "Last Bone!" before you let go. Call it, then play.',
            "Call it, then play",
            _FULL,
            "6-4 10-8",
            leaves=1,
            praise="Well called. Everyone knows that you have one tile left.",
            retry='You were caught without calling "Last Bone!", and had to draw one. Try again.',
        ),
        Turn(
            "Last Bone!",
            "The round ends when someone lays their last tile, or when nobody can play or draw. Go out!",
            "Lay your last tile",
            f"{_FULL} 4-6 9-8",
            "10-8",
            praise="You are out, so you score nothing. That is the best score there is.",
        ),
        Sum(
            "Scoring",
            "Everyone else adds up the tiles they still hold. What would these score?",
            "Add them up",
            ("4-2 10-1",),
            (15, 21),
            praise="6 and 11 make 17.",
        ),
        Sum(
            "Scoring",
            "Beware of the double blank: it counts 50. What would these score?",
            "Double blank is 50",
            ("0-0 3-0",),
            (3, 50),
            praise="50 and 3 make 53. A single blank counts nothing.",
        ),
        Show(
            "Winning",
            "The lowest total after the last round wins the title of "
            "Undisputed Domino Champion of the Universe. Cameron M. Bailey wrote these rules down in 2022.",
            "Lowest score wins!",
            table=f"{_FULL} 4-6 9-8 5-5 5-10 5-2 5-13 7-11 15-14",
        ),
    ),
)

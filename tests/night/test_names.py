import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lastbone.night.names import read_names

BOTH = ["Ann Lee", "Bo Ray"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" Mary Ann,Bo\n\n李\u3001王 ,", ["Mary Ann", "Bo", "李", "王"]),
        ("Ann, Bo", ["Ann", "Bo"]),
        ("Ann, Bo\nCy", ["Ann", "Bo", "Cy"]),
        ("Ann, Bo, Cy\nDi, Ed, Flo", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]),
        ("Ann\tBo\tCy\n", ["Ann", "Bo", "Cy"]),
        ("李\uff1b王\uff0c张", ["李", "王", "张"]),
        ("مريم\u061b علي\u060c نور", ["مريم", "علي", "نور"]),
        ("1. Ann Lee\n2) Bo Ray", BOTH),
        ("- Ann Lee\n\u2022 Bo Ray", BOTH),
        ("007\nR2-D2\nAnn 2", ["007", "R2-D2", "Ann 2"]),
        ("Ann, Bob, Cy and Di", ["Ann", "Bob", "Cy", "Di"]),
        ("Sandy, Andy, and Di.", ["Sandy", "Andy", "Di"]),
        ("Ann, Bo & Cy\nDi, Ed & Flo Jr.", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo Jr."]),
        ('"Mum and Dad", Ann and Bo', ["Mum and Dad", "Ann", "Bo"]),
        ("-Ann Lee\n\u2022Bo Ray", BOTH),
        ("*Ann Lee*\n\u25aa\ufe0f\u2060 Bo Ray", BOTH),
        ("50 Cent", ["50 Cent"]),
        ("Ann\n50 Cent\n2 Chainz", ["Ann", "50 Cent", "2 Chainz"]),
        ("1 Ann\n2 50 Cent\n4 Bo", ["Ann", "50 Cent", "Bo"]),
        ("1. Ann\n50 Cent", ["Ann", "50 Cent"]),
        ("11 Ann Lee\n12 Bo Ray", BOTH),
        ("Ann\nAnn 2\nJean-Luc", ["Ann", "Ann 2", "Jean-Luc"]),
        ("Team 1, Team 2, Player 10", ["Team 1", "Team 2", "Player 10"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
    ],
)
def test_a_typed_list_needs_no_guessing(typed, names):
    assert read_names(typed) == (names, False, ())


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann\tLee\r\nBo\tRay\r\n", BOTH),
        ("Ann\tLee\nCher\t\nBo\tRay", ["Ann Lee", "Cher", "Bo Ray"]),
        ("Lee, Ann\nRay, Bo", ["Lee, Ann", "Ray, Bo"]),
        ("Players: Ann Lee, Bo Ray", BOTH),
        ("Players: Ann Lee\nBo Ray", BOTH),
        ("Players\nAnn, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("Names:\nLee, Ann\nRay, Bo", ["Lee, Ann", "Ray, Bo"]),
        ('```\nName\tNotes\nAnn Lee\t"late,\nsorry"\nBo Ray\t\n```', BOTH),
        ("Tonight's players:\nAnn Lee and Bo Ray", BOTH),
        ("Player 1: Ann Lee\nPlayer 2: Bo Ray", BOTH),
        ("Table 1: Ann, Bo\nTable 2: Cy, Di", ["Ann", "Bo", "Cy", "Di"]),
        ("Ann Lee ann@example.org\nBo Ray <bo@example.org>", BOTH),
        ("Ann Lee (555) 010-0100\nBo Ray - \u202a+44 7700 900123\u202c", BOTH),
        ("Ann Lee 555 0100 ann@example.org\n555-0101\nBo Ray", BOTH),
        ("Ann Lee 45\nBo Ray 5", BOTH),
        ("Ann Lee 4\nBo Ray 5", BOTH),
        ("Ann Lee: 4, Bo Ray (12)", BOTH),
        ("1. Ann Lee - 4\n2. Bo Ray 7 pts", BOTH),
        ("Name\nAnn Lee\nBo Ray", BOTH),
        ("Name\nLee, Ann\nRay, Bo", ["Lee, Ann", "Ray, Bo"]),
        ("1\tAnn Lee\n2\tBo Ray", BOTH),
        ("Friday night\nAnn\tLee\nBo\tRay", BOTH),
        ("1,Ann,Lee\n2,Bo,Ray", BOTH),
        ("Ann Lee\tann@example.org\t555 0100\nBo Ray\t\t555 0101", BOTH),
        ("\ufeffFriday\n#;Surname;First name;Notes\n1;Lee;Ann;late\n2;Ray;Bo;\n;;;", BOTH),
        ('Name,Table\n"Lee, Ann",1\n"Ray, Bo",1\nTotal,2', ["Lee, Ann", "Ray, Bo"]),
    ],
)
def test_a_pasted_list_gives_one_player_a_row_and_is_marked_as_a_guess(typed, names):
    found = read_names(typed)
    assert (found.names, found.guessed) == (names, True)


def test_the_guess_can_be_overruled():
    assert read_names("Ann, Bo\nCy, Di", join=False).names == ["Ann", "Bo", "Cy", "Di"]


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["Ann", "Name", "1", ".", *'\t,;"\n\r \0\uff1b'])).map("".join), st.booleans()
)
def test_any_text_gives_names_that_are_not_blank(typed, join):
    assert all(name.strip() for name in read_names(typed, join=join).names)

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

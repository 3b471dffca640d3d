import pytest

from lastbone.game import SETS, InputError, full_set, parse_tiles


def test_set_sizes():
    assert [len(full_set(top)) for top in SETS] == [28, 55, 91, 136, 190]


@pytest.mark.parametrize(
    "text",
    [
        "6-2 15-0",
        "2|6,0|15",
        " 6:2 ,\t15:0, ",
        "[6|2][15|0]",
        "[ 6 | 2 ], [15 | 0]",
        "6 - 2;15 - 0\r\n",
        "6\u20132\u00a015\u20140",
        "\uff16-\uff12 (15/0)",
    ],
)
def test_tiles_as_people_type_them(text):
    assert parse_tiles(text) == ((6, 2), (15, 0))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("62", "'62' is not a tile"),
        ("6 2", "'6' is not a tile"),
        ("1-1 6-2-5", "'6-2-5' is not a tile"),
        ("6-25-1", "is not a tile"),
        ("6-2.5", "is not a tile"),
        ("-6-2", "is not a tile"),
        ("1-1\n6-O", "'6-O' is not a tile"),
        ("6-2 2-6", "6-2 is given twice"),
        ("19-1", "largest is double-18"),
    ],
)
def test_bad_text_is_named(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_tiles(text)

import csv

from evening import Evening

from lastbone.night.spreadsheet import night_as_csv


def test_names_stay_text_and_rounds_are_columns(store):
    night = Evening(store, '=1+1 李"x', "@Bo 007")
    night.play(1, **{"=1+1": "", '李"x': 9})
    night.play(2, **{"=1+1": 5, '李"x': ""})
    file = night_as_csv([night.card(0), night.card(1)])
    assert list(csv.reader(file.decode("utf-8-sig").splitlines()))[1:] == [
        ["Table 1", "'=1+1", "1", "5", "2", "2.5", "1", "0", "5", ""],
        ["Table 1", '李"x', "2", "9", "2", "4.5", "2", "9", "0", ""],
        ["Table 2", "'@Bo", "", "0", "0", "0.0", "", "", "", ""],
        ["Table 2", "'007", "", "0", "0", "0.0", "", "", "", ""],
    ]

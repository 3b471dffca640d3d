import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from lastbone.cli import main


def run(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("score --tiles '0-0, [6|2]'", {"pips": 8, "score": 58, "set": 15, "needs_review": False}),
        ("score --tiles 16-2", {"set": 18}),
        ("score --tiles 7-0 --game block", {"set": 9}),
        ("score --tiles 0-0 --game chicken-foot --rule double-blank=50", {"score": 50}),
        ("settle '' '5-3' '4-2 6-6' --game all-fives", {"points": [25, 0, 0]}),
        ("settle '6-6 0-0' '' --game concentration --rule scoring=last-pair --last 1", {"points": [1, 0]}),
        (
            "plays --game block --layout '6-6 6-2 2-5' --hand '5-1 3-3'",
            {"plays": [{"tile": [5, 1], "on": 5, "at": [2]}], "open_ends": [5, 6], "problems": []},
        ),
        ("plays --game block --layout '6-6 2-6'", {"open_ends": [2, 6], "problems": []}),
        ("plays --game block --layout 6-6 --hand ''", {"plays": []}),
        (
            "plays --game all-fives --layout '' --hand '5-5 6-4'",
            {"plays": [{"tile": [5, 5], "on": 5, "at": [], "points": 10}]},
        ),
    ],
)
def test_json(line, expected):
    answer = json.loads(run(f"{line} --json").stdout)
    assert {key: answer[key] for key in expected} == expected


def test_a_faulty_table_is_answered_in_words():
    result = run("plays --set 6 --layout '6-6 6-1 1-2' --hand 6-5")
    assert result.exit_code == 0
    assert result.stdout.splitlines()[1:] == [
        "Open ends: 2",
        "The double 6 needs three more sixes.",
        "Wrong: 2-1 was played while the double 6 still needed three more sixes.",
        "Play 6-5 on the 6 of 6-6",
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("score", "either photos or --tiles"),
        ("score --tiles 7-1 --set 6", "not in a double-6 set"),
        ("score --tiles 6-x", "'6-x' is not a tile"),
        ("score --tiles 1-1 --rule toes", "NAME=VALUE"),
        ("plays --layout '6-6 6-2' --hand 2-6", "given twice"),
        ("plays --layout '6-6 6-2=me'", "Nobody owns a train"),
        ("settle 1-1 1-1", "given twice"),
        ("table x.jpg --hand 6-x", "not a tile"),
        ("table x.jpg --game mexican-train --trains 6-2", "an owner"),
        ("--lan games", "for the app"),
    ],
)
def test_wrong_usage(line, reason):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


def test_typed_commands_load_no_vision_library():
    script = """
import sys, lastbone
from lastbone.cli import main
lastbone.score_tiles("6-2")
for line in ("score --tiles 6-2", "plays --layout 6-6", "settle 1-1 2-2", "hint --layout 6-6 --hand 6-2"):
    main(line.split(), standalone_mode=False)
sys.exit(", ".join({"numpy", "cv2", "onnxruntime", "PIL", "streamlit"} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")

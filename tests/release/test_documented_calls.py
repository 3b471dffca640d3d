"""The functions, flags and JSON keys that the first release documented. Add to these lists; never remove."""

import inspect
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import lastbone
from lastbone.cli import main

SAMPLES = Path(__file__).parents[2] / "datasets/samples"
HAND, TABLE = str(SAMPLES / "hand-pips.jpg"), str(SAMPLES / "table-block.jpg")
GAME = "--game --set --rule --json"
FLAGS = {
    "": "--data --https --lan --no-browser --port --version",
    "score": f"{GAME} --data --overlay --profile --tiles",
    "table": f"{GAME} --data --hand --overlay --profile --rack --trains",
    "plays": f"{GAME} --diagram --hand --layout",
    "hint": f"{GAME} --hand --layout --players",
    "settle": f"{GAME} --last",
    "games": "",
    "watch": f"{GAME} --data --hand --profile",
    "sets list": "--data",
    "sets learn": "--data --fix --yes",
    "sets export": "--data",
    "sets forget": "--data --yes",
    "evaluate": "--data --failures --json --profile",
    "generate": "--count --kind --seed",
    "train": "--from --minutes --out --rate --seed --threads",
    "export": "--out",
}
ARGUMENTS = {
    "score_photo": ("photo", ""),
    "score_tiles": ("hand", ""),
    "check_table": ("photo hand", "rack trains"),
    "plays": ("layout hand", ""),
    "hint": ("layout hand", "players"),
    "settle": ("hands", "last"),
}
READ = "game set needs_review warnings tiles groups"
JUDGED = f"{READ} joints open_ends incomplete problems hand plays"
TYPED = ["--layout", "6-6 6-2", "--hand", "2-1 3-3"]


def has(thing, names):
    return all(hasattr(thing, name) for name in names.split())


@pytest.mark.parametrize("command", FLAGS)
def test_every_command_keeps_its_flags(command):
    result = CliRunner().invoke(main, [*command.split(), "--help"])
    assert result.exit_code == 0
    assert set(FLAGS[command].split()) <= set(result.output.replace(",", " ").split())


@pytest.mark.parametrize("function", ARGUMENTS)
def test_every_function_keeps_its_arguments(function):
    in_order, by_name = (names.split() for names in ARGUMENTS[function])
    signature = inspect.signature(getattr(lastbone, function))
    bound = signature.bind(*in_order, **dict.fromkeys([*by_name, "game", "top", "options"]))
    assert [bound.arguments[name] for name in in_order] == in_order


def test_results_keep_their_attributes_and_errors_their_names():
    for hand in (lastbone.score_photo(HAND), lastbone.score_photo(Path(HAND).read_bytes())):
        assert isinstance(hand, lastbone.HandScore)
        assert has(hand, "tiles pips score working groups needs_review warnings to_json")
    advice = lastbone.hint("6-6 6-2", [(2, 1), (3, 3)], game="block")
    assert isinstance(advice, lastbone.Hint)
    assert has(advice, "best why then call_last_bone table to_json")
    for table in (advice.table, lastbone.check_table(Path(TABLE), game="block")):
        assert isinstance(table, lastbone.TableCheck)
        assert has(table, "tiles groups open_ends incomplete problems hand plays needs_review warnings")
        assert all(isinstance(warning, str) for warning in table.warnings)
    assert isinstance(settled := lastbone.settle(["", "6-2 0-0"]), lastbone.Settlement)
    assert settled.to_json()["points"] == list(settled.points) == [0, 58]
    with pytest.raises(lastbone.InputError):
        lastbone.score_tiles("6-2 six")
    with pytest.raises(lastbone.PhotoError):
        lastbone.score_photo(b"a shopping list")


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (["score", HAND], f"{READ} image pips score"),
        (["table", TABLE, "--game", "block", "--rack", HAND], f"{JUDGED} image"),
        (["plays", *TYPED, "--game", "all-fives"], f"{JUDGED} spinner count"),
        (["plays", *TYPED, "--game", "mexican-train"], f"{JUDGED} trains"),
        (["plays", "--layout", "6-6 0-0", "--game", "concentration"], f"{READ} pair"),
        (["hint", *TYPED], f"{JUDGED} best why then call_last_bone"),
        (["settle", "", "6-2"], "game set points"),
    ],
)
def test_answers_keep_their_json_keys(arguments, keys):
    answer = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)
    assert set(keys.split()) <= set(answer)
    assert all({"values", "confidence", "corners"} <= set(tile) for tile in answer.get("tiles", []))
    assert all({"kind", "tiles", "pips", "score"} <= set(group) for group in answer.get("groups", []))

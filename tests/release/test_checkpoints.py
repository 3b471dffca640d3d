"""A checkpoint from release 4f64523 loads, with its progress, and answers as it did."""

import json
import lzma
import subprocess
import sys

import pytest
from released import SECOND, facts_of

# In a process of its own, since importing Ultralytics patches Pillow.
ASK = """
import json, math, sys, torch
from pathlib import Path
from lastbone.training.checkpoints import load_checkpoint
folder, shapes, answers = Path(sys.argv[1]), json.loads(sys.argv[2]), {}
for name, shape in shapes.items():
    saved = load_checkpoint(name, folder / f"{name}.pt")
    pictures = (torch.arange(math.prod(shape)) ** 2 % 251).to(torch.uint8).reshape(shape)
    first = [network.eval()(pictures)[0].flatten()[:6].tolist() for network in (saved.best, saved.latest)]
    answers[name] = [*first, saved.progress.views]
print(json.dumps(answers))
"""


def test_both_networks_answer_as_they_did(tmp_path):
    then = facts_of(SECOND)["checkpoints"]
    for packed in (SECOND / "checkpoints").iterdir():
        (tmp_path / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
    shapes = json.dumps({name: facts["input"] for name, facts in then.items()})
    now = json.loads(subprocess.check_output([sys.executable, "-c", ASK, tmp_path, shapes]).splitlines()[-1])
    assert now == {
        name: [pytest.approx(facts["best"], 1e-3), pytest.approx(facts["latest"], 1e-3), 3072]
        for name, facts in then.items()
    }

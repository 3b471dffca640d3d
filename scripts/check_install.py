"""Checks what a player installs: wheels for every system, and the wheel itself, far from the checkout.

`check.py` runs this with its environment's Python, which has `build` and `uv`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from environment import LOCK, PROGRAMS, ROOT
from lock import UV, resolved
from systems import OLDEST_PYTHON, SYSTEMS

WHEELS_ONLY = "--only-binary=:all:"


def run(*command: str | Path, cwd: Path, **variables: str) -> str:
    # Nothing may lead back to the checkout.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{done.stdout}Failed: {' '.join(map(str, command))}")
    return done.stdout


def check_lock() -> None:
    """Every system has a wheel of each locked version, and wants no package that is not locked."""
    locked = {line.partition(" ;")[0] for line in LOCK.read_text("utf-8").splitlines()}
    for system in SYSTEMS:
        for minor in range(OLDEST_PYTHON, system.newest + 1):
            wanted = resolved(system, minor, f"--constraint={LOCK.name}")
            if loose := sorted({f"{name}=={version}" for name, version in wanted.items()} - locked):
                sys.exit(f"{LOCK.name} lacks {', '.join(loose)}. Run scripts/lock.py.")
        pythons = f"Python 3.{OLDEST_PYTHON} to 3.{system.newest}"
        print(f"The locked wheels exist for {system.name} {system.macos}, {pythons}.", flush=True)


def check_wheel(wheel: Path, away: Path, versions: str) -> None:
    """Tests the wheel with the "highest" or "lowest-direct" versions allowed."""
    player = away / versions / PROGRAMS
    run(*UV, "venv", "--seed", "--python", sys.executable, versions, cwd=away)
    install = *UV, "pip", "install", "--python", versions, WHEELS_ONLY
    run(*install, f"--resolution={versions}", "-r", ROOT / "pyproject.toml", cwd=away)
    run(*install, wheel, cwd=away)
    run(player / "python", "-c", "import importlib.util as u; assert not u.find_spec('torch')", cwd=away)

    sample = json.loads((ROOT / "datasets/samples/truth.jsonl").read_text("utf-8").splitlines()[0])
    shutil.copy(ROOT / "datasets/samples" / sample["image"], away / (photo := f"my {versions} hand.jpg"))
    answer = json.loads(run(player / "lastbone", "score", photo, "--json", cwd=away))
    if sorted(sorted(tile["values"]) for tile in answer["tiles"]) != sorted(map(sorted, sample["tiles"])):
        sys.exit(f"The installed wheel misread the sample: {answer}")

    run(*install, "pytest", "beautifulsoup4", cwd=away)
    report = run(
        player / "pytest", "-q", "--noconftest", "-o", "pythonpath=tests", "tests/installed", cwd=away
    )
    print(f"The wheel, with the {versions} versions: {report.splitlines()[-1]}", flush=True)
    if versions == "highest":
        run(player / "lastbone", "pocket", "site", cwd=away)


def check_train_extra(wheel: Path, away: Path) -> None:
    """Borrows this environment's torch, which is huge, and puts the wheel ahead of the checkout."""
    run(*UV, "pip", "install", "--python", sys.executable, "--no-deps", "--target=train", wheel, cwd=away)
    pytest = sys.executable, "-m", "pytest", "-q", "--noconftest", "-o", "pythonpath=train"
    report = run(*pytest, "tests/training/test_ultralytics.py", cwd=away, PYTHONPATH=str(away / "train"))
    print(f"The wheel, with the train extra: {report.splitlines()[-1]}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [pool.submit(check_lock)]
        away = Path(scratch)
        run(sys.executable, "-m", "build", "--outdir", away, cwd=ROOT)
        wheel = next(away.glob("*.whl"))
        shutil.copytree(ROOT / "tests", away / "tests", ignore=shutil.ignore_patterns("__pycache__"))
        (away / "pytest.ini").touch()
        checks += [
            pool.submit(check_wheel, wheel, away, versions) for versions in ("highest", "lowest-direct")
        ]
        checks.append(pool.submit(check_train_extra, wheel, away))
        for check in checks:
            check.result()


if __name__ == "__main__":
    main()

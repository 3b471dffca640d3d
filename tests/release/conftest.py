import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from lastbone.store.database import now


@pytest.fixture
def released_data(tmp_path):
    """A copy of the first release's data folder, as if it had been used today: old drafts are dropped."""
    data = shutil.copytree(Path(__file__).parent / "version-1/data", tmp_path / "released")
    with closing(sqlite3.connect(data / "nights.sqlite3")) as database, database:
        database.execute("UPDATE shots SET taken_at = ?", [now()])
    return data

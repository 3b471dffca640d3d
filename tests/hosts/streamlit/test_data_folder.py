import json
import sys
from contextlib import closing

import pytest
from browsing import see
from evening import Evening
from released import SECOND, just_used
from running import Client, wait_for

from lastbone.hosts.streamlit import data_folder
from lastbone.hosts.streamlit.data_folder import DataFolder
from lastbone.hosts.streamlit.launch import serve
from lastbone.store.backups import backups
from lastbone.store.store import FILE_NAME, Store


def test_a_second_server_is_refused_until_the_first_has_gone(app):
    with pytest.raises(SystemExit, match="Another Last Bone is already using"):
        serve(0, app.data, open_browser=False)
    assert Client(app).ask("night")[0] == 200
    app.kill()
    DataFolder(app.data).close()


def test_the_app_backs_up_as_it_runs_refuses_an_emptied_file_and_restores_it(tmp_path, monkeypatch):
    monkeypatch.setattr(data_folder, "BACKUP_SECONDS", 0.01)
    with closing(DataFolder(tmp_path)) as folder:
        night = Evening(folder.store, "Ann Bo")
        wait_for(lambda: len(backups(tmp_path)) == 2)
        night.play(1, Ann=7)
    (tmp_path / FILE_NAME).write_bytes(b"")
    with pytest.raises(SystemExit, match=r"(?s)has been emptied.*--restore"):
        serve(0, tmp_path, open_browser=False)
    with closing(DataFolder(tmp_path, restoring=True)) as folder:
        assert [entry.amount for entry in folder.store.entries.at(night.table)] == [7]


def test_a_deleted_night_leaves_the_backups_at_once(tmp_path):
    with closing(DataFolder(tmp_path)) as folder:
        night = Evening(folder.store, "Zebedee Bo")
    with closing(DataFolder(tmp_path)) as folder:

        def named():
            return [path for path in backups(tmp_path) if b"Zebedee" in path.read_bytes()]

        (holding,) = named()
        folder.store.nights.delete(night.night.id)
        wait_for(lambda: not holding.exists())
        assert backups(tmp_path) and not named()
        assert not any(b"Zebedee" in path.read_bytes() for path in tmp_path.glob("nights*"))


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a full disk is a limit on file sizes")
@pytest.mark.parametrize("upgraded", [True, False])
def test_the_app_starts_on_a_full_disk_to_show_and_export_the_scores(start_app, visit, tmp_path, upgraded):
    data = just_used(SECOND / "hall", tmp_path / "hall")
    released = (data / FILE_NAME).read_bytes()
    # No file may grow, once the limit is in force at the second start.
    full = """import os, resource, sys
sys.dont_write_bytecode = True
if os.path.exists("full"): resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"""
    app = start_app(data, prelude=full)
    app.kill()
    app.store.close()
    Store(data).close()
    if not upgraded:
        (data / FILE_NAME).write_bytes(released)
    (data / "full").touch()
    app.start()
    host = Client(app)
    assert host.ask("api/nights/1.csv") == (200, (SECOND / "exports/night-1.csv").read_bytes())
    assert len(json.loads(host.ask("api/nights/1.json")[1])["photos"]) == 1
    assert host.send_score(player=8, round=2, kind="total", amount=5)[0] == 507
    see(visit(app.url("night")), "Round 2 of 3")

from contextlib import closing

import pytest
from evening import Evening
from running import Client, wait_for

from lastbone.hosts.streamlit import data_folder
from lastbone.hosts.streamlit.data_folder import DataFolder
from lastbone.hosts.streamlit.launch import serve
from lastbone.store.backups import backups
from lastbone.store.store import FILE_NAME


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

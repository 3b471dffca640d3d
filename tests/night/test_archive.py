import json
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from released import holds

from lastbone.night.archive import export_night, import_night
from lastbone.store.database import StoreError

# Never edit this file: every later release must still import it.
VERSION_1 = (Path(__file__).parent / "night-version-1.json").read_bytes()


def test_a_night_comes_back_out_as_it_went_in(store):
    then = {key: value for key, value in json.loads(VERSION_1).items() if key != "version"}
    for _ in range(2):
        assert holds(json.loads(export_night(store, import_night(store, VERSION_1))), then)
    assert len(store.nights.newest_first()) == 1


def test_the_same_night_in_another_time_zone_is_the_same_night(store):
    document = json.loads(VERSION_1)
    import_night(store, VERSION_1)
    start = datetime.fromisoformat(document["started_at"]).astimezone(timezone(timedelta(hours=-8)))
    assert import_night(store, json.dumps(document | {"started_at": start.isoformat()}).encode()) == 1


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "not JSON"),
        (b"\xff\xd8\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (VERSION_1[:500], "not JSON"),
        (b"[]", "not a night"),
        (VERSION_1.replace(b'"version": 1', b'"version": 4'), "newer Last Bone"),
        (VERSION_1.replace(b"long-beach-bones", b"snap"), "no game called 'snap'"),
        (VERSION_1.replace(b"[6, 2]", b"[16, 2]"), "tiles"),
        (VERSION_1.replace(b'"kind"', b'"photos": ["../outside"], "kind"'), "photos"),
        (VERSION_1.replace(b'"title"', b'"photos": {"a": "not base64"}, "title"'), "photos"),
        (VERSION_1.replace(b"[6, 2]", b"[6, 6], [6, 6]"), "6-6 is given twice"),
        (VERSION_1.replace(b'"total"', b'"last-pair"'), "not scored that way"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_with_its_cause(store, file, message):
    with pytest.raises(StoreError, match=message):
        import_night(store, file)
    assert store.nights.newest_first() == []


def places(part):
    for key in part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ():
        yield part, key
        yield from places(part[key])


@pytest.mark.parametrize("junk", [-1, 10**30, 1.5, [None], {"a": 1}, "", "\0"])
def test_junk_in_any_field_imports_nothing(store, junk):
    document = json.loads(VERSION_1)
    for part, key in list(places(document)):
        kept, part[key] = part[key], junk
        with pytest.raises(StoreError):
            import_night(store, json.dumps(document).encode())
        part[key] = kept
    assert store.nights.newest_first() == []

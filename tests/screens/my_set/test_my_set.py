import io
import zipfile

from browsing import see, send_photo, tap
from playwright.sync_api import expect
from running import Client
from tabs import Tab

from lastbone.api.profiles import active_profile
from lastbone.api.samples import samples
from lastbone.training import evaluation
from lastbone.training.folders import labelled_rows

NAME = "Gran's <b>set</b> & ![x](y)"


def test_a_set_is_learnt_used_exported_and_forgotten(lan_app, visit, tmp_path):
    hand = next(found for found in samples() if found.scene == "hand")
    page = visit(lan_app.url("my-set", lan_app.store.keys.host))
    send_photo(page, hand.path)
    page.get_by_label("Name of the set").fill("  ")
    tap(page, "Every tile is right: learn them")
    see(page, "Give the set a name")
    page.get_by_label("Name of the set").fill(NAME)
    tap(page, "Every tile is right: learn them")
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    see(page, "In use")
    assert active_profile(lan_app.data) is not None

    address = page.get_by_role("link", name="Export").get_attribute("href")[1:]
    assert Client(lan_app, lan_app.store.keys.guest).ask(address)[0] == 403
    zipfile.ZipFile(io.BytesIO(Client(lan_app, lan_app.store.keys.host).ask(address)[1])).extractall(tmp_path)
    (row,) = labelled_rows(tmp_path / "my-set")
    assert row["tiles"] and not evaluation.judge_file(tmp_path / "my-set", row).faults

    tap(page, "Stop using it")
    see(page, "Use this set")
    assert active_profile(lan_app.data) is None
    tap(page, "Forget")
    tap(page, "Delete it")
    expect(page.get_by_role("heading", name=NAME)).to_have_count(0)


def test_advice_counts_the_photos_already_learnt(app_host):
    first, second = (next(s for s in samples() if s.path.stem == name) for name in ("hand-numerals", "rack"))
    tab = (
        Tab(app_host, "my-set").photograph("Take a photo", first.path).tap("Every tile is right: learn them")
    )
    lacking = sorted({*range(16)} - {value for tile in first.tiles + second.tiles for value in tile})
    assert f"ones: {', '.join(map(str, lacking))}." in tab.photograph("Take a photo", second.path).text

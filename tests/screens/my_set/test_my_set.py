import zipfile

from browsing import agree_to_every_group, see, send_photo, tap
from knowing import choose, listed, seen_of, show
from playwright.sync_api import expect
from running import Client
from tabs import Tab

from lastbone.api.photos import native_camera
from lastbone.api.profiles import active_profile
from lastbone.api.samples import samples
from lastbone.training import evaluation
from lastbone.training.folders import labelled_rows

NAME = "Gran's <b>set</b> & ![x](y)"


def test_a_set_is_learnt_used_exported_and_forgotten(lan_app, visit, tmp_path):
    hand = next(found for found in samples() if found.scene == "hand")
    page = visit(lan_app.url("my-set", lan_app.store.keys.host))
    send_photo(page, hand.path)
    agree_to_every_group(page)
    see(page, f"of these {len(hand.tiles)} tiles right")
    page.get_by_label("Name of the set").fill("  ")
    tap(page, "Every tile is right: learn them")
    see(page, "Give the set a name")
    page.get_by_label("Name of the set").fill(NAME)
    tap(page, "Every tile is right: learn them")
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    see(page, "In use")
    assert active_profile(native_camera(), lan_app.data) is not None

    address = page.get_by_role("link", name="Export").get_attribute("href")[1:]
    assert Client(lan_app, lan_app.store.keys.guest).ask(address)[0] == 403
    (tmp_path / "set.zip").write_bytes(Client(lan_app, lan_app.store.keys.host).ask(address)[1])
    zipfile.ZipFile(tmp_path / "set.zip").extractall(tmp_path)
    (row,) = labelled_rows(tmp_path / "my-set")
    assert row["tiles"] and not evaluation.judge_file(tmp_path / "my-set", row).faults

    tap(page, "Stop using it")
    see(page, "Use this set")
    assert active_profile(native_camera(), lan_app.data) is None
    tap(page, "Forget")
    tap(page, "Delete it")
    expect(page.get_by_role("heading", name=NAME)).to_have_count(0)
    page.get_by_label("The zip that Export made").set_input_files(hand.path)
    see(page, "That is not an exported set")
    page.get_by_label("The zip that Export made").set_input_files(tmp_path / "set.zip")
    expect(page.get_by_role("heading", name="Imported set")).to_be_visible()
    see(page, "In use")


def agree(tab):
    while yes := [b.get_text() for b in tab.page.select("button") if b.get_text().startswith("Yes, ")]:
        tab.tap(yes[0])
    return tab


def test_advice_counts_the_photos_already_learnt(app_host):
    first, second = (next(s for s in samples() if s.path.stem == name) for name in ("hand-numerals", "rack"))
    tab = agree(Tab(app_host, "my-set").photograph("Take a photo", first.path))
    tab.tap("Every tile is right: learn them").photograph("Take a photo", second.path)
    lacking = sorted({*range(16)} - {value for tile in first.tiles + second.tiles for value in tile})
    assert f"ones: {', '.join(map(str, lacking))}." in agree(tab).text


def test_a_stray_half_leaves_its_group_and_the_rest_are_named_together(app_host):
    hand = next(found for found in samples() if found.path.stem == "hand-numerals")
    tab = choose(Tab(app_host, "my-set"), "Set", "18").photograph("Take a photo", hand.path)
    while len(tab.buttons("This one is different")) < 2:
        tab.send(tab.page.select_one(".alike ~ .main")["data-tap"])
    rest = len(tab.buttons("This one is different")) - 1
    tab.send(tab.tap("This one is different").page.select(".keys")[1].select("button")[18]["data-tap"])
    assert len(tab.buttons("This one is different")) == rest
    agree(tab.send(tab.page.select(".keys button")[17]["data-tap"]))
    halves = [int(n) for tile in listed(tab) for n in tile.split("-")]
    assert (halves.count(18), halves.count(17)) == (1, rest)


def test_a_second_correction_offers_it_once(app_host):
    tab = show(Tab(app_host, "score"), "hand", seen_of("", "6-2 5-1 4-3"))
    assert not tab.tap("Change the 6").tap("7").tap("Change the 4").tap("It's right").buttons("Learn my set")
    assert tab.tap("Change the 5").tap("8").buttons("Learn my set")
    assert not tab.tap("No, thanks").tap("Change the 3").tap("9").buttons("Learn my set")

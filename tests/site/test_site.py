"""The site's files, and the site on a loopback server in Chromium and Firefox."""

import hashlib
import io
import json
import os
import re
import socket
import subprocess
import time
import zipfile

import pytest
from playwright.sync_api import expect
from studio.hands import SMALL_PHONE, fits_the_screen, follow_hint, shown, violations
from tools import require

from tatami_maker.errors import InputError
from tatami_maker.language import LANGUAGES
from tatami_maker.overlay.deck import challenges
from tatami_maker.site import write_site

IS_KEPT = "navigator.serviceWorker.controller?.state === 'activated'"


def pages_of(site):
    return [*site.glob("*.html"), *site.glob("??/*.html")]


def test_every_link_is_relative_and_leads_to_a_file_and_every_download_has_one(site):
    linked = set()
    for page in pages_of(site):
        for link in re.findall(r'(?:href|src)="([^"#?]+)', page.read_text(encoding="utf-8")):
            assert not re.match(r"/|\w+:", link), link
            linked.add((page.parent / link).resolve())
    assert len(pages_of(site)) == 2 * len(LANGUAGES)
    assert {file for file in site.rglob("*") if file.is_file()} ^ linked == {
        site / "sw.js",
        site / "manifest.json",
    }


def test_a_kit_is_whole_passes_its_check_and_has_its_guide_beside_it(site):
    kit = zipfile.ZipFile(io.BytesIO((site / "kits/starter-ender-3.zip").read_bytes()))
    manifest = json.loads(kit.read("manifest.json"))
    assert (manifest["board"], manifest["printer"], manifest["forced"]) == ([5, 5], "ender-3", False)
    for name, digest in manifest["files"].items():
        assert hashlib.sha256(kit.read(name)).hexdigest() == digest
    guide = (site / "kits/starter-ender-3.html").read_bytes()
    assert guide == kit.read("guide.html")
    assert not re.search(rb'src="(?!data:)', guide)


def test_the_pdfs_have_their_language_and_their_paper(site):
    for code, paper, size, word in [("fr", "a4", "A4", "tuile"), ("es", "letter", "letter", "ficha")]:
        for name in ("cards", "tomoku"):
            file = site / f"print/{code}/{paper}/{name}.pdf"
            assert f"({size})" in subprocess.check_output([require("pdfinfo"), file], text=True)
            assert word in subprocess.check_output([require("pdftotext"), file, "-"], encoding="utf-8")


def test_bad_input_is_refused_at_once_and_a_users_own_page_is_kept(tatami, tmp_path):
    assert "did you mean" in tatami("site", "-o", tmp_path, "--printer", "prusa-mk").stderr
    (tmp_path / "index.html").write_text("My own page")
    with pytest.raises(InputError, match=r"index\.html"):
        write_site(tmp_path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["My own page"]


def test_one_visit_of_under_a_megabyte_lets_every_language_play_offline(host, new_page):
    page, asked = new_page(**SMALL_PHONE), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(host.url)
    page.wait_for_function(f"() => {IS_KEPT}")
    expect(page.get_by_text("also play offline")).to_be_visible()
    assert host.sent < 1_000_000
    host.stop()
    page.reload()
    assert page.locator(".hero img").evaluate("image => image.naturalWidth") > 0
    page.get_by_role("link", name="All puzzles").tap()
    expect(page.locator(".chapter a")).to_have_count(360)
    page.get_by_role("link", name="Play puzzle 1").tap()
    expect(page.locator(".player")).to_have_attribute("data-puzzle", challenges()[0].puzzle.id)
    follow_hint(page)
    laid = shown(page)
    page.get_by_role("link", name="Deutsch").tap()
    page.get_by_role("button", name="Tipp").wait_for()
    assert shown(page) == laid != set()
    while not page.locator(".finished").count():
        follow_hint(page, "Tipp")
    page.get_by_role("link", name="Alle Rätsel").tap()
    expect(page.locator(".done")).to_have_count(1)
    assert [url for url in asked if not url.startswith((host.url, "data:"))] == []


def test_a_republished_site_replaces_the_one_that_is_kept(host, new_page):
    page = new_page()
    page.goto(host.url)
    page.wait_for_function(f"() => {IS_KEPT}")
    for name, old, new in [("fr/index.html", "<h1>", "<h1>Bis "), ("sw.js", '"version": "', '"version": "2')]:
        file = host.folder / name
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        os.utime(file, (time.time() + 9,) * 2)  # The host dates its files to the second.
    before = page.evaluate("caches.keys()")
    page.reload()
    while len(now := page.evaluate("caches.keys()")) != 1 or now == before:
        assert time.time() < file.stat().st_mtime + 60
    host.stop()
    page.goto(f"{host.url}fr/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Bis ")


@pytest.mark.parametrize("screen", [{}, SMALL_PHONE], ids=["desktop", "phone"])
def test_the_pages_fit_pass_axe_and_open_from_a_disk(site, new_page, screen):
    page = new_page(**screen)
    for name, sign in [
        ("index.html", ".thumbnail"),
        ("de/index.html", ".thumbnail"),
        ("es/play.html", ".chapter"),
    ]:
        page.goto((site / name).as_uri())
        page.locator(sign).first.wait_for()
        assert fits_the_screen(page)
        assert violations(page) == []


def test_the_front_pages_ball_holds_up_only_a_fourth_tile(site, new_page):
    page = new_page()
    page.goto((site / "index.html").as_uri())
    squares = page.locator(".crossing button")
    for corner, raised in [(1, 0), (3, 0), (2, 1), (0, 0)]:
        squares.nth(corner).click()
        expect(page.locator(".crossing .up")).to_have_count(raised)
    expect(page.locator(".crossing")).to_have_attribute("data-ball", "0")


@pytest.fixture
def firefox(tmp_path):
    """Headless, with none of its own traffic. Marionette itself turns more of that off."""
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        "marionette.port": port,
        "app.update.disabledForTesting": True,
        "app.normandy.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "datareporting.healthreport.uploadEnabled": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }
    (profile := tmp_path / "profile").mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [require("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}) as process:
        try:
            driver = Marionette(port=port)
            driver.start_session()
            driver.timeout.implicit = 60
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_firefox_plays_offline_after_one_visit(host, firefox):
    from marionette_driver import Wait

    def find(selector):
        return firefox.find_element("css selector", selector)

    firefox.navigate(host.url)
    find(".thumbnail .mat")
    Wait(firefox, timeout=60).until(lambda _: firefox.execute_script(f"return {IS_KEPT}"))
    host.stop()
    firefox.navigate(f"{host.url}fr/play.html#lesson-1")
    board = find(".board > svg")
    step = int(board.rect["width"] / 4)
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(-step // 2, step // 8, origin=board).pointer_down()
    mouse.pointer_move(step // 3, step // 8, origin=board).pointer_up().perform()
    assert find(".mat").get_attribute("data-tile") == "horizontal,0,0"
    firefox.navigate(f"{host.url}play.html#1")
    for _ in range(100):
        find(".asks").click()
        if "finished" in find(".player").get_attribute("class"):
            break
    firefox.navigate("about:blank")
    firefox.navigate(f"{host.url}play.html#1")
    assert "Solved!" in find(".message").text

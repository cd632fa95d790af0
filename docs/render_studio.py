"""Photograph the studio and the site for the manual: `python docs/render_studio.py`. It needs Chromium."""

import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "studio"))
from hands import click, press
from running import Studio, chromium

from tatami_maker.grid.board import tiles
from tatami_maker.puzzles import explain, starter_puzzles
from tatami_maker.site import write_site

PUZZLE = "tomoku-8x8-medium"
IMAGES = Path(__file__).parent / "images"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Studio(home) as studio,
        chromium(shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": 760})
        steps = explain(starter_puzzles()[PUZZLE])
        rays = [at for at, step in enumerate(steps) if step.rays and not step.trials]
        page.goto(studio.link(f"/play/{PUZZLE}"))
        click(page, *tiles(steps[rays[0] - 1].grid))
        press(page, "Hint")
        page.locator(".hint").wait_for()
        page.screenshot(path=IMAGES / "studio.png")

        page.get_by_role("link", name="Make", exact=True).click()
        page.get_by_text("More options").first.click()
        for name, text in {"blanks": "2", "given": "1", "hide": "2", "seed": "3"}.items():
            page.locator(f"[name={name}]").first.fill(text)
        page.get_by_text("More options").first.click()
        press(page, "Generate a puzzle")
        page.locator(".findings", has_text="easy").wait_for()
        page.set_viewport_size({"width": 1200, "height": 880})
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=IMAGES / "make.png")

        page.get_by_role("link", name="Build", exact=True).click()
        page.locator("[name=two_tone]").select_option("pause")
        page.locator(".command", has_text="--two-tone").wait_for(timeout=180_000)
        page.evaluate("scrollTo(0, 0)")
        page.locator(".totals:not(.stale) dd").first.wait_for(timeout=180_000)
        page.locator(".busy").first.wait_for(state="detached", timeout=180_000)
        page.screenshot(path=IMAGES / "build.png")

        write_site(site := Path(home, "site"))
        page.goto((site / "index.html").as_uri())
        page.screenshot(path=IMAGES / "site.png")


if __name__ == "__main__":
    main()

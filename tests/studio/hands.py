"""Playing on a page's board as a person does, and reading what it shows."""

import itertools
import os
from pathlib import Path

import pytest

from tatami_maker.grid.board import Tile, tiles
from tatami_maker.puzzles import solve

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
ON_SCREEN = """(svg, places) => {
  svg.scrollIntoView({ block: "nearest" });
  const points = places.map(([down, across]) => new DOMPoint(40 * across, 40 * down));
  return points.map((point) => point.matrixTransform(svg.getScreenCTM())).map(({ x, y }) => [x, y]);
}"""


def on_screen(page, places):
    """Where places on the board, in squares down and across from its top left corner, are on the screen."""
    return page.locator(".table .board > svg").evaluate(ON_SCREEN, places)


def middles(page, tiles):
    places = [
        (row + (1 if kind == "vertical" else 0.5), column + (1 if kind == "horizontal" else 0.5))
        for kind, row, column in tiles
    ]
    return on_screen(page, places)


def click(page, *tiles, button="left"):
    for x, y in middles(page, tiles):
        page.mouse.click(x, y, button=button)


def tap(page, *tiles):
    for x, y in middles(page, tiles):
        page.touchscreen.tap(x, y)


def drag(page, *squares):
    start, end = middles(page, [("monomino", *square) for square in squares])
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def swipe(page, *squares):
    start, end = ([{"x": x, "y": y}] for x, y in middles(page, [("monomino", *square) for square in squares]))
    touch = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.detach()


def shown(page, look=":not(.given)"):
    """The tiles that the board shows."""
    names = page.locator(f".table .mat{look}").evaluate_all("mats => mats.map(mat => mat.dataset.tile)")
    return {Tile(kind, int(row), int(column)) for kind, row, column in (name.split(",") for name in names)}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow_hint(page, hint="Hint"):
    """Ask for a hint, step through its pictures and do what it says. Returns what it said."""
    press(page, hint)
    page.locator(".hint").wait_for()
    said = []
    while page.locator(".hint").count():
        said.append(page.locator(".hint p").inner_text())
        page.locator(".moves .onward").click()
    return said


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def is_in_view(locator):
    """Whether the whole of an element is on the screen, with nothing over its top, middle or foot."""
    return locator.evaluate(
        """element => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          const heights = [top + 3, (top + bottom) / 2, bottom - 3];
          return heights.every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
        }"""
    )


def violations(page):
    """What axe-core finds wrong with the page as it is now. `npm ci` installs it."""
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe-core is not installed")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]
    return [f"{rule['id']}: {node['html'][:200]}" for rule in found for node in rule["nodes"]]


def raise_a_right_tile(page, puzzle):
    """Lay two small tiles in place of a domino, then the two right tiles that meet them. Returns those two."""
    solution = tiles(solve(puzzle).solutions[0])
    for row, column in itertools.product(range(1, puzzle.size[0]), range(1, puzzle.size[1])):
        around = set(itertools.product((row - 1, row), (column - 1, column)))
        meeting = [tile for tile in solution if around & set(tile.cells)]
        if len(meeting) == 3:
            *right, domino = sorted(meeting, key=lambda tile: len(around & set(tile.cells)))
            click(page, *(Tile("monomino", *square) for square in domino.cells), *right)
            assert shown(page, ".raised") == {right[-1]}
            return set(right)
    raise ValueError("three tiles meet nowhere")

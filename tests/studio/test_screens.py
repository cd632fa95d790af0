"""What holds for Make, Build and Tune alike: access, small screens, plain words, and damaged work."""

import base64
import re

import pytest
from playwright.sync_api import expect
from studio.forms import choose, open_folds
from studio.hands import fits_the_screen, press, violations

from tatami_maker.studio.wording import in_studio_words

COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]|tatami [a-z]+|\bline \d|`|\[default|Repeatable")
TABS = {
    "make": ["Strips", "Overlay", "Laser files", "Deck", "Worksheets", "Book"],
    "build": [None],
    "tune": ["Watch", "Fit to my printer", "Sweep"],
}
READY = ".workbench .note, .totals:not(.stale) dd, .cutaway:not(.stale) svg"


@pytest.mark.parametrize("screen", TABS)
def test_a_screen_passes_axe_fits_a_small_phone_and_speaks_plainly(new_page, studio, screen):
    page = new_page(viewport={"width": 360, "height": 560})
    page.goto(studio.link(f"/{screen}"))
    expect(page.locator(READY).locator("visible=true").first).to_be_visible(timeout=180_000)
    for tab in TABS[screen]:
        if tab:
            choose(page, tab)
        open_folds(page)
        assert violations(page) == []
        assert fits_the_screen(page)
        texts = page.locator("label, .help, .muted, .note").all_inner_texts()
        assert [text for text in texts if COMMAND_LINE.search(text)] == []
        assert not {"any", "Not set"} & set(page.locator("option").all_text_contents())


@pytest.mark.parametrize("screen", TABS)
def test_the_tab_key_reaches_every_control_and_the_focus_shows(page, studio, screen):
    page.goto(studio.link(f"/{screen}"))
    expect(page.locator(READY).locator("visible=true").first).to_be_visible(timeout=180_000)
    outline = """() => {
      const element = document.activeElement;
      element.dataset.reached = "";
      const drawn = element.matches(".segmented input") ? element.nextElementSibling : element;
      return element === document.body ? null : getComputedStyle(drawn).outlineStyle;
    }"""
    page.keyboard.press("Tab")
    while style := page.evaluate(outline):
        assert style != "none", page.evaluate("document.activeElement.outerHTML")
        page.keyboard.press("Tab")
    controls = "main :is(button, select, summary, a, input:not([type=radio]))"
    missed = page.locator(f"{controls}:not([data-reached], :disabled)")
    assert missed.locator("visible=true").all_inner_texts() == []


@pytest.mark.parametrize(
    "screen, key, value",
    [
        ("make", "make", {"draft": {"title": "", "drawing": {"region": [], "tiles": []}}, "chosen": {}}),
        ("make", "make", 7),
        ("build", "board", {"design": "light"}),
        ("build", "design", []),
        ("tune", "tune", {"watch": None}),
    ],
)
def test_work_of_the_wrong_form_is_set_aside_and_the_screen_opens(page, studio, screen, key, value):
    studio.save(key, value)
    page.goto(studio.link(f"/{screen}"))
    expect(page.get_by_text("A saved item was damaged")).to_be_visible()
    expect(page.locator(".card").first).to_be_visible()
    assert len(list((studio.folder / "damaged").iterdir())) == 1
    press(page, "Dismiss")


@pytest.mark.parametrize(
    "text",
    [
        "oo\noo\n",
        'game = "oku"\ngame = "oku"',
        "game = oku",
        'game = "oku"\nboard = """\n..\n.?\n"""',
        "...\n..\n",
    ],
)
def test_a_bad_puzzle_file_is_refused_without_a_line_number(studio, text):
    upload = {"name": "bad.toml", "data": base64.b64encode(text.encode()).decode()}
    error = studio.job("make.open", upload=upload, draft={"game": "oku"})["error"]
    assert error["cause"] and not COMMAND_LINE.search(error["cause"] + error["fix"])


@pytest.mark.parametrize(
    "message, worded",
    [
        ("check the name, or see tatami starters", "check the name"),
        ("it jams; try: tatami kit --set pitch=25", "it jams"),
        ("a.toml, line 3: x is not valid TOML", "a.toml: x is not valid TOML"),
        (
            "the board, line 2, column 1 (line 5 of the file): four meet",
            "the board, row 2, column 1: four meet",
        ),
        ("it breaks the tatami rule", "it breaks the tatami rule"),
    ],
)
def test_a_message_keeps_all_that_can_be_followed_in_the_studio(message, worded):
    assert in_studio_words(message) == worded

from dataclasses import replace

import pytest
from studio.conftest import browser, new_page, page, studio  # noqa: F401
from studio.hands import PHONE

from tatami_maker.player import playable_page
from tatami_maker.puzzles import starter_puzzles


@pytest.fixture
def opened(new_page, tmp_path):  # noqa: F811
    """Opens a page of puzzles, or of starters by name, from a file. It must ask for nothing else."""

    def open_book(*names, title="", place="", screen=PHONE):
        puzzles = [starter_puzzles()[name] if isinstance(name, str) else name for name in names]
        file.write_bytes(playable_page([replace(one, title=title) for one in puzzles], title=title))
        tab = new_page(**screen, offline=True)
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(file.as_uri() + place)
        return tab

    file, requests = tmp_path / "book.html", []
    yield open_book
    assert {url.partition("#")[0] for url in requests} == {file.as_uri()}

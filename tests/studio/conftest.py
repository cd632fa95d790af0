import pytest
from studio.running import Studio, chromium
from tools import require


@pytest.fixture
def studio(tmp_path_factory):
    """A studio with no saved work. Tests cannot share one: a page's last save may arrive after it has closed."""
    with Studio(tmp_path_factory.mktemp("studio")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium(require("chromium")) as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Opens pages, with a context's settings. A script error or a breach of the content policy fails the test."""
    from playwright.sync_api import expect

    contexts, faults = [], []
    expect.set_options(timeout=60_000)

    def open_page(**settings):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 860}} | settings))
        contexts[-1].set_default_timeout(120_000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    """A desktop page. Go to `studio.link("/play")`."""
    return new_page()

"""Using a screen as a person does."""

from playwright.sync_api import expect


def type_into(page, name, text):
    field = page.locator(f"[name='{name}']").first
    field.fill(text)
    field.press("Enter")


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def open_folds(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def send(page, label, name, data):
    """Choose a file for the button with this label."""
    data = data.encode() if isinstance(data, str) else data
    page.get_by_label(label, exact=True).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def downloaded(page, label):
    with page.expect_download(timeout=400_000) as download:
        page.get_by_role("button", name=label, exact=True).click()
    return download.value.path()


def go_to(page, screen):
    page.get_by_role("link", name=screen, exact=True).click()
    expect(page.locator(f".page.{screen.lower()} h1")).to_be_visible()


def settle(page):
    """Wait until Build shows the kit that its fields ask for."""
    expect(page.locator(".totals:not(.stale) dd").first).to_be_visible(timeout=180_000)
    expect(page.locator(".busy")).to_have_count(0, timeout=180_000)


def my_board(design=None, **options):
    """A board as the page sends it."""
    return {"design": {"preset": "light", "balls": "", "changes": {}} | (design or {}), "options": options}

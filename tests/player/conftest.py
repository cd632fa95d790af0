from studio.conftest import browser, new_page, page, studio  # noqa: F401

import functools
import http.server
import shutil
import threading

import pytest
from click.testing import CliRunner
from studio.conftest import browser, new_page  # noqa: F401

from tatami_maker.cli import cli

FOLDER = "some school/class 4"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site, with one kit."""
    folder = tmp_path_factory.mktemp("site") / "site"
    result = CliRunner().invoke(
        cli, ["site", "-o", str(folder), "--printer", "ender-3"], catch_exceptions=False
    )
    assert result.exit_code == 0, result.stderr
    assert "Warning" not in result.stderr
    return folder


class Host(http.server.ThreadingHTTPServer):
    """A plain web host on the loopback address, with the site deep in a folder. It counts what it sends."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            data = source.read()
            self.server.sent += len(data)
            output.write(data)

        def log_message(self, *_):
            pass

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), functools.partial(self.Handler, directory=root))
        self.folder, self.sent = root / FOLDER, 0
        self.url = f"http://127.0.0.1:{self.server_port}/{FOLDER.replace(' ', '%20')}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def host(site, tmp_path):
    shutil.copytree(site, tmp_path / FOLDER, ignore=shutil.ignore_patterns("*.zip", "*.pdf"))
    running = Host(tmp_path)
    yield running
    running.stop()

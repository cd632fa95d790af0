"""A real `tatami studio` process on a free loopback port, with its saved work in a folder of the test's."""

import contextlib
import http.client
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path


class Studio:
    def __init__(self, home, python=sys.executable):
        self.home, self.python = Path(home), python
        self.folder = self.home / "tatami-maker" / "studio"

    def start(self):
        self.process = subprocess.Popen(
            [self.python, "-m", "tatami_maker", "studio", "--no-browser"],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"XDG_DATA_HOME": str(self.home)},
        )
        self.url = self.process.stdout.readline().strip()
        port, self.token = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/#token=(.+)", self.url).groups()
        self.port = int(port)
        return self

    def stop(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)

    __enter__, __exit__ = start, stop

    def restart(self):
        self.stop()
        self.start()

    def restore_released(self):
        """Have the work that release 0.1.0 saved."""
        shutil.copytree(Path(__file__).with_name("released"), self.folder)

    def save(self, key, value):
        return self.post("call/store.save", key=key, value=value, time=time.time_ns() // 1_000_000)

    def load(self, key):
        return self.post("call/store.load", key=key)["result"]["value"]

    def link(self, route):
        return f"{self.url}&{route}"

    def request(self, method, path, body=None, **headers):
        """The response, with its body as `.data`. A header given as None is left out."""
        sent = {"X-Tatami-Token": self.token} | {name.replace("_", "-"): v for name, v in headers.items()}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, path, body, {name: v for name, v in sent.items() if v is not None})
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def post(self, path, **body):
        return json.loads(self.request("POST", f"/api/{path}", json.dumps(body)).data)

    def follow(self, key):
        news = {"seen": 0}
        while "seen" in news:
            news = self.post(f"news/{key}/{news['seen']}")
        return news

    def job(self, function, /, **arguments):
        """A job's whole answer: `result` and `notices`, or `error`."""
        return self.follow(self.post(f"start/{function}", **arguments)["result"])


@contextlib.contextmanager
def chromium(path):
    """The Chromium at `path`, with WebGL in software and none of its own traffic."""
    from playwright.sync_api import sync_playwright

    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=[*quiet, "--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()

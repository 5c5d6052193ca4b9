"""A real `songstage studio`, and a way to ask it things."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from importlib.resources import files
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

PATIENCE = 120  # seconds, for a machine that is busy with other tests
PARAMS = "# Our record.\nrender: {size: 128x72, fps: 10, quality: draft}  # small\n\nsongs:\n  # none yet\n"


def empty_bank(root):
    (root / "data/songs").mkdir(parents=True)
    (root / "dvc.yaml").write_bytes(
        files("songstage.pipeline.bank.templates").joinpath("dvc.yaml").read_bytes()
    )
    (root / "params.yaml").write_text(PARAMS)
    return root


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes

    def json(self):
        assert self.status == 200, self.body
        return json.loads(self.body)

    @property
    def problem(self):
        assert self.status == 400, self.body
        return json.loads(self.body)["problem"]


class Studio:
    def __init__(self, root, address):
        self.root, self.address, self.url = root, address, urlsplit(address)

    def ask(self, method, path, body=None, headers=None, **query):
        """`path` is from the page's address, unless it starts with a slash. It is sent just as it is."""
        target = path if path.startswith("/") else f"{self.url.path}{path}?{urlencode(query)}"
        connection = HTTPConnection(self.url.netloc, timeout=PATIENCE)
        try:
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, **query):
        return self.ask("GET", path, **query)

    def post(self, path, body=None, **query):
        return self.ask("POST", path, json.dumps(body), **query)

    def put(self, name, content, **query):
        return self.ask("PUT", "file", content, name=name, **query)

    def edit(self, song, values, **more):
        return self.post("edit", {"label": "An edit", "values": values, **more}, song=song)

    def state_when(self, ready):
        deadline = time.monotonic() + PATIENCE
        while not ready(state := self.get("state").json()):
            assert time.monotonic() < deadline, state
            time.sleep(0.2)
        return state


@contextmanager
def running_studio(root, **environment):
    with subprocess.Popen(
        [sys.executable, "-c", "from songstage.pipeline.cli import main; main()", "studio", "--no-browser"],
        cwd=root,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Studio(root, process.stdout.readline().strip())
        finally:
            process.terminate()
    assert process.returncode == 0


@contextmanager
def opened(browser, studio):
    """Its page, which fails the test for an error in a script, a dialog, or a request to anywhere else."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(1000 * PATIENCE)
    expect.set_options(timeout=1000 * PATIENCE)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    page.on("request", lambda it: it.url.startswith((studio.address, "blob:")) or faults.append(it.url))
    page.goto(studio.address)
    yield page
    page.close()
    assert not faults

"""Banks with git and DVC's records, whose stages run in this process, since DVC starts one for each."""

import subprocess
from contextlib import chdir, contextmanager

from songstage.pipeline import cli
from songstage.pipeline.bank.init import make_bank
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS

IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "test"), ("EMAIL", "test@example.com"))
}


def call(root, *command):
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_bank(root, patch):
    for name, value in IDENTITY.items():
        patch.setenv(name, value)
    make_bank(root)
    params = (root / "params.yaml").read_text().replace("1920x1080", "128x72").replace("fps: 30", "fps: 10")
    (root / "params.yaml").write_text(params.replace("quality: standard", "quality: draft"))
    return root


def build(root):
    with chdir(root):
        for stage in ("stamp", *STAGE_PARAMS):
            assert cli.run(["stage", stage]) == 0


def record(root):
    call(root, "dvc", "commit", "--force", "--quiet")


@contextmanager
def opened(browser, path):
    """Yields the page and the addresses that it has asked for. Fails on an error, or use of the network."""
    page, asked, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(path.as_uri())
    yield page, asked
    page.evaluate("Promise.all([...document.images].map(image => (image.loading = 'eager', image.decode())))")
    page.close()
    assert not errors
    assert all(address.startswith(("file:", "data:")) for address in asked)

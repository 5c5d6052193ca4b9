"""Makes the tests run alike on any machine and in any order, marks the slow ones, and starts a browser."""

import gc
import os
import shutil
import sysconfig

import hypothesis
import pytest

from songstage.pipeline.base.threads import ONE_THREAD

PRIVILEGE_NOT_HELD = 1314  # Windows' error for a symlink, outside Developer Mode

# Every test in these files is marked `slow`. They run first and longest first, so that neither of xdist's
# processes is left with a long one when the other has finished.
SLOW_FILES = (
    *("repro", "experiments", "remote_workers", "incremental", "gates", "safe_to_watch", "studio_page"),
    *("flight", "lettering", "remotes", "studio_songs", "scenes", "code_hash", "pages", "manifest"),
    *("renderer", "city", "commands", "restore", "formats", "check", "studio_server", "own_code", "calming"),
    *("kept_films", "history", "assembly_field", "gl_paths", "own_crowd", "own_models", "takes"),
    *("allowed_code", "captions", "loops_and_passages", "bench", "demo_songs", "analysis", "beats"),
    "locations",
)

hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--renew-pictures", action="store_true", help="redraw the scenes' reference pictures")


def pytest_configure():
    # As on a worker: xdist has filled the cores, and more threads only wait for each other.
    os.environ.update(ONE_THREAD, LP_NUM_THREADS="0")
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    places = {f"test_{name}": place for place, name in enumerate(SLOW_FILES)}
    for item in items:
        if item.path.stem in places or "browser" in item.fixturenames:
            item.add_marker("slow")
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except OSError as error:
        if getattr(error, "winerror", None) == PRIVILEGE_NOT_HELD:
            pytest.skip("symlinks are not allowed here")
        raise


@pytest.fixture(scope="module", autouse=True)
def isolated_environment(tmp_path_factory):
    """Gives each test file an empty store and state folder, and hides the user's cluster and overrides."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SONGSTAGE_STORE", str(tmp_path_factory.mktemp("store")))
        patch.setenv("SONGSTAGE_STATE", str(tmp_path_factory.mktemp("state")))
        patch.setenv("SONGSTAGE_WORKERS", "1")
        patch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path_factory.mktemp("dvc")))
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        for name in ("DASK_SCHEDULER_ADDRESS", "SONGSTAGE_OVERRIDES"):
            patch.delenv(name, raising=False)
        # Even derandomized, hypothesis draws on the literals of whichever modules earlier tests imported.
        patch.setattr("hypothesis.internal.conjecture.providers.is_local_module_file", lambda path: False)
        yield


@pytest.fixture(scope="module")
def browser():
    """A real, headless Chromium, which `python run.py test` installs. It holds this thread's event loop."""
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])

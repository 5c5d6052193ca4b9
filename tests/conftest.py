"""Keeps the tests out of the user's own store and cluster, and lends them a browser."""

import os
import shutil
import sysconfig

import pytest


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SONGSTAGE_STORE", str(tmp_path_factory.mktemp("store")))
        patch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path_factory.mktemp("dvc")))
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        for name in ("DASK_SCHEDULER_ADDRESS", "SONGSTAGE_WORKERS", "SONGSTAGE_OVERRIDES"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def browser():
    """A real, headless Chromium, which `python run.py test` installs."""
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])

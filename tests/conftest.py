"""Keeps the tests out of the user's own store and cluster."""

import os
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

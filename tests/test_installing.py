"""What installs where, and what the checkout asks of a machine."""

import ast
import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from songstage.pipeline import cli
from songstage.pipeline.executor import cluster

ROOT = Path(__file__).parents[1]
WANTED = [*map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])]
LOCKED = [Requirement(it) for it in (ROOT / "requirements.lock").read_text().splitlines() if it[0] != "#"]


def applying(requirements, system, machine, python):
    place = {"sys_platform": system, "platform_machine": machine}
    place |= {"python_version": python, "python_full_version": f"{python}.0"}
    return [it for it in requirements if not it.marker or it.marker.evaluate(place)]


@pytest.mark.parametrize(
    ("place", "without_wheels"),
    [
        (("linux", "x86_64", "3.15"), {"glcontext": "3.3.0", "numpy": "2.4.6", "scipy": "1.17.1"}),
        (("win32", "AMD64", "3.15"), {"glcontext": "3.3.0", "numcodecs": "0.16.6"}),
        (("darwin", "x86_64", "3.13"), {"moderngl": "5.13.0", "cryptography": "51.0.1", "numba": "0.63"}),
    ],
)
def test_no_version_is_chosen_that_has_no_wheel(place, without_wheels):
    wanted, locked = applying(WANTED, *place), applying(LOCKED, *place)
    pins = {it.name: next(iter(it.specifier)).version for it in locked}
    assert len(pins) == len(locked)
    assert all(pins[canonicalize_name(it.name)] in it.specifier for it in wanted)
    for name, version in without_wheels.items():
        assert any(it.name == name and version not in it.specifier for it in wanted)


@pytest.mark.parametrize("name", ["av", "dask", "dvc", "glcontext", "moderngl", "ruamel.yaml", "trimesh"])
def test_a_library_whose_internals_are_used_is_bounded(name):
    assert any(it.name == name and not it.marker and "9999" not in it.specifier for it in WANTED)


@pytest.mark.parametrize(
    ("system", "machine", "release", "python", "need"),
    [
        ("linux", "x86_64", "", 15, None),
        ("linux", "x86_64", "", 16, "Python 3.11 to 3.15"),
        ("linux", "x86_64", "", 10, "Python 3.11 to 3.15"),
        ("linux", "aarch64", "", 12, "a C++ compiler"),
        ("darwin", "arm64", "14.0", 15, None),
        ("darwin", "arm64", "13.6.1", 12, "macOS 14"),
        ("darwin", "x86_64", "12.7", 13, None),
        ("darwin", "x86_64", "10.16", 13, None),
        ("darwin", "x86_64", "11.7", 13, "macOS 12"),
        ("darwin", "x86_64", "15.1", 14, "Python 3.11 to 3.13"),
        ("win32", "amd64", "", 15, None),
        ("win32", "arm64", "", 12, "the x64 build"),
    ],
)
def test_run_py_says_in_one_line_what_a_machine_lacks(monkeypatch, system, machine, release, python, need):
    main = runpy.run_path(str(ROOT / "run.py"))["main"]
    monkeypatch.setattr(sys, "argv", ["run.py", "install"])
    main.__globals__.update(
        sys=SimpleNamespace(platform=system, version_info=(3, python, 0), exit=sys.exit),
        platform=SimpleNamespace(machine=lambda: machine, mac_ver=lambda: (release,)),
        sysconfig=SimpleNamespace(get_platform=lambda: f"win-{machine}"),
        shutil=SimpleNamespace(which=lambda program: None),
        os=SimpleNamespace(chdir=lambda folder: sys.exit("goes on")),
    )
    with pytest.raises(SystemExit) as stopped:
        main()
    [line] = stopped.value.code.splitlines()
    assert line.startswith(f"songstage needs {need}" if need else "goes on")


def test_mypy_gets_copies_where_git_wrote_no_symlinks(tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", "")
    (tmp_path / "engine").mkdir()
    (tmp_path / "engine/a.py").write_text("a = 1")
    (tmp_path / ".mypy/songstage").mkdir(parents=True)
    (tmp_path / ".mypy/songstage/engine").write_text("../../engine")
    runpy.run_path(str(ROOT / "run.py"))["replace_links"](tmp_path / ".mypy", tmp_path / "copies")
    assert Path(os.environ["MYPYPATH"], "songstage/engine/a.py").read_text() == "a = 1"


def test_nothing_needs_a_module_that_windows_lacks_in_order_to_be_imported():
    for path in (
        it for top in ("engine", "pipeline", "tests", "benchmarks") for it in (ROOT / top).rglob("*.py")
    ):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = {node.module} if isinstance(node, ast.ImportFrom) else {it.name for it in node.names}
                assert not names & {"resource", "fcntl", "pwd", "grp", "termios", "pty"}, path


def test_commands_and_workers_keep_apples_blas_to_one_thread(monkeypatch):
    import dask
    import distributed

    script = "import os, atexit; atexit.register(lambda: print(os.environ['VECLIB_MAXIMUM_THREADS']))\n"
    monkeypatch.setenv("VECLIB_MAXIMUM_THREADS", "8")
    command = [sys.executable, "-c", f"{script}from {cli.__name__} import main; main()", "--help"]
    assert subprocess.check_output(command).split()[-1] == b"1"

    def started(**_):
        raise InterruptedError(dask.config.get("distributed.nanny.pre-spawn-environ"))

    monkeypatch.setattr(distributed, "LocalCluster", started)
    with pytest.raises(InterruptedError) as given, cluster.local_cluster(2):
        pass
    assert given.value.args[0]["VECLIB_MAXIMUM_THREADS"] == "1"

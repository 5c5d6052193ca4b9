"""Sets each peer up in the benchmark's cache folder, apart from the project and from one another."""

import shutil
import sys
from pathlib import Path

from speed_rows.bench import Bench, NotMeasured
from speed_rows.processes import timed

PEERS = Path(__file__).resolve().parent / "peers"  # the programs that they run


def from_npm(bench: Bench, name: str, version: str) -> Path:
    """The package's folder."""
    folder = bench.cache / f"{name}-{version}"
    _once(folder, [program("npm"), "install", "--ignore-scripts", "--prefix", folder, f"{name}@{version}"])
    return folder / "node_modules" / name


def from_pypi(bench: Bench, *requirements: str) -> Path:
    """The `bin` folder of an environment that holds them."""
    folder = bench.cache / requirements[0].replace("==", "-")
    _once(folder, [sys.executable, "-m", "venv", folder], [folder / "bin/pip", "install", *requirements])
    return folder / "bin"


def program(*names: str) -> str:
    for name in names:
        if found := shutil.which(name):
            return found
    raise NotMeasured(f"{names[0]} is not installed")


def _once(folder: Path, *commands: list[object]) -> None:
    if not (installed := folder / "installed").exists():
        try:
            for command in commands:
                timed(*command)
        except ChildProcessError as error:
            print(error, file=sys.stderr)
            raise NotMeasured(f"{folder.name} could not be installed") from None
        installed.touch()

"""Sets this checkout up in .venv, then builds its bank or runs its tests. Needs only Python and git."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")

COMMANDS = {
    "install": [],
    "build": ["dvc repro"],
    "test": [
        "ruff check",
        "ruff format --check",
        "mypy",
        "python -m compileall -q engine pipeline shaders",  # or each of the tests' many processes may do it
        "pytest -q -n 2 --dist loadfile --no-loadscope-reorder",
    ],
}
# For each package manager, the commands that install EGL and Mesa's software renderer.
GL_PACKAGES = {
    "apt-get": ["apt-get update", "apt-get install -y libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri"],
    "dnf": ["dnf install -y mesa-libEGL mesa-libGL mesa-dri-drivers"],
    "pacman": ["pacman -S --needed --noconfirm mesa libglvnd"],
    "zypper": ["zypper install -y Mesa-libEGL1 Mesa-libGL1 Mesa-dri"],
}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSER_PACKAGES = {
    "apt-get": ["apt-get update", "apt-get install -y --no-install-recommends chromium"],
    "dnf": ["dnf install -y chromium"],
    "pacman": ["pacman -S --needed --noconfirm chromium"],
    "zypper": ["zypper install -y chromium"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=COMMANDS)
    command = parser.parse_args().command
    if sys.version_info < (3, 11):  # noqa: UP036 (the one file that an older Python gets to read)
        sys.exit(f"songstage needs Python 3.11 or newer, and this is {sys.version.split()[0]}")
    os.chdir(ROOT)
    os.environ["PATH"] = str(SCRIPTS) + os.pathsep + os.environ.get("PATH", "")
    install_packages()
    install_gl()
    if command == "test":
        install_browser()
    if not (ROOT / ".git").exists():
        call("dvc config --local core.no_scm true")
    for line in COMMANDS[command]:
        call(line)


def install_packages() -> None:
    """Installs again only when the lock file, the project's metadata or the checkout's place has changed."""
    place = bytes(ROOT) + b"\n"
    wanted = place + Path("requirements.lock").read_bytes() + Path("pyproject.toml").read_bytes()
    installed = VENV / "installed"
    if installed.exists():
        if installed.read_bytes() == wanted:
            return
        if not installed.read_bytes().startswith(place):
            shutil.rmtree(VENV)  # its scripts name the old place
    if not shutil.which("pip", path=SCRIPTS) and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Could not make .venv. On Debian and Ubuntu: sudo apt-get install -y python3-venv")
    call("python -m pip install --quiet --no-deps --requirement requirements.lock")
    call("python -m pip install --quiet --no-deps --editable .")
    installed.write_bytes(wanted)


def install_gl() -> None:
    """Installs the system's GL libraries if nothing can draw, or names the line that does."""
    if subprocess.run([locate("songstage"), "doctor"], capture_output=True).returncode == 0:
        return
    install_system("OpenGL", GL_PACKAGES)
    call("songstage doctor")


def install_browser() -> None:
    """The pages are tested in Chromium: the system's, or else Playwright's own."""
    if not any(map(shutil.which, BROWSERS)) and not install_system("Chromium", BROWSER_PACKAGES):
        call("playwright install chromium")


def install_system(what: str, packages: dict[str, list[str]]) -> bool:
    """Says whether it knows this system's package manager."""
    lines = next((lines for manager, lines in packages.items() if shutil.which(manager)), [])
    if lines and os.geteuid() != 0:
        sys.exit(f"{what} is missing. Install it with: " + " && ".join(f"sudo {line}" for line in lines))
    for line in lines:
        call(line)
    return bool(lines)


def call(line: str) -> None:
    print("+", line, file=sys.stderr, flush=True)
    program, *arguments = line.split()
    status = subprocess.call([locate(program), *arguments])
    if status:
        sys.exit(status)


def locate(program: str) -> str:
    # Left to itself, Windows would look beside the running Python before it looks in PATH.
    return shutil.which(program) or sys.exit(f"{program} is not installed")


if __name__ == "__main__":
    main()

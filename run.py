"""Sets this checkout up in .venv, then builds its bank or runs its tests. Needs only Python and git."""

import argparse
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")

COMPILE = "python -m compileall -q engine pipeline shaders"  # or each of the tests' many processes may do it
PYTEST = "pytest -q -n 2 --dist loadfile --no-loadscope-reorder"
FIRST_ANALYSIS = (
    "import numpy; from songstage.engine.audio import analysis, spectra;"
    " analysis.hear(spectra.measure_spectra([numpy.ones((2, 9), numpy.float32)]))"
)
COMMANDS = {
    "install": [],
    "build": ["dvc repro"],
    "test": ["ruff check", "ruff format --check", "mypy", "lint-imports", COMPILE, PYTEST],
    "quick": [COMPILE, f"{PYTEST} -m 'not slow'"],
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
    parser.add_argument("command", choices=COMMANDS, help="quick leaves out the linters and the slow tests")
    command = parser.parse_args().command
    if need := unmet_need():
        sys.exit(f"songstage needs {need}")
    os.chdir(ROOT)
    os.environ["PATH"] = str(SCRIPTS) + os.pathsep + os.environ.get("PATH", "")
    install_packages()
    install_gl()
    if command == "test":
        install_browser()
        replace_links(ROOT / ".mypy", VENV / "mypy")
    if not (ROOT / ".git").exists():
        call("dvc config --local core.no_scm true")
    for line in COMMANDS[command]:
        call(line)


def unmet_need() -> "str | None":
    """What this machine lacks for the libraries' wheels. pip would fail on it slowly, and at length."""
    python, machine = tuple(sys.version_info[:2]), platform.machine()
    this_python = f"this is Python {python[0]}.{python[1]}"
    if not (3, 11) <= python <= (3, 15):
        return f"Python 3.11 to 3.15, and {this_python}"
    if sys.platform == "darwin":
        release, is_intel = platform.mac_ver()[0], machine == "x86_64"
        oldest, library = (12, "google-crc32c") if is_intel else (14, "av")
        # A Python that was built for an old macOS calls every later one 10.16.
        if release != "10.16" and int(release.split(".")[0]) < oldest:
            return f"macOS {oldest} or newer on this Mac, since {library} has no wheel for macOS {release}"
        if is_intel and python > (3, 13):
            return (
                f"Python 3.11 to 3.13 on an Intel Mac, since moderngl has no later wheel, and {this_python}"
            )
    elif sys.platform == "win32":
        if sysconfig.get_platform() != "win-amd64":
            return "the x64 build of Python on Windows, even on Arm, since moderngl has no wheel for this one"
    elif machine != "x86_64" and not shutil.which("c++"):
        return f"a C++ compiler and Python's headers, since moderngl has no wheel for {machine}"
    return None


def replace_links(links: Path, copies: Path) -> None:
    """Where symlinks are not allowed, git writes each as a file that holds its target. mypy gets copies."""
    shutil.rmtree(copies, ignore_errors=True)
    for link in links.glob("*/*"):
        if link.is_file():
            shutil.copytree(link.parent / link.read_text(), copies / link.relative_to(links))
            os.environ["MYPYPATH"] = str(copies)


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
    # librosa compiles for about 20 s when it is first loaded, which is better done now than by two workers.
    call(f"python -c '{FIRST_ANALYSIS}'")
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
    """Installs the packages, or returns False if this system has none of the package managers."""
    lines = next((lines for manager, lines in packages.items() if shutil.which(manager)), [])
    if lines and os.geteuid() != 0:
        sys.exit(f"{what} is missing. Install it with: " + " && ".join(f"sudo {line}" for line in lines))
    for line in lines:
        call(line)
    return bool(lines)


def call(line: str) -> None:
    print("+", line, file=sys.stderr, flush=True)
    program, *arguments = shlex.split(line)
    status = subprocess.call([locate(program), *arguments])
    if status:
        sys.exit(status)


def locate(program: str) -> str:
    # Left to itself, Windows would look beside the running Python before it looks in PATH.
    return shutil.which(program) or sys.exit(f"{program} is not installed")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Sets Beltwatch up in .venv and starts it.

python3 installer/bootstrap.py              open the window
python3 installer/bootstrap.py test         run the tests; further arguments go to pytest
python3 installer/bootstrap.py ARGUMENTS    run `beltwatch ARGUMENTS`
"""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 15)
QT_LIBRARIES = {
    "EGL": "libegl1",
    "GL": "libgl1",
    "glib-2.0": "libglib2.0-0",
    "fontconfig": "libfontconfig1",
    "dbus-1": "libdbus-1-3",
    "xkbcommon-x11": "libxkbcommon-x11-0",
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-shape": "libxcb-shape0",
}


def say(message: str) -> None:
    print(f"beltwatch: {message}", file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    # Standard output belongs to the results of the command that follows.
    return subprocess.call([str(word) for word in command], stdout=sys.stderr) == 0


def install_qt_libraries() -> None:
    missing = [package for name, package in QT_LIBRARIES.items() if not ctypes.util.find_library(name)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
        missing.append("fonts-dejavu-core")
    if "zh" in os.environ.get("LANG", "") and not any(Path("/usr/share/fonts").rglob("*CJK*")):
        missing.append("fonts-noto-cjk")
    if not missing:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    may_install = shutil.which("apt-get") and (not sudo or shutil.which("sudo"))
    if not (
        may_install
        and succeeds(*sudo, "apt-get", "update", "-qq")
        and succeeds(*sudo, "apt-get", "install", "-y", "-qq", *missing)
    ):
        say(f"the window needs some system libraries. Run:  sudo apt-get install {' '.join(missing)}")


def install(target: str) -> None:
    """Does nothing if this target was installed from the present pyproject.toml."""
    stamp = VENV / (
        "installed-" + hashlib.sha256(target.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    )
    if stamp.exists():
        return
    say("installing into .venv; the first time takes a few minutes")
    is_usable = PYTHON.exists() and succeeds(PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})")
    if not is_usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("beltwatch: cannot make .venv. On Debian, run:  sudo apt-get install python3-venv")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", target):
        sys.exit("beltwatch: the installation failed; pip's message is above")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("beltwatch: Python 3.15 or newer is needed")
    if sys.platform == "linux":
        install_qt_libraries()
    if arguments[:1] == ["test"]:
        install(f"{ROOT}[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install(f"{ROOT}[train]" if arguments[:1] == ["train"] else str(ROOT))
    if (
        not arguments
        and sys.platform == "linux"
        and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    ):
        say("there is no display, so the demo runs without its window for a few seconds")
        arguments = ["run", "demo", "--headless", "--seconds", "8"]
    command = [str(PYTHON), "-m", "beltwatch", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # so that signals reach the program itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

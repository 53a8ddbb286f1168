"""python -m tests.translations: brings the .ts files up to date with the source, and compiles them."""

import subprocess
import sys
from pathlib import Path

from resources import TRANSLATIONS

ROOT = Path(__file__).resolve().parents[1]
SOURCES = sorted(file for part in ("app", "inference", "widgets") for file in (ROOT / part).rglob("*.py"))


def qt_tool(name, *words):
    subprocess.run([Path(sys.executable).with_name(f"pyside6-{name}"), *words], check=True)


if __name__ == "__main__":
    for catalogue in TRANSLATIONS.glob("*.ts"):
        qt_tool(
            "lupdate",
            "-locations",
            "none",
            "-no-obsolete",
            "-tr-function-alias",
            "tr+=tr_later",
            *SOURCES,
            "-ts",
            catalogue,
        )
        qt_tool("lrelease", catalogue)

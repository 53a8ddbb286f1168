"""`beltwatch train` in a child process, so that it can neither starve nor crash the inspection."""

import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from app.teaching.lessons import Lessons
from inference.errors import InputError
from inference.evaluation.comparison import CHECKPOINT_FILE, COMPARISON_FILE, PROGRESS_FILE, Comparison
from inference.words import tr

INSTALL_COMMAND = 'python3 -m pip install ".[train]"'
_MESSAGES_FILE = "messages.txt"


def can_train() -> bool:
    return all(find_spec(name) for name in ("torch", "timm", "onnx", "safetensors"))


class TrainingRun:
    """Its state is in its folder, so a run can be resumed, or its result judged, after a restart."""

    def __init__(self, lessons: Lessons, site: Path | None) -> None:
        self.model, self.folder, self._labels = lessons.model, lessons.run_folder, lessons.file
        self._arguments = [
            "train",
            lessons.model,
            lessons.file,
            "--out",
            self.folder,
            *(["--site", site] if site else []),
        ]
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def can_resume(self) -> bool:
        return (
            not self.is_running
            and (self.folder / CHECKPOINT_FILE).exists()
            and not (self.folder / COMPARISON_FILE).exists()
        )

    @property
    def failure(self) -> str | None:
        if not self._child or not self._child.poll():
            return None
        lines = (self.folder / _MESSAGES_FILE).read_text("utf-8", errors="replace").splitlines()
        return lines[-1].removeprefix("beltwatch: ") if lines else f"exit {self._child.returncode}"

    def progress(self) -> list[tuple[float, float, float]]:
        """The seconds spent, the seconds planned, and the loss."""
        file = self.folder / PROGRESS_FILE
        lines = file.read_text().splitlines(keepends=True) if file.exists() else []
        return sorted(tuple(json.loads(line)) for line in lines if line.endswith("]\n") and line.count("[") == 1)

    def comparison(self) -> Comparison | None:
        return None if self.is_running else Comparison.read(self.folder)

    def start(self, minutes: float, resume: bool = False) -> None:
        if not self._labels.exists():
            raise InputError(tr("label some pictures first; 50 are a good start"))
        if not resume:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / _MESSAGES_FILE).open("wb") as messages:
            command = [sys.executable, "-m", "beltwatch", *map(str, self._arguments), "--minutes", str(minutes)]
            self._child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=messages
            )

    def cancel(self) -> None:
        child, self._child = self._child, None
        if child:
            child.terminate()
            child.wait()

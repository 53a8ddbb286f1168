"""What the screens share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.files import write_whole
from app.site import SiteFile
from app.station.snapshot import Snapshot
from app.station.workstation import Workstation
from inference.errors import InputError
from inference.words import tr
from widgets.background import Background
from widgets.lock import Lock


@dataclass(frozen=True)
class Desk:
    workstation: Workstation
    control: Background
    """For starting, stopping and changing things."""
    queries: Background
    """For reading, which must not wait behind a camera."""
    files: Background
    """For imports and exports, which may take minutes."""
    lock: Lock
    complain: Callable[[str], None]
    tell: Callable[[str], None]

    @property
    def site_file(self) -> SiteFile:
        job = self.workstation.job
        return job.site_file if job else SiteFile()

    @property
    def log_revision(self) -> object:
        recorder = self.workstation.recorder
        return self.workstation.reader, recorder and recorder.revision, self.workstation.post

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self.complain(str(error))

    def save_as(self, parent: QWidget, name: str, make: Callable[[], bytes]) -> None:
        """Asks where, and makes the content in the background."""
        suffix = Path(name).suffix
        if chosen := QFileDialog.getSaveFileName(parent, dir=name, filter=f"*{suffix}")[0]:
            file = Path(chosen if Path(chosen).suffix else chosen + suffix)
            self.tell(tr("Writing {file}…").format(file=file))
            self.files.run(lambda: write_whole(file, make()), lambda _: self.tell(tr("Saved {file}").format(file=file)))


class Screen(QWidget):
    def refresh(self, snapshot: Snapshot) -> None:
        """Called many times a second while the screen is shown, often with the same snapshot."""

"""What the screens share."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from app.site import SiteFile
from app.station.snapshot import Snapshot
from app.station.workstation import Workstation
from widgets.background import Background


@dataclass(frozen=True)
class Desk:
    workstation: Workstation
    control: Background
    """For starting, stopping and changing things."""
    queries: Background
    """For reading, which must not wait behind a camera."""
    complain: Callable[[str], None]
    tell: Callable[[str], None]

    @property
    def site_file(self) -> SiteFile:
        return self.workstation.job.site_file if self.workstation.job else SiteFile()

    @property
    def log_revision(self) -> object:
        recorder = self.workstation.recorder
        return self.workstation.reader, recorder and recorder.revision


class Screen(QWidget):
    def refresh(self, snapshot: Snapshot) -> None:
        """Called many times a second while the screen is shown, often with the same snapshot."""

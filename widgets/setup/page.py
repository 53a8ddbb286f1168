"""What the wizard's pages have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from app.site import SiteFile
from app.station.snapshot import Snapshot
from app.storage.recorder import Recorder
from inference.belt.centring import Step
from widgets.desk import Desk
from widgets.dialogs import form
from widgets.marking_view import MarkingView
from widgets.parts import choice, typed_number
from widgets.picture_view import Pen


@dataclass
class Setup:
    """One run of the wizard."""

    desk: Desk
    view: MarkingView
    attempt: Callable[[Callable[[], object]], bool]
    """Runs an action, and shows its InputError, if any, beside the page."""
    saved: SiteFile = field(default_factory=SiteFile)
    draft: SiteFile = field(default_factory=SiteFile)
    checks: list[str] = field(default_factory=list)
    centring_errors: dict[Step, float] = field(default_factory=dict)

    @property
    def trial_log(self) -> Recorder | None:
        post = self.desk.workstation.post
        return post.trial_log if post else None

    def try_out(self, draft: SiteFile, afresh: bool = False) -> None:
        """Makes it the draft, and has the station run it."""
        if afresh or draft != self.draft:
            self.draft = draft
            self.desk.control.run(lambda: self.desk.workstation.try_out(draft), topic="trial")


class Page(QWidget):
    def __init__(self, setup: Setup, title: str) -> None:
        super().__init__()
        self.setup, self.title, self.snapshot = setup, title, Snapshot()

    def enter(self) -> None:
        """Shows the draft."""

    def leave(self) -> None:
        """Puts what the page holds into the draft, or raises InputError to stay."""

    def refresh(self, snapshot: Snapshot) -> None:
        """Called with each new snapshot."""
        self.snapshot = snapshot
        self.setup.view.show_picture(snapshot.frame.picture if snapshot.frame else None)

    def draw(self, pen: Pen) -> None:
        """Paints over the picture."""

    def attempted(self, action: Callable[[], object]) -> Callable[[], bool]:
        return lambda: self.setup.attempt(action)


class SiteFields(QWidget):
    """Fields for some keys of one section of the site file."""

    def __init__(
        self,
        section: str,
        rows: Sequence[tuple[str, str, Sequence[tuple[str, Any]] | str]],
        changed: Callable[[], object],
    ) -> None:
        """A row is a key, its name, and either its choices or the hint for a number left blank."""
        super().__init__()
        self._section, self._names = section, {key: name for key, name, _ in rows}
        self.fields: dict[str, QLineEdit | QComboBox] = {}
        for key, _, kind in rows:
            self.fields[key] = made = (
                QLineEdit(placeholderText=kind) if isinstance(kind, str) else choice(kind, changed)
            )
            if isinstance(made, QLineEdit):
                made.editingFinished.connect(changed)
        self.setLayout(form([(self._names[key], made) for key, made in self.fields.items()]))

    def show_site(self, site_file: SiteFile) -> None:
        for key, made in self.fields.items():
            value = getattr(getattr(site_file.site, self._section), key)
            if isinstance(made, QLineEdit):
                made.setText("" if value is None else f"{value:.10g}")
                continue
            values = [made.itemData(index) for index in range(made.count())]
            if value not in values:
                made.addItem(str(value), value)
            made.setCurrentIndex([*values, value].index(value))

    def values(self) -> dict[str, Any]:
        return {
            key: typed_number(made.text(), self._names[key]) if isinstance(made, QLineEdit) else made.currentData()
            for key, made in self.fields.items()
        }

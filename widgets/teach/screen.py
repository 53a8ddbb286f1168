"""Review, label, import and export a site's pictures for one model."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QStackedWidget, QTableView, QTabWidget

from app.files import file_name_for
from app.reports.wording import local_time, term
from app.station.snapshot import Snapshot
from app.teaching.drafts import Draft, Proposer, found_drafts
from app.teaching.formats.common import LabelSet, class_name
from app.teaching.label_sets import read_labels, write_labels
from app.teaching.lessons import Lessons
from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.evaluation.comparison import Comparison
from inference.pictures import read_picture
from inference.types import DAMAGE_LABELS, FOREIGN_LABELS, SPLICE, STEEL_LABELS, Array
from inference.vision.steel import VERDICTS
from inference.words import tr
from widgets import theme
from widgets.desk import Desk, Screen
from widgets.dialogs import show_list
from widgets.parts import button, choice, column, hint, holder, menu_button, panel, row
from widgets.table import Column, Table
from widgets.teach.editor import LabelEditor
from widgets.teach.side_by_side import SideBySide
from widgets.teach.training import TrainingPanel

_CLASSES = {
    "damage": (*DAMAGE_LABELS, SPLICE),
    "foreign": FOREIGN_LABELS,
    "steel": STEEL_LABELS,
    "strip": VERDICTS[::-1],
}


class TeachScreen(Screen):
    """All changes to the lessons run in order on the `files` thread."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._snapshot = desk, Snapshot()
        self._subject: object = None
        self._log_revision: object = None
        self._lessons: Lessons | None = None
        self._proposer = Proposer(desk.site_file, "damage")
        self._added, self._found = list[Draft](), list[Draft]()
        self._open: Draft | Path | None = None
        models = {
            "damage": tr("Belt damage"),
            "edges": tr("Belt edges"),
            "digits": tr("Belt numbers"),
            "foreign": tr("Foreign objects"),
            "steel": tr("Strip defects"),
            "strip": tr("Strip tiles"),
        }
        self.model = choice((name, model) for model, name in models.items())
        self.drafts = Table[Draft](
            [Column("", None, lambda draft: draft.title)],
            lambda draft: draft.key,
            tr("What the system finds appears here. Or add pictures below."),
        )
        self.labelled = Table[BoxedPicture](
            [Column("", None, _summary)], lambda item: item.file, tr("No labelled pictures yet")
        )
        self.lists = QTabWidget()
        for table in self.drafts, self.labelled:
            table.horizontalHeader().hide()
            table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
            table.selectionModel().selectionChanged.connect(lambda *_: self._open_selected())
            self.lists.addTab(table, "")
        self.lists.currentChanged.connect(lambda _: self._open_selected())
        sources = {
            tr("The live frame"): self.add_live_frame,
            tr("Frames from a recording…"): self.add_recording,
            tr("Import a labelled folder…"): self.import_folder,
        }
        formats = {"COCO…": "coco", "VOC…": "voc", "YOLO…": "yolo", tr("Class folders…"): "folders"}
        exports = menu_button(tr("Export"), {name: partial(self.export, form) for name, form in formats.items()})
        left = panel(self.model, (self.lists, 1), row(menu_button(tr("Add"), sources), exports))
        left.setFixedWidth(theme.em(20))

        self.editor = LabelEditor(
            self._typed_label, self._save_changes, lambda label: self.label.setCurrentText(term(label))
        )
        self.label, self._help = choice((), self._relabel), hint()
        self.label.setEditable(True)
        self.label.setMinimumWidth(theme.em(10))
        self.keep_button = button(tr("Keep with these labels"), self._keep, main=True)
        self.remove_button, self._delete_button = (
            button(tr("Remove the picture"), self._remove),
            button(tr("Delete the mark"), self.editor.delete),
        )
        tools = row(self.label, self._delete_button, None, self.remove_button, self.keep_button)
        self._middle = QStackedWidget()
        self.side_by_side = SideBySide(desk, lambda: self._middle.setCurrentIndex(0))
        self._middle.addWidget(holder(column((self.editor, 1), self._help, tools)))
        self._middle.addWidget(self.side_by_side)
        self.training = TrainingPanel(desk, self._compare)
        right = panel(self.training)
        right.setFixedWidth(theme.em(19))
        self.setLayout(row(left, (self._middle, 1), right))
        self._edit(None, None)

    def refresh(self, snapshot: Snapshot) -> None:
        desk, model, self._snapshot = self._desk, self.model.currentData(), snapshot
        site_file, reader = desk.site_file, desk.workstation.reader
        if self._subject != (subject := (site_file.name, site_file.path, model)):
            self._subject, self._lessons, self._log_revision, self._added, self._found = subject, None, None, [], []
            self._proposer = Proposer(site_file, model)
            self._edit(None, None)
            desk.files.run(lambda: Lessons(site_file, model), self._take_lessons)
        if reader and self._log_revision != desk.log_revision and desk.queries.is_idle:
            self._log_revision = desk.log_revision
            desk.queries.run(lambda: found_drafts(reader, site_file.name, model), partial(self._take_found, subject))
        self.training.refresh()

    def add_live_frame(self) -> None:
        if not (frame := self._snapshot.frame):
            self._desk.complain(tr("there is no live picture"))
            return
        proposer, numbers = self._proposer, self._snapshot.result.numbers
        self._desk.files.run(
            lambda: [proposer.draft(local_time(datetime.now(UTC)), frame.picture, numbers)], self._add_drafts
        )

    def add_recording(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self)[0]:
            self._desk.tell(tr("Reading {file}…").format(file=chosen))
            self._desk.files.run(partial(self._proposer.recording_drafts, Path(chosen)), self._add_drafts)

    def import_folder(self) -> None:
        def take_in(lessons: Lessons, folder: Path) -> LabelSet:
            found = read_labels(folder)
            lessons.add(found.pictures)
            return found

        self._with_folder(take_in, tr("Imported pictures: {count}"))

    def export(self, form: str) -> None:
        def write(lessons: Lessons, folder: Path) -> LabelSet:
            name = f"{file_name_for(lessons.folder.parent.name)}-{lessons.model}-{form}"
            return write_labels(lessons.pictures, folder / name if any(folder.iterdir()) else folder, form)

        self._with_folder(write, tr("Exported pictures: {count}"))

    def _with_folder(self, work: Callable[[Lessons, Path], LabelSet], done: str) -> None:
        def report(outcome: LabelSet) -> None:
            self._show_lists()
            self.lists.setCurrentWidget(self.labelled)
            self._desk.tell(done.format(count=len(outcome.pictures)))
            self._complain_of(outcome.problems, done.format(count=len(outcome.pictures)))

        if (lessons := self._lessons) and (chosen := QFileDialog.getExistingDirectory(self)):
            self._desk.tell(tr("Reading {file}…").format(file=chosen))
            self._desk.files.run(lambda: work(lessons, Path(chosen)), report)

    def _complain_of(self, problems: list[str], title: str) -> None:
        if problems:
            show_list(self, title, tr("Left out: {count}").format(count=len(problems)), problems)

    def _take_lessons(self, lessons: Lessons) -> None:
        self._lessons, model = lessons, lessons.model
        self.training.show_lessons(lessons)
        self._middle.setCurrentIndex(0)
        own = sorted({label for item in lessons.pictures for label in item.labels}) if model != "digits" else []
        self.label.clear()
        for label in dict.fromkeys((*_CLASSES.get(model, ()), *own)):
            self.label.addItem(term(label), label)
        self.label.setVisible(model != "edges")
        helps = {
            "edges": tr("Drag the rings onto the belt's edges. With no belt in view, delete the lines."),
            "digits": tr("Type the number's digits, then drag a tight box round it. It must stand upright."),
        }
        self._help.setText(
            helps.get(
                model,
                tr("Drag a box round each one, or click a box to change it. Type a name for a class of your own."),
            )
        )
        self._show_lists()
        self._complain_of(lessons.problems, tr("Labelled: {count}").format(count=len(lessons.pictures)))

    def _take_found(self, subject: object, drafts: list[Draft]) -> None:
        if subject == self._subject and [draft.key for draft in drafts] != [draft.key for draft in self._found]:
            self._found = drafts
            self._show_lists()

    def _add_drafts(self, drafts: list[Draft]) -> None:
        self._added = drafts + self._added
        self._show_lists()
        self.lists.setCurrentWidget(self.drafts)
        self.drafts.selectRow(0)

    def _show_lists(self) -> None:
        lessons = list(self._lessons.pictures) if self._lessons else []
        reviewed = {item.scene for item in lessons}
        drafts = self._added + [draft for draft in self._found if draft.scene not in reviewed]
        self.drafts.show_records(drafts)
        self.labelled.show_records(lessons)
        self.lists.setTabText(0, tr("To review: {count}").format(count=len(drafts)))
        self.lists.setTabText(1, tr("Labelled: {count}").format(count=len(lessons)))

    def _open_selected(self) -> None:
        """A list that is only refreshed must not undo what is being drawn."""
        if self.lists.currentWidget() is self.drafts:
            for draft in self.drafts.selected:
                if not isinstance(self._open, Draft) or draft.key != self._open.key:
                    self._load(draft, draft.load)
        else:
            for item in self.labelled.selected:
                if item.file != self._open:
                    self._load(item.file, lambda item=item: (read_picture(item.file), item))  # type: ignore[misc]

    def _load(self, what: Draft | Path, load: Callable[[], tuple[Array, BoxedPicture]]) -> None:
        self._edit(what, None)
        self._desk.queries.run(load, lambda loaded: self._edit(what, loaded) if self._open is what else None, "lesson")

    def _edit(self, what: Draft | Path | None, loaded: tuple[Array, BoxedPicture] | None) -> None:
        self._open = what
        picture, item = loaded or (None, None)
        self.editor.edit(picture, item, self.model.currentData() == "edges")
        self.keep_button.setEnabled(bool(loaded) and isinstance(what, Draft))
        self.remove_button.setEnabled(bool(loaded) and isinstance(what, Path))
        self._delete_button.setEnabled(bool(loaded))

    def _typed_label(self) -> str | None:
        text = self.label.currentText()
        try:
            label = class_name(self.label.itemData(self.label.findText(text)) or text)
            if self.model.currentData() == "digits" and not (label.isascii() and label.isdigit() and len(label) <= 4):
                raise InputError(tr("a belt number has 1 to 4 digits"))
        except InputError as error:
            self._desk.complain(str(error))
            return None
        return label

    def _relabel(self) -> None:
        if label := self._typed_label():
            self.editor.relabel(label)

    def _save_changes(self) -> None:
        if (lessons := self._lessons) and isinstance(self._open, Path) and (item := self.editor.item):
            self._desk.files.run(lambda: lessons.keep(item), lambda _: self._show_lists())

    def _keep(self) -> None:
        def go_on(_: object) -> None:
            self._added = [other for other in self._added if other is not draft]
            self._show_lists()
            self.drafts.selectRow(min(place, len(self.drafts.records) - 1))

        lessons, draft, item, picture = self._lessons, self._open, self.editor.item, self.editor.picture
        if lessons and item:
            place = self.drafts.currentIndex().row()
            self._edit(None, None)
            self._desk.files.run(lambda: lessons.keep(item, picture), go_on)

    def _remove(self) -> None:
        if (lessons := self._lessons) and (item := self.editor.item):
            self._edit(None, None)
            self._desk.files.run(lambda: lessons.remove(item), lambda _: self._show_lists())

    def _compare(self, comparison: Comparison) -> None:
        self.side_by_side.show_comparison(comparison)
        self._middle.setCurrentWidget(self.side_by_side)


def _summary(item: BoxedPicture) -> str:
    labels = [term(label) for label in dict.fromkeys((item.whole, *item.labels)) if label] + [tr("Edges")] * (
        item.lines is not None
    )
    return (", ".join(labels) or tr("nothing")) + f" · {item.file.stem[:-9]}"

"""The old model and the new one on the same validation picture."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from inference.evaluation.comparison import Compared, Comparison, Seen
from inference.pictures import read_picture
from inference.types import Array
from inference.words import tr
from widgets import theme
from widgets.desk import Desk
from widgets.monitor.overlays import draw_damage, draw_edges
from widgets.parts import Label, button, column, hint, row
from widgets.picture_view import Pen, PictureView


class SideBySide(QWidget):
    def __init__(self, desk: Desk, close: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._pictures = desk, list[Compared]()
        self.views, self.titles = [PictureView(), PictureView()], [Label(bold=True), Label(bold=True)]
        self.slider, self._count = QSlider(Qt.Orientation.Horizontal), Label()
        self.slider.valueChanged.connect(self._load)
        halves = [(column(title, (view, 1), gap=0.2), 1) for title, view in zip(self.titles, self.views, strict=True)]
        legend = hint(tr("Green is the label. The pictures on which the two differ most come first."))
        self.setLayout(
            column(
                (row(*halves), 1), legend, row((self.slider, 1), self._count, button(tr("Back to labelling"), close))
            )
        )

    def show_comparison(self, comparison: Comparison) -> None:
        self._pictures = comparison.pictures
        self.slider.setRange(0, len(self._pictures) - 1)
        self.slider.setValue(0)
        self._load(0)

    def _load(self, index: int) -> None:
        compared = self._pictures[index]
        self._count.setText(f"{index + 1} / {len(self._pictures)}")
        self._desk.queries.run(lambda: read_picture(compared.file), partial(self._show, compared), "comparison")

    def _show(self, compared: Compared, picture: Array) -> None:
        names = tr("Old model, errors: {count}"), tr("New model, errors: {count}")
        for view, title, name, seen in zip(self.views, self.titles, names, (compared.old, compared.new), strict=True):
            title.setText(name.format(count=seen.errors))
            view.overlay = partial(_draw, compared.truth, seen)
            view.show_picture(picture)


def _draw(truth: Seen, seen: Seen, pen: Pen) -> None:
    for box in truth.boxes:
        pen.box(box.box_xyxy, theme.GOOD)
    for line in (truth.edges.left, truth.edges.right) if truth.edges else ():
        pen.line(line.top, line.bottom, theme.GOOD, dashed=True)
    draw_damage(pen, seen.result)
    if seen.edges:
        draw_edges(pen, seen.edges, labelled=False)

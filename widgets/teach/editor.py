"""Draws and fixes a picture's boxes, or its two edge lines."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from app.reports.wording import term
from inference.datasets import BoxedPicture
from inference.types import Array, Point
from inference.words import tr
from widgets import theme
from widgets.marking_view import MarkingView
from widgets.picture_view import Pen

_SMALLEST_PX = 3


class LabelEditor(MarkingView):
    """The handles are the ends of the lines, or two opposite corners of each box."""

    def __init__(
        self, new_label: Callable[[], str | None], changed: Callable[[], None], selected: Callable[[str], None]
    ) -> None:
        super().__init__(tr("Choose a picture on the left, or add one."))
        self._new_label, self._changed, self._selected = new_label, changed, selected
        self._item: BoxedPicture | None = None
        self._labels: list[str] = []
        self._for_edges = False
        self.chosen: int | None = None
        self.grip_px = theme.em(1)
        self.overlay, self.on_click, self.on_drag = self._draw_labels, self._click, self._move_handle

    @property
    def item(self) -> BoxedPicture | None:
        """With the labels as they now are."""
        pairs = np.array(self.handles, np.float32).reshape(-1, 2, 2)
        if not self._item:
            return None
        if self._for_edges:
            return replace(self._item, lines=pairs[np.argsort(pairs[..., 0].mean(axis=1))] if len(pairs) else None)
        return replace(self._item, boxes_xyxy=np.sort(pairs, axis=1).reshape(-1, 4), labels=tuple(self._labels))

    def edit(self, picture: Array | None, item: BoxedPicture | None, for_edges: bool) -> None:
        self._item, self._for_edges, self.chosen = item, for_edges, None
        points = None if item is None else item.lines if for_edges else item.boxes_xyxy
        self.handles = [] if points is None else [(x, y) for x, y in points.reshape(-1, 2).tolist()]
        self._labels = list(item.labels) if item and not for_edges else []
        self.show_picture(picture)

    def relabel(self, label: str) -> None:
        if self._item and self._item.whole and self._item.whole != label:
            self._item = replace(self._item, whole=label)
            self._changed()
        elif self.chosen is not None and self._labels[self.chosen] != label:
            self._labels[self.chosen] = label
            self._changed()
        self.update()

    def delete(self) -> None:
        """The chosen box, or both edges."""
        if self._for_edges or self.chosen is not None:
            self._drop()
            self._changed()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete()
        else:
            super().keyPressEvent(event)

    def _drop(self) -> None:
        if self.chosen is None:
            self.handles = []
        else:
            del self.handles[2 * self.chosen : 2 * self.chosen + 2], self._labels[self.chosen]
        self.chosen = None
        self.update()

    def _click(self, point: Point) -> None:
        if self._for_edges and not self.handles and self.picture is not None:
            height, width = self.picture.shape[:2]
            self.handles = [(x * width, y * height) for x, y in ((0.35, 0.1), (0.25, 0.9), (0.65, 0.1), (0.75, 0.9))]
            self._changed()
        elif not self._for_edges and self._item and not self._item.whole:
            # Let go at once, it selects; dragged, it is a new box.
            self.handles += [point, point]
            self._labels.append("")
            self.hold(len(self.handles) - 1)

    def _move_handle(self, index: int, point: Point, released: bool) -> None:
        self.handles[index], self.chosen = point, None if self._for_edges else index // 2
        if not released:
            return
        start, end = self.handles[index // 2 * 2 : index // 2 * 2 + 2]
        if self._for_edges:
            self.handles[index] = point[0], point[1] + (start[1] == end[1])  # a level line has no slope
        elif np.abs(np.subtract(end, start)).min() < _SMALLEST_PX or not (
            label := self._labels[index // 2] or self._new_label()
        ):
            was_labelled = self._labels[index // 2]
            self._drop()
            self._select_at(point)
            if not was_labelled:
                return
        else:
            self._labels[index // 2] = label
            self._selected(label)
        self._changed()

    def _select_at(self, point: Point) -> None:
        boxes = np.sort(np.reshape(self.handles, (-1, 2, 2)), axis=1)
        around = [index for index, (near, far) in enumerate(boxes) if (near <= point).all() and (point <= far).all()]
        self.chosen = min(around, key=lambda index: np.prod(boxes[index][1] - boxes[index][0]), default=None)
        if self.chosen is not None:
            self._selected(self._labels[self.chosen])

    def _draw_labels(self, pen: Pen) -> None:
        if self._item and self._item.whole:
            pen.tag((0, 0), term(self._item.whole), theme.GOOD, (0, 0), 1.2)
        for index, (start, end) in enumerate(zip(self.handles[::2], self.handles[1::2], strict=True)):
            colour = theme.ACCENT if index == self.chosen else theme.GOOD
            if self._for_edges:
                pen.line(start, end, colour)
            else:
                (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(start, end, strict=True))
                pen.box((x0, y0, x1, y1), colour)
                if self._labels[index]:
                    pen.tag((x0, y0), term(self._labels[index]), colour, (0, 1.3))
            for point in start, end:
                pen.dot(point, colour, 0.45 if self._for_edges else 0.22, filled=not self._for_edges)

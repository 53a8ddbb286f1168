"""Step 4: confirm or correct the edges, which teaches the site."""

from app.station.setup import with_lesson
from app.station.snapshot import Snapshot
from inference.types import Edges, Line, Point
from inference.words import tr
from widgets import theme
from widgets.monitor.overlays import draw_edges
from widgets.parts import button, column, hint, row
from widgets.picture_view import Pen
from widgets.setup.page import Page, Setup


class EdgesPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Edges"))
        self._dragged = False
        self._state = hint()
        self.teach_button = button(tr("These are the edges"), self.attempted(self._teach))
        about = hint(
            tr(
                "The lines must lie on the belt's own edges, not on the load or a rail. If they do not, drag their "
                "ends there. Then confirm."
            )
        )
        self.setLayout(
            column(
                about,
                row(self.teach_button, None),
                self._state,
                row(button(tr("Forget what was taught"), self._forget), None),
                None,
            )
        )

    def enter(self) -> None:
        self._dragged, self.setup.view.on_drag = False, self._drag
        self._state.setText(
            tr("Taught pictures: {count}. Teach it again with the belt loaded, or in other light.").format(
                count=len(self.setup.draft.site.taught)
            )
        )

    def leave(self) -> None:
        if self._dragged:
            self._teach()

    def refresh(self, snapshot: Snapshot) -> None:
        if self._dragged:
            return  # the picture stands still under the lines being placed
        super().refresh(snapshot)
        if snapshot.frame:
            height, width = snapshot.frame.picture.shape[:2]
            guess = Edges(
                Line((0.35 * width, 0), (0.25 * width, height)), Line((0.65 * width, 0), (0.75 * width, height))
            )
            edges = snapshot.result.edges or guess
            parts = [
                line.between(0.9 * line.top[1] + 0.1 * line.bottom[1], 0.1 * line.top[1] + 0.9 * line.bottom[1])
                for line in (edges.left, edges.right)
            ]
            self.setup.view.handles = [point for line in parts for point in (line.top, line.bottom)]
            self.teach_button.setEnabled(snapshot.result.edges is not None)

    def draw(self, pen: Pen) -> None:
        if edges := self._edges():
            draw_edges(pen, edges, labelled=False)
            for point in self.setup.view.handles:
                pen.dot(point, theme.MINOR, 0.55, filled=False)
            if not self._dragged and not self.snapshot.result.edges:
                pen.tag(
                    pen.visible.center(),
                    tr("No belt was found: drag the lines onto its edges"),
                    theme.WARNING,
                    (0.5, 0.5),
                    1.3,
                )

    def _edges(self) -> Edges | None:
        points = self.setup.view.handles
        return Edges(Line.through(*points[:2]), Line.through(*points[2:])) if points else None

    def _drag(self, index: int, point: Point, _: bool) -> None:
        self._dragged, self.setup.view.handles[index] = True, point
        self.teach_button.setEnabled(True)

    def _teach(self) -> None:
        if (edges := self._edges()) and self.snapshot.frame:
            self.setup.try_out(with_lesson(self.setup.draft, self.snapshot.frame.picture, edges))
            self.enter()

    def _forget(self) -> None:
        self.setup.try_out(self.setup.draft.changed(taught=()))
        self.enter()

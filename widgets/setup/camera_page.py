"""Step 1: choose the camera and see it live."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from app.cameras.demo import DEMO, DEMOS
from app.site import SiteFile
from app.station.job import demo_site
from app.station.setup import with_mounting
from inference.errors import InputError
from inference.types import Point
from inference.words import tr
from widgets import theme
from widgets.dialogs import form
from widgets.monitor.overlays import draw_edges
from widgets.parts import button, choice, column, hint, row
from widgets.picture_view import Pen
from widgets.setup.page import Page, Setup, SiteFields
from widgets.source_chooser import SourceChooser


class CameraPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Camera"))
        self.name, self.chooser = QLineEdit(placeholderText=tr("such as Main drift 2")), SourceChooser(setup.desk)
        turns = [(tr("None"), 0), (tr("90° clockwise"), 90), ("180°", 180), (tr("90° anticlockwise"), 270)]
        self.mounting = SiteFields(
            "camera",
            [
                ("turn_deg", tr("Turn the picture"), turns),
                ("face", tr("It sees the"), [(tr("carrying face"), "carrying"), (tr("pulley face"), "pulley")]),
                ("line_scan", tr("Kind"), [(tr("Ordinary camera"), False), (tr("Line scan"), True)]),
            ],
            self.attempted(self._apply),
        )
        self.profile = choice([(tr("a belt"), "belt"), (tr("steel strip"), "strip")], self.attempted(self._apply))
        self.strip = SiteFields(
            "strip",
            [
                ("mm_per_px", tr("mm a pixel"), tr("unknown")),
                ("speed_m_s", tr("Speed, m/s"), tr("only if frames overlap")),
            ],
            self.attempted(self._apply),
        )
        self._corner: Point | None = None
        self.connect_button = button(tr("Connect"), self.attempted(self._apply))
        self.mask_button = button(tr("Mask an area"), self._begin_mask)
        masks = row(
            self.mask_button,
            button(tr("Clear masks"), lambda: setup.try_out(setup.draft.changed(camera={"masks": ()}))),
            None,
        )
        self.setLayout(
            column(
                form([(tr("Site name"), self.name), (tr("It watches"), self.profile)]),
                self.chooser,
                row(self.connect_button, None),
                self.mounting,
                self.strip,
                hint(tr("Turn the picture until the belt runs up or down it, with the near end at the bottom.")),
                masks,
                hint(tr("A mask hides a clock or a lamp. Click two opposite corners.")),
                None,
            )
        )

    def enter(self) -> None:
        draft = self.setup.draft
        self.name.setText(draft.site.name or (draft.name if draft.path else ""))
        # The log knows a belt by its site's name.
        self.name.setReadOnly(draft.path is not None)
        self.chooser.show_word(draft.site.camera.source or DEMO)
        self.mounting.show_site(draft)
        self._show_profile(draft)

    def leave(self) -> None:
        self._apply()
        if not self.setup.draft.path and not self.setup.draft.site.name:
            raise InputError(tr("give the site a name"))

    def draw(self, pen: Pen) -> None:
        if edges := self.snapshot.result.edges:
            draw_edges(pen, edges, labelled=False)
        for left, top, right, bottom in self.setup.draft.site.camera.masks:
            pen.box(
                (left * pen.width, top * pen.height, right * pen.width, bottom * pen.height),
                theme.QUIET,
                theme.faded(theme.BASE, 0.7),
            )
        if self._corner:
            pen.dot(self._corner, theme.ACCENT)

    def _apply(self) -> None:
        draft, word = self.setup.draft, self.chooser.word
        if word != draft.site.camera.source and (word in DEMOS or draft.site.camera.source in DEMOS):
            # The demo's facts are not a real belt's, nor the other way round.
            saved = self.setup.saved
            draft = demo_site(word) if word in DEMOS else SiteFile() if saved.site.camera.source in DEMOS else saved
            typed = "" if self.name.text().startswith("DEMO") else self.name.text()
            self.name.setText(draft.site.name or (draft.name if draft.path else typed))
            self._show_profile(draft)
            self.name.setReadOnly(draft.path is not None)
        if self.chooser.kind.currentData() == "file" and word != draft.site.camera.source:
            word = str(Path(word).absolute())
        draft = draft if draft.path else draft.changed(name=self.name.text().strip() or None)
        draft = draft.changed(profile=self.profile.currentData(), strip=self.strip.values())
        self.strip.setVisible(draft.site.profile == "strip")
        self.setup.try_out(with_mounting(draft, source=word, **self.mounting.values()))

    def _show_profile(self, draft: SiteFile) -> None:
        self.profile.setCurrentIndex(self.profile.findData(draft.site.profile))
        self.strip.show_site(draft)
        self.strip.setVisible(draft.site.profile == "strip")

    def _begin_mask(self) -> None:
        self._corner, self.setup.view.on_click = None, self._mark_corner

    def _mark_corner(self, point: Point) -> None:
        view, first = self.setup.view, self._corner
        self._corner = None if first else point
        if first and view.picture is not None:
            (left, right), (top, bottom) = (
                sorted(round(min(1, value / side), 4) for value in pair)
                for *pair, side in zip(first, point, view.picture.shape[1::-1], strict=True)
            )
            view.on_click = None
            self.setup.try_out(
                self.setup.draft.changed(
                    camera={"masks": (*self.setup.draft.site.camera.masks, (left, top, right, bottom))}
                )
            )

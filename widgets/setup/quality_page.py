"""Step 2: picture quality, and a Basler camera's own settings."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit

from app.cameras.source import Adjustable
from app.station.setup import picture_checks
from app.station.snapshot import Snapshot
from inference.errors import InputError
from inference.vision.quality import Quality, measure_quality
from inference.words import tr
from widgets import theme
from widgets.dialogs import form
from widgets.parts import Label, button, column, hint, holder, row, typed_number
from widgets.setup.page import Page, Setup, SiteFields

_PIXEL_FORMATS = (
    "Mono8",
    "Mono12",
    "Mono12p",
    "BayerRG8",
    "BayerBG8",
    "BayerGR8",
    "BayerGB8",
    "BayerRG12",
    "BayerBG12",
    "BGR8",
    "RGB8",
)


class QualityPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Picture"))
        self.findings = [(Label(bold=True), hint()) for _ in range(5)]
        self.exposure, self.speed = (
            QLineEdit(placeholderText=tr("as set in the camera")),
            QLineEdit(placeholderText=tr("as measured")),
        )
        as_is, apply = tr("as it is"), self.attempted(self.leave)
        self.basler = SiteFields(
            "basler",
            [
                ("exposure_us", tr("Exposure, µs"), as_is),
                ("gain_db", tr("Gain, dB"), as_is),
                ("frames_per_s", tr("Frames a second"), as_is),
                ("pixel_format", tr("Pixel format"), [(as_is, None), *((name, name) for name in _PIXEL_FORMATS)]),
                (
                    "trigger",
                    tr("Trigger"),
                    [
                        (as_is, None),
                        (tr("Off"), "off"),
                        *((tr("Line {number}").format(number=line), f"line{line}") for line in range(1, 5)),
                    ],
                ),
                ("line_rate_hz", tr("Line rate, Hz"), as_is),
                ("packet_size", tr("GigE packet size"), as_is),
                ("packet_delay", tr("GigE packet delay"), as_is),
            ],
            apply,
        )
        self.region, self._losses = QLineEdit(placeholderText=tr("left, top, width, height")), hint()
        self.region.editingFinished.connect(apply)
        files = row(button(tr("Load .pfs…"), self._load_features), button(tr("Save .pfs…"), self._save_features), None)
        self._basler_part = holder(
            column(self.basler, form([(tr("Region, pixels"), self.region)]), files, self._losses)
        )
        self._exposure_part = holder(form([(tr("Exposure, µs"), self.exposure)]))
        findings = column(*(label for pair in self.findings for label in pair), gap=0.25)
        self.setLayout(
            column(findings, form([(tr("Belt speed, m/s"), self.speed)]), self._exposure_part, self._basler_part, None)
        )

    @property
    def _is_basler(self) -> bool:
        return (self.setup.draft.site.camera.source or "").lower().startswith("basler:")

    def enter(self) -> None:
        self._basler_part.setVisible(self._is_basler)
        self._exposure_part.setVisible(not self._is_basler)
        self.basler.show_site(self.setup.draft)
        self.region.setText(", ".join(map(str, self.setup.draft.site.basler.region or ())))

    def leave(self) -> None:
        region = self.region.text().replace(",", " ").split()
        if region and (len(region) != 4 or not all(map(str.isdecimal, region))):
            raise InputError(tr("the region is four whole numbers: left, top, width, height"))
        self.setup.try_out(
            self.setup.draft.changed(basler=self.basler.values() | {"region": tuple(map(int, region)) or None})
        )

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        frame, queries, width_mm = snapshot.frame, self.setup.desk.queries, self.setup.draft.site.belt.width_mm
        if frame and queries.is_idle and (frame.index % 8 == 0 or not self.setup.checks):
            queries.run(lambda: measure_quality(frame.picture, snapshot.result.edges, width_mm), self._show_quality)

    def _show_quality(self, quality: Quality) -> None:
        try:
            exposure_us, speed_m_s = typed_number(self.exposure.text(), ""), typed_number(self.speed.text(), "")
        except InputError:
            exposure_us = speed_m_s = None  # half typed
        station = self.setup.desk.workstation.station
        if station and isinstance(camera := station.capture.source, Adjustable):
            exposure_us = camera.exposure_us
            self._losses.setText(
                tr("Failed frames: {count}. If they rise, lower the packet size or add delay.").format(
                    count=camera.failed_grabs
                )
            )
        checks = picture_checks(quality, exposure_us, speed_m_s or self.snapshot.result.speed_m_s)
        self.setup.checks = [f"{check.name}: {check.value}" for check in checks]
        for check, text, (finding, advice) in zip(checks, self.setup.checks, self.findings, strict=True):
            sign, colour = (
                ("?", theme.QUIET) if check.good is None else ("✓", theme.TEXT) if check.good else ("▲", theme.WARNING)
            )
            finding.say(f"{sign} {text}", colour)
            advice.setText(check.advice)
            advice.setVisible(not check.good)

    def _load_features(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, filter="*.pfs")[0]:
            # The fields are cleared, or they would override the file.
            self.setup.try_out(
                self.setup.draft.changed(
                    basler=dict.fromkeys([*self.basler.fields, "region"]) | {"features_file": chosen}
                )
            )
            self.enter()

    def _save_features(self) -> None:
        desk, station = self.setup.desk, self.setup.desk.workstation.station
        if not station or not isinstance(camera := station.capture.source, Adjustable) or station.capture.problem:
            desk.complain(tr("the camera must be connected to save its settings"))
        elif chosen := QFileDialog.getSaveFileName(self, dir="camera.pfs", filter="*.pfs")[0]:
            saving = station.capture.ask(lambda: camera.save_features(Path(chosen)))
            desk.control.run(
                lambda: saving.result(timeout=10), lambda _: desk.tell(tr("Saved {file}").format(file=chosen))
            )

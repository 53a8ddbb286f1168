import re

import pytest
from PySide6.QtCore import QPointF, Qt

from app.station.job import Job
from app.station.snapshot import Status
from inference.simulation.belt import demo_scenario
from widgets import theme
from widgets.picture_view import PictureView


def test_the_demo_shows_readings_and_its_evidence_is_one_click_away(open_window, until, qtbot):
    window = open_window(Job.of("demo", None, None))
    monitor = window.monitor
    until(lambda: monitor.readouts.number.text() == "37" and any(fault.place for fault in monitor.faults.records))
    assert "DEMO" in window.windowTitle()
    until(lambda: monitor.readouts.speed.text() == "2.5 m/s")
    assert monitor.gauge.texts[1].endswith("within limits")
    assert window.minimumSizeHint().width() <= 1366
    assert window.minimumSizeHint().height() <= 700
    for index in (1, 2, 3):
        monitor.response.setCurrentIndex(index)
        seen = window.desk.workstation.station.snapshot.frame.index
        until(lambda seen=seen: window.desk.workstation.station.snapshot.frame.index > seen + 2)
        assert 0 <= window.desk.workstation.station.snapshot.response.max() <= 1
    row = monitor.faults.visualRect(monitor.faults.model().index(len(monitor.faults.records) - 1, 0))
    qtbot.mouseClick(monitor.faults.viewport(), Qt.MouseButton.LeftButton, pos=row.center())
    until(lambda: window.locate.isVisible() and window.locate.detail.now.picture is not None)
    # A live run drops other frames on every machine, so the place is right only to within what the screen states.
    shown = re.match(r"(.+) m after no\. (\d+) .*± (.+) m", window.locate.detail.position.text())
    offset_m, number, uncertainty_m = map(float, shown.groups())
    [true] = [damage.place for damage in demo_scenario().damage if damage.place.number == number]
    assert offset_m == pytest.approx(true.offset_m, abs=uncertainty_m + 0.06)


def test_an_absent_camera_is_named_and_another_source_can_be_chosen(open_window, until, asked, demo_video):
    window = open_window(Job.of("basler:404", None, None))
    until(lambda: "No pictures: no Basler camera 404 was found" in window.banner.title.text())
    assert window.monitor.gauge.texts[0] == "unknown"
    for path in ("missing.mp4", demo_video):
        window.menu.choose_source()
        chooser = asked(window).findChild(type(window.wizard.camera.chooser))
        chooser.show_word(str(path))
        asked(window).accept()
        until(lambda: window.desk.control.is_idle and "missing.mp4 does not exist" in window.notice.text())
    until(lambda: window.monitor.transport.isVisible() and window.monitor.gauge.texts[0].endswith("%"))
    window.monitor.transport.play.click()
    window.monitor.transport.slider.setValue(5000)
    station = window.desk.workstation.station
    until(lambda: (station.snapshot.status, round(station.snapshot.frame.time_s, 2)) == (Status.PAUSED, 5))


def test_zooming_keeps_the_point_under_the_pointer(qtbot, conveyor):
    view, pointer = PictureView(), QPointF(500, 200)
    qtbot.addWidget(view)
    view.resize(800, 450)
    view.show_picture(conveyor.picture(0))
    before = view.to_picture(pointer)
    view.zoom_by(3, pointer)
    assert view.scale == 3 * 800 / 1280
    assert (view.to_widget(before) - pointer).manhattanLength() < 1e-6


def test_labels_at_one_place_do_not_cover_each_other(qtbot, conveyor):
    def inked_rows(count):
        view.overlay = lambda pen: [pen.tag((640, 300), "tear 0.91", theme.TEXT) for _ in range(count)]
        image = view.grab().toImage()
        return sum(any(image.pixelColor(x, y).lightness() > 150 for x in range(400, 470)) for y in range(100, 260))

    qtbot.addWidget(view := PictureView())
    view.resize(800, 450)
    view.show_picture(conveyor.picture(0) * 0)
    assert inked_rows(3) > 2.5 * inked_rows(1) > 0

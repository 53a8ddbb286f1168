"""python -m tests.screenshots: the manual's pictures, from the demos."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.cameras.demo import DEMOS
from app.preferences import Preferences
from app.station.job import Job
from app.station.workstation import Workstation
from tests.installer_loop import rail_points
from widgets.main_window import MainWindow
from widgets.theme import apply_theme

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def wait_for_the_demo(window, time_s):
    while not (frame := window.desk.workstation.post.snapshot.frame) or frame.time_s < time_s:
        wait(0.01)


def save(window, name):
    window.grab().save(str(PICTURES / f"{name}.jpg"), quality=86)


def tour(window):
    workstation = window.desk.workstation
    belt, _, strip = workstation.posts
    window.open_belt(belt)
    # On its third lap the long tear is in view while the belt comes back from its drift.
    wait_for_the_demo(window, 23)
    belt.alarms.acknowledge("new_damage")
    wait_for_the_demo(window, 24.95)
    save(window, "monitor")
    for screen, name in (window.overview, "overview"), (window.alarms, "alarms"), (window.teach, "teach"):
        window.show_screen(screen)
        wait(0.6)
        window.teach.drafts.selectRow(len(window.teach.drafts.records) - 1)
        wait(0.4)
        save(window, name)
    for post in workstation.posts:
        for alarm in post.alarms.alarms:
            post.alarms.acknowledge(alarm.rule)
    window.show_screen(window.locate)
    wait(0.5)
    window.open_fault(
        next(
            fault.id for fault in window.locate.table.records if fault.kind == "damage" and fault.position.number == 35
        )
    )
    wait(1)
    save(window, "locate")
    window.open_belt(strip)
    wait(0.6)
    while not strip.snapshot.result.detections:
        wait(0.02)
    wait(0.05)
    save(window, "strip")

    window.open_belt(belt)
    window.show_screen(window.wizard)
    window.wizard.centre_button.click()
    camera, view = workstation.station.capture.source, window.wizard.setup.view
    camera.nudge(aside=0.06, turn_deg=4)
    wait(2)
    for point in rail_points(camera.pose):
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.to_widget(tuple(point)).toPoint())
    wait(1)
    save(window, "centring")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    apply_theme(QApplication([]))
    with TemporaryDirectory() as folder, closing(Workstation()) as demos:
        os.environ["XDG_DATA_HOME"] = folder
        demos.watch(*(Job.of(word, None, Path(folder)) for word in DEMOS))
        shown = MainWindow(demos, Preferences())
        shown.resize(1366, 768)
        shown.show()
        tour(shown)
        shown.end()

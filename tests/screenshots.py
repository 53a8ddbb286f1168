"""python -m tests.screenshots: the manual's pictures, from the demo."""

import os
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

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


def save(window, name):
    window.grab().save(str(PICTURES / f"{name}.jpg"), quality=88)


os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
application = QApplication([])
apply_theme(application)
PICTURES.mkdir(exist_ok=True)
with TemporaryDirectory() as folder, closing(Workstation()) as workstation:
    workstation.watch(Job.of("demo", None, Path(folder)))
    window = MainWindow(workstation)
    window.resize(1366, 768)
    window.show()
    # On its third lap the long tear is in view while the belt comes back from its drift.
    while not (frame := workstation.station.snapshot.frame) or frame.time_s < 24.95:
        wait(0.01)
    save(window, "monitor")

    window.show_screen(window.locate)
    wait(0.5)
    window.open_fault(
        next(
            fault.id for fault in window.locate.table.records if fault.kind == "damage" and fault.position.number == 35
        )
    )
    wait(1)
    save(window, "locate")

    window.show_screen(window.wizard)
    window.wizard.centre_button.click()
    camera, view = workstation.station.capture.source, window.wizard.setup.view
    camera.nudge(aside=0.06, turn_deg=4)
    wait(2)
    for point in rail_points(camera.pose):
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.to_widget(tuple(point)).toPoint())
    wait(1)
    save(window, "centring")
    window.close()

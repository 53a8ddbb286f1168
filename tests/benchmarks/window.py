"""python -m tests.benchmarks.window: from capture to overlay, and the window's longest stall, with a year of log."""

import os
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from app.cameras.recording import VideoFile
from app.preferences import Preferences
from app.site import SiteFile
from app.site_keys import Site
from app.station.job import Job
from app.station.workstation import Workstation
from app.storage.recorder import Recorder
from app.storage.records import Search
from inference.simulation.belt import demo_scenario
from tests.benchmarks import clips
from tests.benchmarks.large_log import fill
from tests.screenshots import wait
from widgets.stage import Stage, share_the_interpreter


class TimedCamera(VideoFile):
    """Decodes H.264 at 25 frames a second, and notes when each frame arrived, before its decoding."""

    is_live = True

    def __init__(self, file):
        self.arrived_s, self._due_s = {}, None
        super().__init__(file)
        self._due_s = None

    def read(self):
        self._due_s = max(self._due_s + 0.04, time.perf_counter() - 0.2) if self._due_s else time.perf_counter()
        time.sleep(max(0, self._due_s - time.perf_counter()))
        picture, time_s = super().read()
        self.arrived_s[id(picture)] = self._due_s
        return picture, time_s


def measure(name, busy):
    """Until `busy` is false."""
    ticks, timer = [], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    wait(0.3)
    while busy():
        wait(0.1)
    print(f"{1000 * np.diff(ticks).max():5.0f} ms  longest stall: {name}", flush=True)


def lasting(seconds):
    end_s = time.monotonic() + seconds
    return lambda: time.monotonic() < end_s


def main(folder):
    with closing(Recorder(folder)) as recorder:
        fill(recorder, 100_000)
    camera = TimedCamera(clips.repeated(clips.lap_at_5_m_s(1080), 40))
    with closing(Workstation()) as workstation:
        workstation.watch(Job(camera, "timed", SiteFile(Site(name="live", belt=demo_scenario().facts)), folder))
        window, delays = Stage(QApplication([]), workstation, Preferences()).window, {}
        collector, view = share_the_interpreter(), window.monitor.view
        window.showNormal()
        window.resize(1920, 1080)
        wait(6)
        draw = view.overlay

        def timed(pen):
            draw(pen)
            arrived_s = camera.arrived_s[id(view.picture)]
            delays.setdefault(arrived_s, time.perf_counter() - arrived_s)

        view.overlay = timed
        measure("watching", lasting(12))
        print(
            f"{1000 * np.quantile(list(delays.values()), 0.95):5.0f} ms  capture to overlay, 95th percentile of "
            f"{len(delays)} frames"
        )
        window.show_screen(window.locate)
        wait(0.5)
        window.locate.search_bar.belt.setCurrentText("belt")
        texts = iter(["3", "37", "", "700-300", "9", "", "98", "980"] * 3)
        measure(
            "searching",
            lambda: (text := next(texts, None)) is not None and not window.locate.search_bar.number.setText(text),
        )
        for form, search in ("xlsx", Search()), ("pdf", Search(numbers=(1, 10))):
            QFileDialog.getSaveFileName = lambda *_, form=form, **__: (str(folder / f"faults.{form}"), "")
            window.locate.edit.export(form, search, None)
            measure(f"exporting {form}", lambda: not window.desk.files.is_idle)
        window.show_screen(teach := window.teach)
        wait(1)
        while len(teach.labelled.records) < 12:
            teach.add_live_frame()
            while not (window.desk.files.is_idle and teach.keep_button.isEnabled()):
                wait(0.1)
            teach.keep_button.click()
            wait(0.15 * len(teach.labelled.records))  # even steps can meet the same spot of the loop again
        teach.training.train_button.click()
        measure("training", lasting(20))
        assert "to go" in teach.training.state.text(), teach.training.state.text()
        print(teach.training.state.text(), f"Coverage meanwhile: {workstation.post.snapshot.coverage:.1%}")
        collector.stop()
        window.end()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        sys.exit(main(Path(scratch)))

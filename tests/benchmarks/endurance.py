"""python -m tests.benchmarks.endurance kills|drops|outages|soak|sound [COUNT]"""

import os
import random
import signal
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import psutil

from app.alarms.board import Detail
from app.site import SiteFile
from app.site_keys import Site
from app.station.job import Job
from app.station.snapshot import Status
from app.station.workstation import Workstation
from app.storage.reader import LogReader
from app.storage.records import Search
from inference.pictures import encode_picture
from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose
from tests.benchmarks import clips
from tests.benchmarks.weather import SoiledBelt
from tests.broker import Broker
from tests.kills import kill_and_check
from tests.rtsp import RtspCamera
from tests.support import Camera, FedCamera, beltwatch, wait_for, write_video


class Film:
    """A recording whose pictures come from a function of time."""

    name, is_live = "film", False

    def __init__(self, scene, frames):
        self._scene, self._frames, self.index = scene, frames, 0

    def open(self):
        pass

    def read(self):
        self.index += 1
        return (self._scene((self.index - 1) / 25), (self.index - 1) / 25) if self.index <= self._frames else None

    def close(self):
        pass


def kills(folder, count=100):
    belt = Conveyor(demo_scenario(), Pose(size=(640, 360)))
    video = write_video(folder / "belt.avi", (belt.picture(index / 25) for index in range(150)))
    print(kill_and_check(video, folder, count, seed=1), "passes; none lost or doubled, and the log was sound each time")
    laps = write_video(folder / "laps.avi", (belt.picture(index / 25) for index in range(600)))
    assert (
        beltwatch("run", laps, "--headless", "--site", folder / "site.toml", "--data", folder / "log").returncode == 0
    )
    faults = LogReader(folder / "log").faults(Search(kind="damage"))
    print(f"After two whole laps: {len(faults)} records of 4 damages, {sum(not f.place for f in faults)} unplaced")


def drops(folder, count=50):
    """The RTSP server dies, or stalls with its socket open."""
    with (
        closing(RtspCamera(folder, clips.lap_at_5_m_s(360))) as camera,
        closing(Workstation(headless=True)) as workstation,
    ):
        camera.start()
        workstation.watch(Job.of(camera.address, None, folder / "log"))
        post, waits = workstation.post, []
        for drop in range(count + 1):
            back_s = time.monotonic()
            wait_for(lambda: post.snapshot.status is Status.RUNNING)
            waits.append(time.monotonic() - back_s)
            wait_for(lambda: "no_frames" not in post.alarms.present)
            if drop < count:
                camera.processes[0].send_signal(signal.SIGSTOP) if drop % 2 else camera.close()
                wait_for(lambda: "no_frames" in post.alarms.present)
                camera.processes[0].send_signal(signal.SIGCONT) if drop % 2 else camera.start()
        workstation.recorder.settle()
        raised = sum((line.subject, line.action) == ("no_frames", "raised") for line in workstation.reader.journal())
    print(
        f"{count} drops, {raised} alarms, all recovered, the slowest {max(waits[1:]):.1f} s after the camera's return"
    )


def outages(folder, count=20):
    rng = random.Random(0)
    with Broker(folder) as broker, closing(Workstation(headless=True)) as workstation:
        (folder / "belt.toml").write_text(broker.site_lines)
        workstation.watch(Job(FedCamera(None), "fed", SiteFile.load(folder / "belt.toml"), folder / "log"))
        camera = Camera(workstation.recorder)
        for outage in range(count):
            wait_for(lambda: not workstation.link.problem("belt"))
            for step, then in enumerate((lambda: None, broker.stop, lambda: None, broker.start)):
                camera.sees(1 + step, outage * 0.9)
                workstation.post.alarms.occur("rip", Detail())
                time.sleep(rng.uniform(0, 0.3))
                then()
        workstation.recorder.settle()
        due = {line.id for line in workstation.reader.journal_after("belt", 0, 10**6)}
        wait_for(lambda: due <= {int(event["id"].split("-")[1]) for event in broker.events})
        twice = len(broker.events) - len({event["id"] for event in broker.events})
    print(f"{count} outages: all {len(due)} events arrived, {twice} of them twice")


def soak(folder, count=500_000):
    """A lap with four damages, round and round. The first tenth is with the window open."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from app.preferences import Preferences
    from tests.screenshots import wait
    from widgets.stage import Stage

    scenario = replace(
        demo_scenario(), speeds_m_s=((0, 1.25), (1, 1.25)), drifts_mm=((0, 0), (8, 0), (10, 70), (13, 0), (24, 0))
    )
    belt = Conveyor(scenario, Pose(size=(480, 270)))
    lap = [np.frombuffer(encode_picture(belt.picture(index / 25)), np.uint8) for index in range(600)]
    film = Film(lambda time_s: cv2.imdecode(lap[round(25 * time_s) % 600], cv2.IMREAD_COLOR), count)
    with closing(Workstation(headless=True)) as workstation:
        workstation.watch(Job(film, "film", SiteFile(Site(belt=scenario.facts)), folder / "log"))
        window, memory_mb = Stage(QApplication([]), workstation, Preferences()).window, {}
        for share in (0.04, 0.1, 0.25, 0.5, 0.75, 1):
            while film.index < share * count:
                wait(1)
                window.tabs.setCurrentIndex(int(time.monotonic()) % window.tabs.count())
            memory_mb[share] = psutil.Process().memory_info().rss / 1e6
            print(f"{film.index} frames: {memory_mb[share]:.1f} MB", flush=True)
            if share == 0.1:
                window.end()
        faults = workstation.reader.faults(Search(kind="damage"))
    print(
        f"growth after warm-up, at most: {max(memory_mb.values()) / memory_mb[0.04] - 1:.1%}; passes of each damage:"
        f" {[fault.passes for fault in faults]}"
    )


def sound(folder, count=90_000):
    belt = SoiledBelt(int(os.environ.get("SEED", 0)))
    with closing(Workstation(headless=True)) as workstation:
        workstation.watch(
            Job(Film(belt.picture, count), "film", SiteFile(Site(belt=belt.scenario.facts)), folder / "log")
        )
        wait_for(lambda: workstation.post.snapshot.status in (Status.ENDED, Status.FAILED), 7200)
        workstation.recorder.settle()
        alarms = [line for line in workstation.reader.journal() if line.action == "raised"]
        print(f"{count / 1500:.0f} minutes: {len(alarms)} alarms, {len(workstation.reader.faults(Search()))} faults")
        for line in alarms:
            print(line.subject, line.detail.model_dump(exclude_none=True))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        {work.__name__: work for work in (kills, drops, outages, soak, sound)}[sys.argv[1]](
            Path(scratch), *map(int, sys.argv[2:])
        )

"""Helpers that several tests and benchmarks share."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count

import cv2
import pytest

from app.cameras.source import CameraError
from app.site import SiteFile
from app.station.logbook import Logbook
from app.storage.filing import Origin, Report
from app.storage.records import Search
from inference.pipeline import Pipeline
from inference.settings import BeltFacts
from inference.types import Frame, Pass, Place

DEMO_SITE = "[belt]\nwidth_mm = 1000\nfirst_number = 35\nlast_number = 40\nnumber_spacing_m = 5\n"


def beltwatch(*words, under=(), **options):
    """Runs the installed command."""
    command = [*map(str, under), sys.executable, "-m", "beltwatch", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=400, **options)


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return outcome


@contextmanager
def running(station):
    station.start()
    try:
        yield station
    finally:
        station.stop()
    assert station.failure is None


def write_video(file, pictures):
    writer = None
    for picture in pictures:
        writer = writer or cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), 25, picture.shape[1::-1])
        writer.write(picture)
    writer.release()
    return file


def inspect(models, recorder, site, timed_pictures, tell=lambda _: None):
    """Feeds (time, picture) pairs through the real pipeline into the log; returns the results."""
    site_file = site if isinstance(site, SiteFile) else SiteFile(site)
    logbook = Logbook(recorder, site_file, "test", models, tell=tell)
    pipeline = Pipeline(models, site_file.site, site_file.site_pictures, logbook.belt.layout, logbook.belt.towards)
    results = []
    for index, (time_s, picture) in enumerate(timed_pictures):
        results.append(pipeline.process(Frame(picture, index, time_s)))
        logbook.add(results[-1], time_s, pipeline.positioning)
    logbook.record(pipeline.finish(), time_s)
    logbook.flush()
    return results


def logged(recorder, **search):
    """The faults, once everything sent to the recorder has been written."""
    recorder.settle()
    assert recorder.problem is None
    return recorder.reader.faults(Search(**search))


def filmed(conveyor, seconds, start_s=0.0):
    return (
        (time_s, conveyor.picture(time_s)) for time_s in (start_s + index / 25 for index in range(round(25 * seconds)))
    )


class Camera:
    """Reports passes to a log without any pictures being inspected."""

    def __init__(self, recorder, run="run", face="carrying", name="belt", **facts):
        self.facts = BeltFacts(
            **({"width_mm": 1000, "first_number": 1, "last_number": 10, "number_spacing_m": 20} | facts)
        )
        self.belt_id = recorder.register(name, False, self.facts)
        self._recorder, self._keys, self.news = recorder, count(1), []
        self._origin = Origin(name, run, "test", face, lambda kind: f"{kind} 1", 2, 10.0, tell=self.news.append)

    def sees(
        self,
        number,
        offset_m,
        across=0.3,
        length_mm=200,
        key=None,
        time_s=None,
        uncertainty_m=0.06,
        jpeg=None,
        label="tear",
        score=0.8,
    ):
        key = key or next(self._keys)
        time_s = 100.0 * key if time_s is None else time_s
        place = None if offset_m is None else Place(number, offset_m, uncertainty_m)
        seen = Pass(
            key,
            "damage",
            label,
            score,
            time_s,
            time_s + 0.4,
            place,
            across,
            length_mm,
            40,
            complete=True,
            is_rip=label == "tear" and length_mm >= 1000,
        )
        self._recorder.record([Report(self._origin, seen, datetime.now(UTC) - timedelta(seconds=time_s), jpeg)])
        self._recorder.settle()
        return key


@contextmanager
def started(*words, **options):
    """The installed command in the background."""
    with subprocess.Popen([sys.executable, "-m", "beltwatch", *map(str, words)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def errors_of_a_run_until(text, *words):
    """The command's error output, from a run that is ended cleanly once `text` has appeared in it."""
    with started(*words, "--seconds", 60, stderr=subprocess.PIPE) as process:
        errors = ""
        while text not in errors:
            line = process.stderr.readline()
            assert line, errors
            errors += line
        process.terminate()
        errors += process.stderr.read()
        assert process.wait() == 0
    return errors


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


class FedCamera:
    """A live camera whose pictures come from a function of time, which a test can swap."""

    name, is_live = "fed", True

    def __init__(self, scene):
        self.scene, self.index = scene, 0

    def open(self):
        pass

    def read(self):
        time.sleep(0.04)
        if self.scene is None:
            raise CameraError("the cable is out")
        self.index += 1
        return self.scene(self.index / 25), self.index / 25

    def close(self):
        pass

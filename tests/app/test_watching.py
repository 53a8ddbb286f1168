"""Health alarms, several cameras and supervision, on running stations."""

import json
import os
import subprocess
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import psutil
import pytest

from app.site import SiteFile
from app.station.job import Job
from app.station.snapshot import Status
from app.station.workstation import Workstation
from app.storage.reader import LogReader
from app.storage.records import Search
from tests.support import DEMO_SITE, FedCamera, beltwatch, free_port, needs, started, wait_for


@pytest.fixture
def two_belts(conveyor, tmp_path):
    pictures = [conveyor.picture(index / 25)[::2, ::2].copy() for index in range(4)]
    jobs = [
        Job(
            FedCamera(lambda time_s: pictures[round(25 * time_s) % 4]),
            "fed",
            SiteFile().changed(name=name),
            tmp_path / "log",
        )
        for name in ("first", "second")
    ]
    with closing(Workstation()) as workstation:
        workstation.watch(*jobs)
        wait_for(lambda: all(post.readings().valid for post in workstation.posts))
        yield workstation


def raised(workstation, belt):
    workstation.recorder.settle()
    return [line.subject for line in workstation.reader.journal(belt)[::-1] if line.action == "raised"]


def test_each_failure_is_one_alarm_and_leaves_the_other_belt_alone(two_belts):
    first, second = two_belts.posts
    camera, scene = first.job.source, first.job.source.scene
    for failing, rule in (None, "no_frames"), (lambda _: scene(0) // 20, "dark"):
        camera.scene = failing
        wait_for(lambda rule=rule: rule in first.alarms.present)
        assert (first.readings().valid, first.readings().offtrack_percent, second.readings().valid) == (
            False,
            None,
            True,
        )
        camera.scene = scene
        wait_for(lambda: first.readings().valid and not first.alarms.present)
    assert (raised(two_belts, "first"), raised(two_belts, "second")) == (["no_frames", "dark"], [])
    assert first.station.coverage.blind_s > 3 > second.station.coverage.blind_s


def test_a_stalled_analysis_stops_the_heartbeat_and_a_crashed_one_starts_again(two_belts):
    post, freed = two_belts.post, threading.Event()

    def hang_then_fail(*_):
        post._on_frame = None
        freed.wait()
        raise RuntimeError("a fault of the program")

    post._on_frame = hang_then_fail
    try:
        wait_for(lambda: post.snapshot.status is Status.STALLED)
        beat = post.readings().heartbeat
        wait_for(lambda: "stalled" in post.alarms.present)
        assert (post.readings().heartbeat, post.readings().valid) == (beat, False)
    finally:
        freed.set()
    wait_for(lambda: post.snapshot.status is Status.FAILED)
    wait_for(lambda: post.readings().valid)


def test_one_broken_site_does_not_keep_the_others_from_resuming(tmp_path):
    for name in "north", "south":
        (tmp_path / f"{name}.toml").write_text("[camera]\nsource = 'basler:404'")
    with closing(Workstation()) as workstation:
        workstation.watch(*Job.several(None, sorted(tmp_path.glob("*.toml")), None))
    for broken, watched in ("north", ["south"]), ("south", []):
        (tmp_path / f"{broken}.toml").write_text("[camera")
        with closing(Workstation()) as workstation:
            workstation.resume()
            assert [post.name for post in workstation.posts] == watched
            assert "north.toml is not valid TOML" in workstation.problem


def test_a_full_disk_alarms_and_writing_resumes_with_nothing_lost(tmp_path):
    def lines():
        return [(line.subject, line.action) for line in LogReader(tmp_path).journal()]

    with started(
        "run", "demo", "--headless", "--data", tmp_path, "--frames", "/dev/stdout", stdout=subprocess.PIPE
    ) as process:
        child, times_s = psutil.Process(process.pid), (json.loads(line)["time_s"] for line in process.stdout)
        next(times_s)
        child.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
        next(time_s for time_s in times_s if time_s > 6)
        assert lines() == []
        child.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        wait_for(
            lambda: (
                [next(times_s) for _ in range(5)]
                and {("log_unwritable", "returned"), ("new_damage", "raised")} <= set(lines())
            )
        )
    tear, hole, *_ = LogReader(tmp_path).faults(Search())
    assert [(fault.position.number, len(LogReader(tmp_path).story(fault.id).photos)) for fault in (tear, hole)] == [
        (35, 1),
        (37, 1),
    ]


def test_a_hung_worker_ends_the_headless_process(tmp_path):
    os.mkfifo(pipe := tmp_path / "frames")
    unread = os.open(pipe, os.O_RDWR | os.O_NONBLOCK)
    os.write(unread, bytes(65_536))
    done = beltwatch("run", "demo", "--headless", "--frames", pipe)
    os.close(unread)
    assert (done.returncode, "hangs" in done.stderr) == (3, True)


@needs("pdftotext")
def test_several_sites_share_a_log_a_journal_and_a_shift_report(demo_video, tmp_path):
    def run(*texts):
        for name, text in zip(("north", "南"), texts, strict=True):
            (tmp_path / f"{name}.toml").write_text(DEMO_SITE + text)
        done = beltwatch(
            "run", demo_video, "--headless", "--site", "north.toml", "--site", "南.toml", "--data", "log", cwd=tmp_path
        )
        assert done.returncode == 0

    run("", "")
    run("[offtrack]\nwarning_mm = 60\n", "")
    lines = json.loads(beltwatch("alarms", "--data", tmp_path / "log", "--format", "json").stdout)
    assert sorted((line["belt"], line["subject"]) for line in lines if line["action"] == "raised") == [
        (belt, "new_damage") for belt in ("north", "north", "南", "南")
    ]
    until = (datetime.now(UTC) + timedelta(minutes=1)).isoformat()
    assert beltwatch("report", "--data", "log", "--out", "shift.pdf", "--until", until, cwd=tmp_path).returncode == 0
    text = subprocess.check_output(["pdftotext", tmp_path / "shift.pdf", "-"], text=True)
    for phrase in (
        "New faults: 2",
        "Alarms: 2",
        "offtrack.warning_mm: — > 60",
        "100.0% of the travel",
        "7:59:4",
        "Off-track trend, mm",
    ):
        assert phrase in text


def test_the_doctor_names_what_fails_and_packs_no_password(tmp_path):
    (tmp_path / "good.toml").write_text("[camera]\nsource = 'basler:'\n[mqtt]\npassword = 'secret'\n")
    (tmp_path / "bad.toml").write_text(f"[camera]\nsource = 'rtsp://me:secret@127.0.0.1:{free_port()}/x?key=secret'\n")
    done = beltwatch("doctor", "--site", "good.toml", "--site", "bad.toml", cwd=tmp_path)
    verdicts = {line[6:].partition(":")[0]: line[:4].strip() for line in done.stdout.splitlines()}
    assert verdicts.pop("speed") in ("ok", "FAIL")
    assert (done.returncode, [name for name, verdict in verdicts.items() if verdict != "ok"]) == (1, ["site bad.toml"])
    with ZipFile(tmp_path / "beltwatch-support.zip") as bundle:
        assert {"report.txt", "site-1.toml", "site-2.toml"} <= set(bundle.namelist())
        assert not any(b"secret" in bundle.read(name) for name in bundle.namelist())

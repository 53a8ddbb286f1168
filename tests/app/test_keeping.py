"""Nothing lost: damage to the log, retention, backups, kills, and what earlier releases stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from app.site import SiteFile
from app.station.housekeeping import Housekeeping
from app.station.job import Job
from app.station.workstation import Workstation
from app.storage import edits
from app.storage.reader import LogReader
from app.storage.recorder import Recorder
from app.storage.records import Search
from app.storage.retention import drop_pictures, drop_records
from app.storage.tables import State
from inference.vision.models import Models
from tests.kills import kill_and_check
from tests.support import Camera, beltwatch, logged, wait_for

RELEASES = sorted((Path(__file__).parents[1] / "releases").glob("*/"))


def pictures(folder):
    return sorted(file.read_bytes() for file in folder.glob("pictures/*/*"))


@pytest.mark.parametrize(
    "spoil", [lambda content: b"garbage" * 999, lambda content: content[:9000] + b"\xff" * 30000 + content[39000:]]
)
def test_a_damaged_log_is_set_aside_and_reported(tmp_path, spoil):
    Recorder(tmp_path).close()
    (tmp_path / "beltwatch.db").write_bytes(content := spoil((tmp_path / "beltwatch.db").read_bytes()))
    with closing(Workstation()) as workstation:
        workstation.watch(Job.of("basler:404", None, tmp_path))
        wait_for(lambda: "log_damaged" in workstation.post.alarms.present)
    assert [file.read_bytes() for file in tmp_path.glob("damaged-*/beltwatch.db")] == [content]


def test_damage_met_while_running_loses_no_new_finding(recorder):
    camera = Camera(recorder)
    camera.sees(3, 5)
    file = recorder.reader.folder / "beltwatch.db"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            "PRAGMA writable_schema=ON; UPDATE sqlite_master SET rootpage = 99999 WHERE name = 'passes'; PRAGMA "
            "schema_version=999"
        )
    camera.sees(7, 1)
    assert [fault.position.number for fault in logged(recorder)] == [7]
    assert recorder.damaged.is_dir()


def test_retention_spares_an_open_faults_record_and_key_pictures(recorder):
    camera, later = Camera(recorder), datetime.now(UTC) + timedelta(1)
    for lap, score in enumerate((0.5, 0.6, 0.9, 0.6, 0.5)):
        camera.sees(3, 5, jpeg=b"open %d" % lap, score=score)
        camera.sees(7, 1, jpeg=b"closed")
    recorder.submit(edits.set_state, 2, State.REPAIRED).result()
    assert recorder.submit(drop_pictures, "belt", later - timedelta(2)).result() == []
    housekeeping, full = Housekeeping(recorder), SiteFile().changed(storage={"least_free_mb": 1e12})
    housekeeping.step([full])
    assert (housekeeping.is_low, len(logged(recorder))) == (True, 2)
    assert pictures(recorder.reader.folder) == [b"open 0", b"open 2", b"open 4"]
    recorder.submit(drop_records, "belt", later).result()
    assert [(fault.id, fault.passes) for fault in logged(recorder)] == [(1, 5)]


def test_backup_and_restore_while_a_station_runs(tmp_path):
    site, log = tmp_path / "belt.toml", tmp_path / "log"
    site.write_text('[camera]\nsource = "basler:404"\n[mqtt]\npassword = "secret"\n')
    with closing(Workstation()) as workstation:
        workstation.watch(Job.of("basler:404", None, log))
        camera = Camera(workstation.recorder, name="other")
        camera.sees(3, 5, jpeg=b"first")
        assert beltwatch("backup", tmp_path / "all.zip", "--data", log, "--site", site).returncode == 0
        camera.sees(7, 1, jpeg=b"second")
        assert beltwatch("restore", tmp_path / "all.zip", "--data", log).returncode == 0
        camera.sees(9, 2)
        assert [fault.position.number for fault in logged(workstation.recorder)] == [3, 9]
    [replaced] = log.glob("replaced-*")
    assert len(LogReader(replaced).faults(Search())) == 2
    assert beltwatch("restore", tmp_path / "all.zip", "--data", tmp_path / "new").returncode == 0
    assert pictures(tmp_path / "new") == [b"first"]
    assert SiteFile.load(tmp_path / "new/restored-sites/belt/site.toml").site.mqtt.password is None


@pytest.mark.parametrize("parts", [None, {"other.txt": b""}, {"beltwatch.db": b"garbage" * 999}])
def test_a_bad_backup_changes_nothing(recorder, tmp_path, parts):
    Camera(recorder).sees(3, 5)
    (tmp_path / "bad.zip").write_bytes(b"no zip")
    if parts:
        with ZipFile(tmp_path / "bad.zip", "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
    done = beltwatch("restore", tmp_path / "bad.zip", "--data", recorder.reader.folder)
    assert (done.returncode, len(done.stderr.splitlines()), len(logged(recorder))) == (2, 1, 1)


def test_kills_lose_and_double_nothing(demo_video, tmp_path):
    assert kill_and_check(demo_video, tmp_path, kills=3, seed=0) > 0


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_what_a_release_stored_opens_whole(release, tmp_path):
    copy = shutil.copytree(release, tmp_path / "copy")
    expected, before = json.loads((copy / "faults.json").read_text()), (copy / "log/beltwatch.db").read_bytes()

    def listed():
        faults = json.loads(beltwatch("faults", "--data", copy / "log", "--format", "json").stdout)
        return [{key: fault[key] for key in expected[0]} for fault in faults]

    assert listed() == expected
    assert (copy / "log/beltwatch.db").read_bytes() == before, "reading alone changes nothing"
    site_file = SiteFile.load(copy / "site.toml")
    with closing(Recorder(copy / "log")) as recorder:
        assert listed() == expected
        assert all(photo.file.exists() for fault in expected for photo in recorder.reader.story(fault["id"]).photos)
        camera, known = (
            Camera(recorder, name=site_file.name, first_number=35, last_number=40, number_spacing_m=5),
            expected[0],
        )
        camera.sees(known["number"], known["offset_m"], known["from_left_mm"] / 1000, known["length_mm"])
        assert (camera.news, logged(recorder)[0].passes) == ([], known["passes"] + 1)
    assert len(list(copy.glob("log/beltwatch-format-*.db"))) == (release != RELEASES[-1])
    assert site_file.site_pictures.taught
    [(found, _)] = Models(**site_file.model_folders()).damage.detector.find(
        np.pad(np.full((8, 8, 3), 255, np.uint8), ((32, 24), (32, 24), (0, 0))), scale=1, careful=False
    )
    assert (found.label, found.box_xyxy) == (
        "hole",
        pytest.approx(json.loads((copy / "box.json").read_text()), abs=0.2),
    )

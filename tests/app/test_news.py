"""What is worth an alarm, and what is already known."""

import pytest

from app.site import SiteFile
from app.station.annunciator import Annunciator
from app.storage import edits
from app.storage.tables import State
from tests.support import Camera, logged


@pytest.fixture
def camera(recorder):
    return Camera(recorder)


def rules(camera):
    told, camera.news[:] = [news.rule for news in camera.news if news.rule], []
    return told


def test_a_known_damage_alarms_again_only_when_it_grows(camera):
    for length_mm in (200, 215, 190, 230, 205):
        camera.sees(3, 5, length_mm=length_mm)
    assert rules(camera) == ["new_damage"]
    for _ in range(4):
        camera.sees(3, 5, length_mm=420)
    assert rules(camera) == ["growing_damage"]
    for _ in range(4):
        camera.sees(3, 5, length_mm=3000)
    assert rules(camera)[0] == "rip"
    camera.sees(3, 5, length_mm=3000)
    assert rules(camera) == []


def test_faint_damage_is_logged_and_alarms_once_a_lap_shows_it_clearly(recorder, camera):
    for score, expected in (0.48, []), (0.7, ["new_damage"]), (0.7, []):
        camera.sees(3, 5, score=score)
        assert (rules(camera), len(logged(recorder))) == (expected, 1)


def test_a_tear_that_wavers_about_a_metre_is_no_new_rip(camera):
    for length_mm in (960, 980, 1030, 950, 1060):
        camera.sees(3, 5, length_mm=length_mm)
    assert rules(camera) == ["new_damage"]


def test_before_the_position_is_known_only_what_looks_unlike_the_known_alarms(camera):
    camera.sees(3, 5)
    known, twin = camera.sees(None, None), camera.sees(None, None)
    camera.sees(None, None, across=0.8)
    assert rules(camera) == ["new_damage", "new_damage"]
    camera.sees(3, 5, key=known)
    assert rules(camera) == []
    camera.sees(7, 1, key=twin)
    assert rules(camera) == ["new_damage"]


def test_what_is_marked_false_stays_quiet_and_a_failed_repair_does_not(recorder, camera):
    for state, expected in (State.FALSE, []), (State.REPAIRED, ["new_damage"]):
        camera.sees(3, 5)
        recorder.submit(edits.set_state, 1, state).result()
        rules(camera)
        camera.sees(3, 5)
        assert rules(camera) == expected


def test_a_rip_alarms_even_when_the_disk_refuses_it(recorder, camera):
    (recorder.reader.folder / "pictures").write_text("")
    camera.sees(3, 5, length_mm=2000, jpeg=b"picture")
    assert (rules(camera), bool(recorder.problem)) == (["rip"], True)
    (recorder.reader.folder / "pictures").unlink()
    recorder.settle()
    assert (rules(camera), recorder.problem) == ([], None)


def test_unacknowledged_alarms_survive_a_restart_even_if_only_the_fault_was_committed(recorder, camera):
    def restarted(replay=False):
        recorder.settle()
        return Annunciator(SiteFile(), recorder, replay)

    camera.sees(3, 5)
    for _ in range(2):
        [alarm] = restarted().alarms
        assert (alarm.rule, alarm.count, alarm.sounds, alarm.detail.fault) == ("new_damage", 1, True, 1)
    assert restarted(replay=True).alarms == ()
    restarted().acknowledge("new_damage")
    assert restarted().alarms == ()

"""The real driver on Basler's emulator."""

from contextlib import closing

import cv2
import pytest

from app.cameras.basler import BaslerCamera, list_cameras
from app.cameras.source import CameraError
from app.site import SiteFile
from app.site_keys import BaslerSettings, Site
from app.station.snapshot import Status
from app.station.station import Station
from tests.support import logged, running, wait_for

SERIAL = "0815-0001"


def camera(features_file=None, **settings):
    return BaslerCamera(SERIAL, BaslerSettings(**settings), features_file)


def test_cameras_are_listed_by_serial():
    assert [serial for serial, _ in list_cameras()] == ["0815-0000", SERIAL]


@pytest.mark.parametrize("pixel_format", ["Mono8", "Mono12", "BayerRG8", "BayerBG12"])
def test_settings_reach_the_camera_and_come_back_from_a_pfs_file(pixel_format, tmp_path):
    settings = {"exposure_us": 5000, "gain_db": 3, "frames_per_s": 40, "trigger": "off"}
    with closing(camera(pixel_format=pixel_format, region=(16, 8, 640, 480), **settings)) as first:
        first.open()
        picture, _ = first.read()
        assert (picture.shape, picture.dtype, first.exposure_us) == ((480, 640, 3), "uint8", 5000)
        assert picture.std() > 5
        first.save_features(tmp_path / "camera.pfs")
        assert first.read()
    with closing(camera(tmp_path / "camera.pfs")) as second:
        second.open()
        assert (second.read()[0].shape, second.device.PixelFormat.Value, second.exposure_us) == (
            (480, 640, 3),
            pixel_format,
            5000,
        )


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"line_rate_hz": 9000}, "no setting for basler.line_rate_hz"),
        ({"pixel_format": "Mono7"}, "refuses basler.pixel_format = Mono7"),
    ],
)
def test_an_impossible_setting_is_named(settings, cause):
    with closing(camera(**settings)) as refusing, pytest.raises(CameraError, match=cause):
        refusing.open()


def test_failed_grabs_are_counted_and_never_delivered():
    with closing(camera(frames_per_s=100)) as failing:
        failing.open()
        failing.device.ForceFailedBufferCount.Value = 12
        failing.device.ForceFailedBuffer.Execute()
        assert all(failing.read()[0].std() > 5 for _ in range(15))
        assert failing.failed_grabs == 12


def test_a_removed_camera_comes_back_with_its_settings_and_its_stripes_are_no_belt(recorder):
    source, frames = camera(region=(0, 0, 800, 600), frames_per_s=25), []
    with running(
        Station(source, SiteFile(), recorder, on_frame=lambda seen: frames.append((seen.frame, seen.result)))
    ) as station:
        wait_for(lambda: len(frames) > 5)
        station.capture.ask(lambda: source.device.FirePnPCallback.Execute())
        wait_for(lambda: station.snapshot.status is Status.NO_SIGNAL)
        wait_for(lambda: sum(not frame.follows for frame, _ in frames) == 2)
    assert {frame.picture.shape for frame, _ in frames} == {(600, 800, 3)}
    assert not any(result.edges or result.offtrack or result.detections for _, result in frames)
    assert logged(recorder) == []


def test_the_whole_chain_runs_on_belt_pictures_from_the_emulator(conveyor, recorder, tmp_path):
    for index in range(150):
        cv2.imwrite(tmp_path / f"{index:03}.png", cv2.cvtColor(conveyor.picture(index / 25), cv2.COLOR_BGR2GRAY))
    with closing(camera(region=(0, 0, 1280, 720), frames_per_s=20)) as player:
        player.open()
        player.device.StopGrabbing()
        for name, value in (("TestImageSelector", "Off"), ("ImageFileMode", "On"), ("ImageFilename", str(tmp_path))):
            getattr(player.device, name).Value = value
        player.save_features(tmp_path / "player.pfs")
    with running(Station(camera(tmp_path / "player.pfs"), SiteFile(Site(belt=conveyor.scenario.facts)), recorder)):
        [hole] = wait_for(lambda: logged(recorder, numbers=(37, 37)), 60)
    assert hole.position.offset_m == pytest.approx(1.4, abs=0.1)

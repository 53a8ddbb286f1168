import shutil
import struct
import subprocess

import cv2
import numpy as np
import pytest

from app.cameras.recording import PictureFolder, VideoFile
from app.site import SiteFile
from app.station.snapshot import Status
from app.station.station import Station
from inference.pictures import encode_picture
from tests.support import running, wait_for


def everything(source):
    source.open()
    return list(iter(source.read, None))


def test_a_folder_as_people_keep_it(tmp_path):
    def flat(value, channels=3, kind=np.uint8):
        return np.full((20, 40, channels), value, kind)

    turn_tag = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x0112, 3, 1, 6, 0)
    jpeg = encode_picture(flat(50))
    files = {
        "带 1.PNG": encode_picture(flat(10), ".png"),
        "带 2.png": encode_picture(flat(20 * 257 + 16000, 1, np.uint16), ".png"),
        "带 3.tif": encode_picture(flat(2048, 1, np.uint16), ".tif"),
        "带 9.png": encode_picture(flat(40, 4), ".png"),
        "带 10.JPG": jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(turn_tag) + 2) + turn_tag + jpeg[2:],
        "带 5.jpg": b"cut short",
        "._带 1.jpg": b"",
        "Thumbs.db": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    pictures = [picture for picture, _ in everything(PictureFolder(tmp_path, 25))]
    assert [picture.mean() for picture in pictures] == pytest.approx([10, 82, 128, 40, 50], abs=1)
    assert [picture.shape for picture in pictures] == [(20, 40, 3)] * 4 + [(40, 20, 3)]


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
def test_a_variable_rate_video_runs_on_its_own_timestamps(demo_video, tmp_path):
    keep = ["-vf", "select='lt(n,2)+eq(n,50)',scale=64:36", "-fps_mode", "passthrough", "-c:v", "mjpeg"]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-i", demo_video, *keep, tmp_path / "gaps.mkv"], check=True)
    assert [time_s for _, time_s in everything(VideoFile(tmp_path / "gaps.mkv"))] == pytest.approx([0, 0.04, 2])


def test_pause_step_and_seek(demo_video, conveyor):
    with running(Station(VideoFile(demo_video), SiteFile(), None)) as station:
        capture = station.capture
        capture.pause(True)
        wait_for(lambda: station.snapshot.status is Status.PAUSED)
        capture.seek(4)
        wait_for(lambda: station.snapshot.frame and station.snapshot.frame.time_s == pytest.approx(4))
        capture.step()
        wait_for(lambda: station.snapshot.frame.time_s == pytest.approx(4.04))
        assert cv2.absdiff(station.snapshot.frame.picture, conveyor.picture(4.04)).mean() < 3
        capture.seek(5.8)
        capture.pause(False)
        wait_for(lambda: station.snapshot.status is Status.ENDED)
        capture.seek(0)
        wait_for(lambda: station.snapshot.status is Status.RUNNING and station.snapshot.frame.time_s < 3)

"""Network cameras, against real servers on loopback."""

import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.addresses import shown_address
from app.cameras.recording import VideoFile
from app.cameras.source import CameraError
from app.cameras.stream import StreamCamera
from app.site import SiteFile
from app.station.snapshot import Status
from app.station.station import Station
from inference.pictures import encode_picture
from tests.rtsp import PASSWORD, RtspCamera
from tests.support import beltwatch, errors_of_a_run_until, needs, running, wait_for

needs_rtsp = needs("mediamtx", "ffmpeg")


@pytest.fixture
def rtsp(request, demo_video, tmp_path):
    codec = {"h264": "libx264", "h265": "libx265 -x265-params log-level=none"}[getattr(request, "param", "h264")]
    encode = f"-t 3 -vf scale=640:360 -pix_fmt yuv420p -g 12 -bf 0 -preset ultrafast -c:v {codec}"
    subprocess.run(
        ["ffmpeg", "-nostdin", "-v", "error", "-i", demo_video, *encode.split(), tmp_path / "clip.mp4"], check=True
    )
    camera = RtspCamera(tmp_path, tmp_path / "clip.mp4")
    try:
        camera.start()
        yield camera
    finally:
        camera.close()


def sees_the_belt(station):
    return station.snapshot.status is Status.RUNNING and station.snapshot.result.edges


@needs_rtsp
@pytest.mark.parametrize("rtsp", ["h264", "h265"], indirect=True)
def test_a_camera_that_stalls_dies_and_returns(rtsp):
    with running(Station(StreamCamera(rtsp.address), SiteFile(), None)) as station:
        wait_for(lambda: sees_the_belt(station))
        for fail, mend in (
            (
                lambda: rtsp.processes[0].send_signal(signal.SIGSTOP),
                lambda: rtsp.processes[0].send_signal(signal.SIGCONT),
            ),
            (rtsp.close, rtsp.start),
        ):
            fail()
            wait_for(lambda: station.snapshot.status is Status.NO_SIGNAL and station.snapshot.problem)
            assert station.snapshot.result.offtrack is None
            assert "p@ss" not in station.snapshot.problem
            mend()
            wait_for(lambda: sees_the_belt(station))


@needs_rtsp
def test_a_wrong_password_is_reported_but_never_shown(rtsp, tmp_path):
    address = rtsp.address.replace(PASSWORD, "wr@ng")
    errors = errors_of_a_run_until("refuses", "run", address, "--headless", "--data", tmp_path / "log")
    assert errors.splitlines() == [
        f"beltwatch: the camera at rtsp://127.0.0.1:{rtsp.port} does not answer, or refuses the path or the "
        "password; trying again"
    ]


def test_a_silent_server_does_not_hang_the_exit():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = beltwatch("run", f"rtsp://127.0.0.1:{silent.getsockname()[1]}/x", "--headless", "--seconds", 2)
    assert done.returncode == 0


def test_a_silent_camera_keeps_no_other_source_waiting(demo_video):
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor() as pool:
        opening = pool.submit(StreamCamera(f"rtsp://127.0.0.1:{silent.getsockname()[1]}/x").open)
        with silent.accept()[0] as caller:
            caller.recv(1000)
            assert VideoFile(demo_video).duration_s == pytest.approx(6)
            caller.setblocking(False)
            with pytest.raises(BlockingIOError):  # it has not hung up yet
                caller.recv(1000)
        assert isinstance(opening.exception(), CameraError)


def test_an_mjpeg_camera(conveyor):
    jpegs = [encode_picture(conveyor.picture(index / 25)) for index in range(10)]

    class Camera(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            for jpeg in jpegs * 30:
                self.wfile.write(
                    b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
                )
                time.sleep(0.04)

    with ThreadingHTTPServer(("127.0.0.1", 0), Camera) as server:
        server.handle_error = lambda *_: None  # the station hangs up in mid-stream
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with running(
            Station(StreamCamera(f"http://127.0.0.1:{server.server_port}/video"), SiteFile(), None)
        ) as station:
            assert wait_for(lambda: sees_the_belt(station)).confidence > 0.5
        server.shutdown()


@pytest.mark.parametrize(
    "address", ["rtsp://a:p@ss/w#rd@cam:554/live", "RTSP://cam:554/user=a&password=b", "rtsp://cam:554?pwd=b"]
)
def test_only_host_and_port_are_ever_shown(address):
    assert shown_address(address) == "rtsp://cam:554"

"""python -m tests.benchmarks.reconnect: seconds from an RTSP camera's return to its next analysed frame."""

import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from app.cameras.stream import StreamCamera
from app.site import SiteFile
from app.station.snapshot import Status
from app.station.station import Station
from tests.app.test_streams import RtspCamera
from tests.support import running, wait_for

with TemporaryDirectory() as folder:
    clip = Path(folder, "clip.mp4")
    encode = "ffmpeg -nostdin -v error -f lavfi -i testsrc2=1280x720:25:4 -c:v libx264 -preset ultrafast -g 50 -bf 0"
    subprocess.run([*encode.split(), clip], check=True)
    camera = RtspCamera(Path(folder), clip)
    outages = {
        "stalled": [
            lambda sign=sign: camera.processes[0].send_signal(sign) for sign in (signal.SIGSTOP, signal.SIGCONT)
        ],
        "died": (camera.stop, camera.start),
    }
    try:
        camera.start()
        with running(Station(StreamCamera(camera.address), SiteFile(), None)) as station:
            for name, (fail, mend) in outages.items():
                waits = []
                for away_s in (0.3, 1.7, 3.1):
                    wait_for(lambda: station.snapshot.status is Status.RUNNING)
                    fail()
                    wait_for(lambda: station.capture.problem and station.snapshot.status is Status.NO_SIGNAL)
                    time.sleep(away_s)
                    mend()
                    back_s = time.monotonic()
                    wait_for(lambda: station.snapshot.status is Status.RUNNING)
                    waits.append(round(time.monotonic() - back_s, 1))
                print(f"{name}: {waits}")
    finally:
        camera.stop()

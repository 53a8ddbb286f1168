"""A network camera on loopback: mediamtx, fed by ffmpeg."""

import json
import os
import subprocess

from tests.support import free_port, listens, wait_for

PASSWORD = "p@ss#1"


class RtspCamera:
    def __init__(self, folder, clip):
        self.port = free_port()
        self.address = f"rtsp://viewer:{PASSWORD}@127.0.0.1:{self.port}/belt"
        self._folder, self._clip, self.processes = folder, clip, []
        users = [
            {"user": "viewer", "pass": PASSWORD, "permissions": [{"action": "read"}]},
            {"user": "any", "permissions": [{"action": "publish"}]},
        ]
        self._only_rtsp = os.environ | {f"MTX_{other}": "no" for other in ("RTMP", "HLS", "WEBRTC", "SRT", "MOQ")}
        settings = {
            "rtspAddress": f"127.0.0.1:{self.port}",
            "rtspTransports": ["tcp"],
            "authInternalUsers": users,
            "paths": {"belt": {}},
        }
        (folder / "server.yml").write_text(json.dumps(settings))

    def start(self):
        self.processes.append(
            subprocess.Popen(
                ["mediamtx", "server.yml"], cwd=self._folder, env=self._only_rtsp, stdout=subprocess.DEVNULL
            )
        )
        wait_for(lambda: listens(self.port), 10)
        publish = (
            f"-re -stream_loop -1 -i {self._clip} -c copy -rtsp_transport tcp -f rtsp rtsp://127.0.0.1:{self.port}/belt"
        )
        self.processes.append(subprocess.Popen(["ffmpeg", "-nostdin", "-v", "quiet", *publish.split()]))

    def close(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()

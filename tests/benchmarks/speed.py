"""python -m tests.benchmarks.speed [DATA]: the whole chain against the peer, start-up, live cameras and memory."""

import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from app.storage.reader import LogReader
from app.storage.records import Search
from tests.benchmarks import clips, peer
from tests.rtsp import RtspCamera
from tests.support import DEMO_SITE, started, wait_for


def whole_chain(video, site_text, folder):
    """Frames a second from the first analysed frame to the exit, and the seconds before that frame."""
    (site := folder / "site.toml").write_text(site_text)
    (frames := folder / "frames").write_text("")
    started_s = time.perf_counter()
    with started(
        "run",
        video,
        "--headless",
        "--site",
        site,
        "--data",
        folder / video.stem,
        "--frames",
        frames,
        stderr=subprocess.DEVNULL,
    ) as process:
        wait_for(lambda: frames.stat().st_size)
        first_s = time.perf_counter()
        assert process.wait() == 0
    return (frames.read_bytes().count(b"\n") - 1) / (time.perf_counter() - first_s), first_s - started_s


def against_the_peer(folder, data):
    peer.build(networks := clips.FOLDER / "peer")
    videos = [
        (f"{height}p, 5 m/s", clips.repeated(clips.lap_at_5_m_s(height), 12), DEMO_SITE) for height in (720, 1080)
    ]
    if data:
        videos.append(
            ("720p, real rubber", clips.repeated(data / "video/loop.mp4", 2), (data / "video/loop.toml").read_text())
        )
    for name, video, site_text in videos:
        decoding, yolo = peer.frames_per_s(video, lambda _: None, 600), peer.yolo26(networks, video, 200)
        ours, start_s = whole_chain(video, site_text, folder)
        print(
            f"{name}: Beltwatch {ours:.0f} frames/s = {ours / yolo:.1f}x the peer's {yolo:.0f}; decoding alone "
            f"{decoding:.0f}; "
            f"YOLOv5s in torch {peer.yolov5s(networks, video, 25):.0f}; first frame after {start_s:.1f} s",
            flush=True,
        )


def live(folder, count, window, seconds=25):
    """The RTSP server and its feeder run on the same two cores."""
    sites, frames = [], folder / "frames"
    with closing(RtspCamera(folder, clips.lap_at_5_m_s(1080))) as camera:
        camera.start()
        for index in range(count):
            (site := folder / f"belt-{index}.toml").write_text(f"{DEMO_SITE}[camera]\nsource = '{camera.address}'\n")
            sites += ["--site", site]
        log = folder / f"live-{count}-{window}"
        with started(
            "run", *sites, "--data", log, "--frames", frames, *["--headless"] * (not window), stderr=subprocess.DEVNULL
        ) as process:
            time.sleep(15 + 4 * count)  # coverage looks 10 s back, and falls short while several cameras start
            (watched := psutil.Process(process.pid)).cpu_percent()
            skipped = frames.read_bytes().count(b"\n")
            time.sleep(seconds)
            cores, memory_mb = watched.cpu_percent() / 100, watched.memory_info().rss / 1e6
            rows = list(map(json.loads, frames.read_text().splitlines()[skipped:-1]))
            process.terminate()
            process.wait()
    coverage = min(row["coverage"] or 0 for row in rows)
    damages = sum(bool(fault.place) for fault in LogReader(log).faults(Search(kind="damage")))
    print(
        f"{count} live 1080p, {'window' if window else 'headless'}: {len(rows) / count / seconds:.1f} frames/s each, "
        f"least coverage {coverage:.1%}, {damages} of {4 * count} damages, {cores:.2f} cores, {memory_mb:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        against_the_peer(Path(scratch), Path(sys.argv[1]) if sys.argv[1:] else None)
        for cameras, with_window in (1, True), (2, False), (3, False), (4, True), (4, False), (8, False):
            live(Path(scratch), cameras, with_window)

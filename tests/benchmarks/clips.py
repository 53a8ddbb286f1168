"""H.264 clips for the benchmarks, made once and kept in runs/."""

import subprocess
from dataclasses import replace
from pathlib import Path

from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose

FOLDER = Path(__file__).resolve().parents[2] / "runs/benchmarks"


def encoded(name, size, pictures, megabits):
    """As a network camera sends it: a key frame every two seconds, and no frames out of order."""
    file = FOLDER / name
    if not file.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        options = f"-v error -y -f rawvideo -pix_fmt bgr24 -s {size[0]}x{size[1]} -r 25 -i - "
        options += f"-c:v libx264 -preset superfast -pix_fmt yuv420p -g 50 -bf 0 -b:v {megabits}M"
        with subprocess.Popen(
            ["ffmpeg", *options.split(), draft := file.with_name(f"part-{name}")], stdin=subprocess.PIPE
        ) as encoder:
            for picture in pictures():
                encoder.stdin.write(picture.tobytes())
        draft.replace(file)
    return file


def lap_at_5_m_s(height):
    """Exactly one lap of a 30 m belt with four damages, so that it can be played round and round."""
    size = height * 16 // 9, height
    scenario = replace(demo_scenario(seed=7), speeds_m_s=((0, 5), (1, 5)), drifts_mm=((0, 0), (1, 0)))

    def pictures():
        conveyor = Conveyor(scenario, Pose(size=size))
        return (conveyor.picture(index / 25) for index in range(150))

    return encoded(f"lap-{height}.mp4", size, pictures, megabits=4 * (height / 1080) ** 1.5)


def repeated(video, times):
    file = FOLDER / f"{video.stem}-x{times}.mp4"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", "-stream_loop", str(times - 1), "-i", video, "-c", "copy", file], check=True
    )
    return file

"""python -m tests.benchmarks.wide DATA: the other features through the command line, small and ten times larger."""

import os
import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from app.cameras.demo import LOADED_DEMO, DemoCamera
from app.storage.recorder import Recorder
from inference.pictures import picture_files
from inference.simulation.belt import BeltTexture, demo_scenario, loaded_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose
from inference.simulation.strip_line import StripLine
from inference.vision.mark_follower import MarkFollower
from tests.benchmarks import clips
from tests.benchmarks.large_log import fill
from tests.installer_loop import rail_points
from tests.support import DEMO_SITE, started


def timed(*words):
    started_s = time.perf_counter()
    with Path(os.devnull).open("w") as nowhere, started(*words, stdout=nowhere, stderr=nowhere) as process:
        assert process.wait() == 0, words
    return time.perf_counter() - started_s


def report(name, small, run):
    """The cost of each further item leaves the start-up out."""
    first_s, second_s = run(small), run(10 * small)
    each_ms = 1000 * (second_s - first_s) / (9 * small)
    print(f"{name}: {small} in {first_s:.1f} s, {10 * small} in {second_s:.1f} s; {each_ms:.2f} ms each", flush=True)


def linked(folder, files, count):
    (folder := folder / f"{files[0].parent.name}-{files[0].stem}-{count}").mkdir(exist_ok=True)
    for index, file in enumerate(islice(cycle(files), count)):
        (folder / f"{index}{file.suffix}").unlink(missing_ok=True)
        (folder / f"{index}{file.suffix}").symlink_to(file.resolve())
    return folder


def saved(folder, name, pictures, suffix=".bmp"):
    (folder / name).mkdir()
    for index, picture in enumerate(pictures):
        cv2.imwrite(folder / name / f"{index}{suffix}", picture)
    return picture_files(folder / name)


def watching(folder):
    def run_on(site_text, source):
        def run(count):
            (folder / "site.toml").write_text(site_text)
            return timed(
                "run",
                source(count),
                "--headless",
                "--site",
                folder / "site.toml",
                "--data",
                folder / f"log-{time.monotonic()}",
            )

        return run

    def frames(files):
        return lambda count: linked(folder, files, count)

    belt, loaded = (
        Conveyor(demo_scenario(1), Pose(size=(3840, 2160))),
        Conveyor(loaded_scenario(), DemoCamera(LOADED_DEMO).pose),
    )
    for name, site_text, scene, size in (
        ("4K H.264", DEMO_SITE, belt, (3840, 2160)),
        ("foreign, 720p H.264", "[foreign]\nenabled = true", loaded, (1280, 720)),
    ):
        clip = clips.encoded(
            f"wide-{size[1]}.mp4",
            size,
            lambda scene=scene: (scene.picture(5 + index / 25) for index in range(40)),
            size[1] / 200,
        )
        report(name, 40, run_on(site_text, lambda count, clip=clip: clips.repeated(clip, count // 40)))
    belt = Conveyor(demo_scenario(2))
    deep = saved(
        folder, "deep", (belt.picture(index / 25)[..., 1].astype(np.uint16) * 16 for index in range(30)), ".tif"
    )
    report("12-bit 720p TIFF", 30, run_on(DEMO_SITE, frames(deep)))
    lap = cv2.copyMakeBorder(
        cv2.resize(BeltTexture(demo_scenario(3)).window(0, 30)[0], (864, 25 * 1024)),
        0,
        0,
        80,
        80,
        cv2.BORDER_CONSTANT,
        value=25,
    )
    report(
        "line scan 1024x1024",
        25,
        run_on(f"{DEMO_SITE}[camera]\nline_scan = true", frames(saved(folder, "lines", np.split(lap, 25)))),
    )
    line = StripLine(4096, 1024)
    report(
        "strip 4096x1024",
        3,
        run_on("profile = 'strip'", frames(saved(folder, "strip", (line.frame(index)[0] for index in range(10))))),
    )


def following_marks():
    for size in (1280, 720), (3840, 2160):
        belt = Conveyor(demo_scenario(4), Pose(size=size))
        pictures, edges = [belt.picture(index / 25) for index in range(12)], belt.true_edges(0)
        follower, started_s = (
            MarkFollower(pictures[0], edges, tuple(map(tuple, rail_points(belt.pose))), True),
            time.perf_counter(),
        )
        assert all(follower.follow(picture, edges) for picture in pictures)
        print(f"the wizard's tracking at {size[1]}p: {1000 * (time.perf_counter() - started_s) / 12:.0f} ms a frame")


def files(folder, data):
    for model, part, small in (
        ("digits", "digits/val/painted", 1000),
        ("edges", "edges/train", 100),
        ("damage", "damage/train", 30),
        ("foreign", "foreign/train", 50),
        ("steel", "steel/train", 50),
    ):
        report(
            f"predict {model}",
            small,
            lambda count, model=model, part=part: timed(
                "predict", model, linked(folder, picture_files(data / part), count)
            ),
        )

    def import_yolo(count):
        for file in picture_files(labelled := linked(folder, picture_files(data / "steel/val"), count)):
            file.with_suffix(".txt").write_text("0 .5 .5 .2 .2\n")
        return timed("labels", labelled, "--out", folder / f"coco-{count}")

    report("labels, YOLO to COCO", 1000, import_yolo)
    for count in (10_000, 100_000):
        with closing(Recorder(folder / f"log-{count}")) as recorder:
            fill(recorder, count)
    for name, words in {
        "export CSV": ("faults", "--out", folder / "faults.csv"),
        "shift report": ("report", "--out", folder / "shift.pdf"),
        "backup": ("backup", folder / "backup.zip"),
    }.items():
        report(
            f"{name}, by faults in the log",
            10_000,
            lambda count, words=words: timed(*words, "--data", folder / f"log-{count}"),
        )
    print(f"restore of the larger: {timed('restore', folder / 'backup.zip', '--data', folder / 'restored'):.1f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        watching(Path(scratch))
        following_marks()
        files(Path(scratch), Path(sys.argv[1]))

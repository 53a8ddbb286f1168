import json
import signal
import subprocess
import sys

import cv2
import numpy as np
import psutil
import pytest

from inference.pictures import turned
from inference.simulation.glyphs import lettered, stroke_face
from inference.types import DAMAGE_LABELS
from tests.support import DEMO_SITE, beltwatch, wait_for, write_video


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_recording_is_analysed_whole_and_logged(demo_video, tmp_path):
    (tmp_path / "site.toml").write_text(DEMO_SITE)
    done = beltwatch(
        "run", demo_video, "--headless", "--site", "site.toml", "--data", "log", "--frames", "frames", cwd=tmp_path
    )
    frames = lines((tmp_path / "frames").read_text())
    assert (done.returncode, done.stdout) == (0, "")
    assert [(frame["frame"], frame["time_s"]) for frame in frames] == [
        (index, round(index / 25, 4)) for index in range(150)
    ]
    assert frames[-1]["left_slope"] < 0 < frames[-1]["right_slope"]
    assert {number["text"] for frame in frames for number in frame["numbers"]} == {"35", "36", "37", "38"}
    faults = json.loads(beltwatch("faults", "--data", tmp_path / "log", "--format", "json").stdout)
    assert [(fault["kind"], fault["number"], fault["offset_m"]) for fault in faults] == [
        ("damage", 35, pytest.approx(2.2, abs=0.05)),
        ("damage", 37, pytest.approx(1.4, abs=0.05)),
    ]
    table = beltwatch("faults", "--data", tmp_path / "log", "--number", "037").stdout.splitlines()
    assert len(table) == 2
    assert "37 + 1.4 m" in table[1]
    refused = beltwatch("run", "demo", "--headless", "--seconds", 20, "--data", tmp_path / "log")
    assert (refused.returncode, "real belt's log" in refused.stderr) == (2, True)


def test_a_sideways_camera_reports_in_its_own_pixels(conveyor, tmp_path):
    write_video(tmp_path / "side.avi", (turned(conveyor.picture(20 + index / 25), 270) for index in range(3)))
    (tmp_path / "site.toml").write_text(DEMO_SITE + "[camera]\nturn_deg = 90\nsource = 'side.avi'\n")
    assert (
        beltwatch("run", "--headless", "--site", tmp_path / "site.toml", "--frames", tmp_path / "frames").returncode
        == 0
    )
    first = lines((tmp_path / "frames").read_text())[0]
    assert first["offtrack_mm"] == pytest.approx(conveyor.scenario.drift_mm(20), abs=3)
    assert all(1280 - y == pytest.approx(conveyor.true_edges(20).left.x_at(x), abs=2) for x, y in first["left"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run missing.mp4", "missing.mp4 does not exist"),
        ("run broken.mp4 --headless", "broken.mp4 is not a readable video"),
        ("run empty --headless", "holds no pictures"),
        ("run basler:404 --headless", "no Basler camera 404 was found"),
        ("run usb:77 --headless", "no USB camera 77"),
        ("run ftp://me:secret@example/x --headless", "ftp://example is not"),
        ("run demo --site missing.toml", "missing.toml cannot be read"),
        ("run demo --headless --seconds soon", "soon is not a number"),
        ("run demo --headless --data broken.mp4", "cannot be used"),
        ("faults --number seven", "not a belt number"),
        ("faults --format pdf", "needs --out"),
        ("predict edges broken.mp4", "not a readable picture"),
        ("predict faces empty", "invalid choice"),
        ("evaluate edges empty", "holds no labelled pictures"),
        ("locate --data empty", "holds no log"),
    ],
)
def test_a_mistake_gives_one_line_and_exit_2(words, cause, tmp_path):
    (tmp_path / "broken.mp4").write_bytes(b"no video" * 500)
    (tmp_path / "empty").mkdir()
    done = beltwatch(*words.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_a_log_not_yet_written_is_empty(tmp_path):
    assert json.loads(beltwatch("faults", "--data", tmp_path / "none", "--format", "json").stdout) == []
    assert not (tmp_path / "none").exists()


def test_predict_and_teach(conveyor, tmp_path):
    cv2.imwrite(tmp_path / "belt.png", conveyor.picture(4.6))
    cv2.imwrite(tmp_path / "number.png", np.pad(lettered(stroke_face(np.random.default_rng(1)), "037"), 6) * -40 + 110)
    [damage] = lines(beltwatch("predict", "damage", "belt.png", "--draw", "drawn", cwd=tmp_path).stdout)
    [found] = damage["detections"]
    x0, y0, x1, y1 = found["box"]
    assert found["label"] in DAMAGE_LABELS
    assert conveyor.true_edges(4.6).across((x0 + x1) / 2, (y0 + y1) / 2) == pytest.approx(0.64, abs=0.03)
    assert (tmp_path / "drawn/belt-damage.jpg").exists()
    assert lines(beltwatch("predict", "digits", "number.png", cwd=tmp_path).stdout)[0]["text"] == "037"
    truth = conveyor.true_edges(4.6)
    ends = [
        f"--{side}=" + ",".join(map(str, (*line.bottom, *line.top)))
        for side, line in (("left", truth.left), ("right", truth.right))
    ]
    assert beltwatch("teach", "edges", "belt.png", "--site", "new/site.toml", *ends, cwd=tmp_path).returncode == 0
    [edges] = lines(beltwatch("predict", "edges", "belt.png", "--site", "new/site.toml", cwd=tmp_path).stdout)
    assert all(x == pytest.approx(truth.right.x_at(y), abs=1.5) for x, y in edges["right"])


def test_the_window_runs_and_saves_itself(tmp_path):
    done = beltwatch("run", "demo", "--seconds", 3, "--screenshot", tmp_path / "window.png")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)
    assert cv2.imread(tmp_path / "window.png").std() > 10


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_the_demo_is_marked_and_ends_cleanly_without_torch_qt_or_a_helper_process(tmp_path):
    script = (
        "import sys; from app.cli.main import main; code = main(sys.argv[1:]); "
        "print({'torch', 'PySide6'} & set(sys.modules)); sys.exit(code)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, "run", "demo", "--headless", "--data", tmp_path],
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            faults = wait_for(
                lambda: json.loads(beltwatch("faults", "--data", tmp_path, "--format", "json").stdout), 60
            )
            assert not psutil.Process(process.pid).children()
        finally:
            process.send_signal(signal.SIGTERM)
        assert (process.communicate(timeout=20)[0], process.returncode) == ("set()\n", 0)
    assert (faults[0]["belt"], faults[0]["demo"]) == ("DEMO", True)

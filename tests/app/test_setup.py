from dataclasses import replace

import cv2
import numpy as np
import pytest

from app.site import SiteFile
from app.site_keys import Site
from app.station.setup import limit_from_picture, picture_checks, with_calibration, with_lesson, with_mounting
from inference.belt.centring import FrameMarks
from inference.errors import InputError
from inference.pipeline import Pipeline
from inference.simulation.pose import Pose
from inference.types import Edges, Frame, Line
from inference.vision.quality import measure_quality
from inference.vision.taught import TaughtFinder
from tests.installer_loop import centre_from_random_pose, rail_points


@pytest.fixture
def calibrated(conveyor):
    plain, picture = SiteFile(Site(belt=conveyor.scenario.facts)), conveyor.picture(0)
    return with_calibration(plain, plain, picture, FrameMarks.of(list(map(tuple, rail_points(Pose()))), picture.shape))


def watch(models, site_file, picture_at, seconds):
    pipeline = Pipeline(models, site_file.site, site_file.site_pictures)
    return [pipeline.process(Frame(picture_at(index / 10), index, index / 10)) for index in range(10 * seconds)]


@pytest.mark.parametrize("seed", [4, 13, 25])
def test_obeying_the_arrows_gives_true_millimetres(seed, models, conveyor):
    assert centre_from_random_pose(seed, models, conveyor) < 5


@pytest.mark.parametrize("knock", [{"turn_deg": 1}, {"roll_deg": -1}, {"pitch_deg": 44}, {"turn_deg": 13}])
def test_a_knock_invalidates_the_calibration(models, conveyor, calibrated, knock):
    def picture_at(time_s):
        conveyor.pose = replace(Pose(), **knock) if time_s >= 3 else Pose()
        return conveyor.picture(time_s)

    results = watch(models, calibrated, picture_at, 6)
    assert all(result.calibration_valid for result in results[:30])
    assert not any(result.calibration_valid or result.offtrack for result in results[50:])


def test_a_knock_is_not_logged_as_the_belt_running_off(models, conveyor, calibrated):
    def picture_at(time_s):
        conveyor.pose = Pose(turn_deg=5 if time_s >= 3 else 0)
        return conveyor.picture(time_s)

    results = watch(models, calibrated, picture_at, 6)
    assert not [seen for result in results for seen in result.passes if seen.kind == "offtrack"]
    assert sum(bool(result.offtrack) and abs(result.offtrack.offset_mm) > 50 for result in results) <= 1


def test_vibration_light_and_drift_are_no_knock(models, conveyor, calibrated):
    rng = np.random.default_rng(0)

    def picture_at(time_s):
        shake = np.column_stack([np.eye(2), rng.uniform(-4, 4, 2)])
        picture = cv2.warpAffine(conveyor.picture(time_s + 13), shake, (1280, 720), borderMode=cv2.BORDER_REFLECT)
        light = (1.1 + 0.8 * np.sin(time_s)) * np.linspace(1, 1 + 0.6 * np.cos(time_s), 1280, dtype=np.float32)
        return cv2.convertScaleAbs(picture * light[:, None].astype(np.float32))

    assert all(result.calibration_valid for result in watch(models, calibrated, picture_at, 10))


def test_another_resolution_invalidates_the_calibration(models, conveyor, calibrated):
    results = watch(models, calibrated, lambda time_s: cv2.resize(conveyor.picture(time_s), (960, 540)), 1)
    assert not any(result.calibration_valid or result.offtrack for result in results)


def test_calibrations_are_versioned_and_do_not_survive_a_turn(conveyor, calibrated):
    again = with_calibration(calibrated, calibrated, conveyor.picture(1), FrameMarks(((640, 600), (640, 100))))
    assert again.site.calibration.version == 2
    assert again.site.calibration.picture != calibrated.site.calibration.picture
    assert with_mounting(again, turn_deg=90).site.calibration is None


def test_taught_edges_overrule_the_network_and_follow_drift_and_a_shifted_camera(models, conveyor):
    def guarded(time_s):
        """Bright guides that travel with the belt pass for its edges; the lesson says they are part of it."""
        picture, edges = conveyor.picture(time_s), conveyor.true_edges(time_s)
        lines = [
            Line(*((edges.left.x_at(y) + share * edges.width_at(y), y) for y in (60, 660))) for share in (0.1, 0.9)
        ]
        for line in lines:
            cv2.line(
                picture,
                *(np.round(point).astype(int) for point in (line.top, line.bottom)),
                (30, 30, 30),
                5,
                cv2.LINE_AA,
            )
        return picture, Edges(*lines)

    taught = with_lesson(SiteFile(), *guarded(1))
    finder = TaughtFinder(models.edges, taught.site.taught, taught.site_pictures.taught)
    conveyor.pose = Pose(turn_deg=1.5)
    picture, truth = guarded(20)
    found = finder.find(picture)
    assert (
        max(
            abs(line.x_at(400) - true.x_at(400))
            for line, true in ((found.left, truth.left), (found.right, truth.right))
        )
        < 6
    )
    assert finder.find(np.full_like(picture, 90)) is None


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        (((900, 0), (1000, 700)), ((400, 0), (300, 700)), "left of the right"),
        (((0, 300), (900, 310)), ((0, 500), (900, 510)), "sideways"),
    ],
)
def test_impossible_edges_are_not_taught(conveyor, left, right, cause):
    with pytest.raises(InputError, match=cause):
        with_lesson(SiteFile(), conveyor.picture(0), Edges(Line(*left), Line(*right)))


def test_a_limit_from_a_picture_of_the_belt_off_track(conveyor, calibrated):
    assert limit_from_picture(calibrated, conveyor.picture(20)) == pytest.approx(
        conveyor.scenario.drift_mm(20) / 10, abs=0.2
    )
    with pytest.raises(InputError, match="runs true"):
        limit_from_picture(calibrated, conveyor.picture(0))


def test_picture_checks_name_what_is_wrong(conveyor):
    def faults(picture, exposure_us=500):
        checks = picture_checks(measure_quality(picture, conveyor.true_edges(0), 1000), exposure_us, 5)
        return {check.name: check.advice for check in checks if not check.good}

    picture = conveyor.picture(0)
    assert faults(picture) == {}
    assert list(faults(cv2.GaussianBlur(picture, (0, 0), 3))) == ["Sharpness"]
    assert "Clipping" in faults(cv2.convertScaleAbs(picture, alpha=2.6))
    assert "Brightness" in faults(picture // 5)
    assert faults(picture, exposure_us=4000) == {"Motion blur": "Shorten the exposure to 1000 µs, and add light."}

"""Floors just under the figures in docs/models.md. They skip where the real pictures are absent."""

import json

import pytest

from app.cameras.recording import VideoFile
from app.site import SiteFile
from app.site_keys import Site
from inference.evaluation.findings import mistake_sheet
from inference.evaluation.measures import evaluate
from inference.pictures import picture_files, read_picture, turned
from inference.types import Motion
from tests.support import inspect, logged

FLOORS = {
    "edges": {"val_known within 1%": 0.93, "val_new within 2%": 0.9},
    "digits": {"painted read exactly": 0.95, "embossed read exactly": 0.93},
    "damage": {"val_new best box on the damage": 0.86, "val_new AP50 any class": 0.32, "val_known mAP50": 0.7},
    "foreign": {"val AP50 any class": 0.9, "val mAP50": 0.78, "val rendered tooth caught": 0.95},
    "steel": {"val mAP50": 0.755},
    "strip": {"val pictures without an error": 0.97},
}
CEILINGS = {
    "damage": {"val_known sound belts called torn or holed": 0.012, "val_new sound belts called torn or holed": 0.07},
    "foreign": {"val object-free parts with a call": 0.02},
}


def frames_of(video):
    source = VideoFile(video)
    source.open()
    return ((time_s, picture) for picture, time_s in iter(source.read, None))


@pytest.mark.parametrize("name", FLOORS)
def test_the_shipped_models_hold_their_figures(name, models, data):
    evaluation = evaluate(name, models, data)
    assert {key: value for key, floor in FLOORS[name].items() if (value := evaluation.figures[key]) < floor} == {}
    assert {
        key: value for key, most in CEILINGS.get(name, {}).items() if (value := evaluation.figures[key]) > most
    } == {}
    assert mistake_sheet(evaluation.mistakes).any()


def test_three_laps_made_of_real_rubber_and_real_damage(models, data, recorder):
    truth = json.loads((data / "video/loop.json").read_text())
    results = inspect(models, recorder, SiteFile.load(data / "video/loop.toml"), frames_of(data / "video/loop.mp4"))
    faults = sorted(logged(recorder, kind="damage"), key=lambda fault: fault.position.number)
    assert [
        (fault.position.number, fault.position.offset_m, fault.from_left_mm, fault.passes in (3, 4)) for fault in faults
    ] == [
        (true["number"], pytest.approx(true["offset_m"], abs=0.03), pytest.approx(true["from_left_mm"], abs=30), True)
        for true in truth["damage"]
    ]
    assert len(logged(recorder, kind="offtrack")) == 1
    assert [result.offtrack.offset_mm for result in results] == pytest.approx(truth["offtrack_mm"], abs=2)


@pytest.mark.parametrize("part", ["val_known", "val_new"])
def test_sound_belts_have_edges_and_log_no_damage(part, models, data, recorder):
    frames = ((index / 25, read_picture(file)) for index, file in enumerate(picture_files(data / "clean" / part)))
    assert all(result.edges for result in inspect(models, recorder, Site(), frames))
    assert logged(recorder, kind="damage") == []


def test_ore_that_fills_the_picture_is_no_belt(models, data):
    assert sum(bool(models.edges.find(read_picture(file))) for file in picture_files(data / "foreign/val")[::8]) <= 1


def test_a_real_belt_that_runs_sideways(models, data, recorder):
    frames = [
        (time_s, turned(picture, 90))
        for (time_s, picture), _ in zip(frames_of(data / "video/lab_belt.mp4"), range(120), strict=False)
    ]
    results = inspect(models, recorder, Site(), frames)[10:]
    assert all(result.edges.width_at(100) > 0.6 * frames[0][1].shape[1] for result in results)
    assert sum(result.motion is Motion.RUNNING for result in results) > 0.9 * len(results)
    assert logged(recorder, kind="damage") == []

"""Rendered loads and strip through the real models into a real log."""

import cv2
import numpy as np
import pytest

from app.cameras.demo import LOADED_DEMO, DemoCamera
from app.site_keys import Site
from app.station.job import demo_site
from inference.pictures import read_picture, to_colour, turned
from inference.settings import Settings
from inference.simulation import strip_line
from inference.simulation.belt import loaded_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.debris import Debris, draw_debris
from inference.simulation.steel import draw_defect, steel_surface
from inference.simulation.textures import rock_bed
from inference.strip import StripPipeline, inspect_strip
from inference.types import UNNAMED_DEFECT, Frame
from tests.support import filmed, inspect, logged

LOAD_ONLY = Site(belt={"width_mm": 1200}, foreign={"enabled": True, "discharge_m": 30})
STRIP = Settings(profile="strip", strip={"mm_per_px": 2})


def bed(seed, shape):
    return to_colour(np.clip(rock_bed(np.random.default_rng(seed), shape, 30) * 125, 0, 255).astype(np.uint8))


def test_the_loaded_demo_gives_one_fault_and_one_alarm_for_each_object(models, recorder):
    conveyor, news = Conveyor(loaded_scenario(), DemoCamera(LOADED_DEMO).pose), []
    inspect(models, recorder, demo_site(LOADED_DEMO), filmed(conveyor, 31), news.append)
    faults = logged(recorder)
    assert [(fault.kind, fault.label) for fault in faults] == [
        ("foreign", label) for label in ("rod", "wood", "other", "other")
    ]
    assert [item.rule for item in news if item.rule] == ["foreign"] * 4
    for fault, true in zip(faults, conveyor.scenario.objects, strict=True):
        assert fault.belt.layout.apart_m(fault.place, fault.belt.layout.place_at(true.load_m)) == pytest.approx(
            0, abs=0.5
        )
        assert fault.length_mm == pytest.approx(true.length_mm, rel=0.5)
        assert fault.discharge_s == pytest.approx(40 / 2.4, abs=1.5)
        assert recorder.reader.story(fault.id).photos


@pytest.mark.parametrize(("turn_deg", "slant"), [(0, 0), (90, 0), (180, 0), (270, 0), (0, 9)])
def test_a_load_that_fills_the_picture_may_run_any_way(models, recorder, turn_deg, slant):
    load, step = bed(1, (900, 2100)), 24
    x0, *_ = draw_debris(np.random.default_rng(2), load, Debris("rod", 1000, 210 + 27 * slant, 280, 1.1))
    frames = [
        (index / 25, turned(load[slant * index : slant * index + 421, step * index : step * index + 704], turn_deg))
        for index in range(53)
    ]
    results = inspect(models, recorder, LOAD_ONLY, frames)
    assert [fault.kind for fault in logged(recorder)] == ["foreign"]
    reported = next(index for index, result in enumerate(results) if result.passes)
    assert reported - (x0 - 704) / step <= 0.5 * 25
    assert results[-1].speed_m_s == pytest.approx(np.hypot(step, slant) * 25 * 1.2 / 421, rel=0.08)


def test_a_bar_fixed_above_the_load_is_no_object_and_a_stop_does_not_double_one(models, recorder):
    load, frames, rng = bed(3, (421, 2600)), [], np.random.default_rng(0)
    draw_debris(np.random.default_rng(2), load, Debris("wood", 1500, 130, 190, 0.4))
    for index, left in enumerate([*range(0, 1200, 24), *[1200] * 60, *range(1200, 1880, 24)]):
        picture = cv2.add(load[:, left : left + 704], np.full(3, float(rng.integers(3))))
        draw_debris(np.random.default_rng(2), picture, Debris("rod", 350, 350, 300, 0.1))
        frames.append((index / 25, picture))
    assert models.find_boxes("foreign", frames[0][1])
    inspect(models, recorder, LOAD_ONLY, frames)
    assert [fault.label for fault in logged(recorder)] == ["wood"]


def test_strip_defects_are_logged_once_by_metres_even_across_wide_frames(models):
    rng = np.random.default_rng(0)
    steel = steel_surface(rng, (1536, 4096), 125)
    truth = [("scratches", 3900, 512), ("patches", 300, 760), ("inclusion", 2000, 1300)]
    for defect in truth:
        draw_defect(rng, steel, *defect)
    pipeline = StripPipeline(models, STRIP, last_coil=6)
    results = [
        pipeline.process(Frame(to_colour(part), index, index / 2)) for index, part in enumerate(np.split(steel, 3))
    ]
    passes = [seen for result in results for seen in result.passes] + pipeline.finish()
    assert [(seen.label, seen.from_left_share * 4096, seen.place.offset_m, seen.coil) for seen in passes] == [
        (label, pytest.approx(x, abs=15), pytest.approx(y * 0.002, abs=0.05), 7) for label, x, y in truth
    ]
    assert (results[1].tiles.shape, results[1].tiles[3, 4], results[1].tiles.mean() < 0.05, results[2].speed_m_s) == (
        (8, 64),
        True,
        True,
        2.048,
    )


def test_a_dark_gap_begins_a_new_coil_and_dropped_frames_count_as_missed(models):
    line, pipeline = strip_line.StripLine(256, 256), StripPipeline(models, STRIP)
    results = [
        pipeline.process(Frame(line.frame(index)[0], index, index / 4)) for index in (105, 106, 109, *range(110, 121))
    ]
    assert [(result.coil, result.place.offset_m, result.missed) for result in results if result.coil] == [
        (1, 0.512, 0),
        (1, 1.024, 0),
        (1, 2.56, 2),
        (2, 0.512, 0),
    ]


def test_clean_tiles_never_hide_what_the_detector_finds(models, data):
    hidden = 0
    for file in sorted(data.glob("steel/val/rolled-in_scale_*"))[:12]:
        found, tiles = inspect_strip(models, picture := read_picture(file))
        assert [seen for seen in found if seen.label != UNNAMED_DEFECT] == models.find_boxes("steel", picture)
        assert tiles.any() == bool(found)
        hidden += bool(found) and models.strip.chances(picture).max() < models.strip.threshold
    assert hidden, "the tile model does not know this class"

"""Rendered pixels through the real models into a real log."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from app.site_keys import Site
from inference.settings import BeltFacts
from inference.simulation.belt import BeltTexture, Scenario, TrueDamage, demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.damage import Wound, draw_damage
from inference.types import Motion, Place
from tests.hazards import Tally
from tests.support import filmed, inspect, logged

FACTS = BeltFacts(width_mm=1000, first_number=23, last_number=26, number_spacing_m=3)
HOLE = TrueDamage("hole", Place(24, 1.2), 600, 150, 100)
SHORT = Scenario(FACTS, (HOLE,), ((0, 3), (99, 3)))


def test_the_demo_lands_in_the_log_at_its_true_places(models, recorder, conveyor):
    scenario, tally = conveyor.scenario, Tally()
    results = inspect(models, recorder, Site(belt=scenario.facts), filmed(conveyor, 36))
    faults = logged(recorder, kind="damage")
    tally.add(scenario, faults)
    assert (tally.unfound, tally.extra) == (0, 0)
    assert max(tally.misses_m) < 0.05
    assert all(fault.passes in (2, 3) for fault in faults)
    assert [round(fault.from_left_mm / 30) for fault in faults] == pytest.approx(
        [round(true.from_left_mm / 30) for true in scenario.damage], abs=1
    )
    assert [fault.label for fault in logged(recorder, kind="offtrack")] == ["right"]
    assert [fault.position.number for fault in logged(recorder, kind="splice")] == [36]
    assert (
        max(abs(result.offtrack.offset_mm - scenario.drift_mm(index / 25)) for index, result in enumerate(results)) < 5
    )
    assert (results[25 * 32].motion, results[25 * 32].speed_m_s) == (Motion.STOPPED, 0)
    assert results[25 * 20].speed_m_s == pytest.approx(2.5, abs=0.05)


@pytest.mark.parametrize(
    ("towards", "rising", "turn_deg"), [(False, True, None), (True, False, 180), (False, False, 90)]
)
def test_any_direction_order_and_turn_of_the_numbers(models, recorder, towards, rising, turn_deg):
    scenario = replace(
        SHORT, towards=towards, rising=rising, facts=FACTS.model_copy(update={"number_turn_deg": turn_deg})
    )
    inspect(models, recorder, Site(belt=FACTS), filmed(Conveyor(scenario), 9))
    [fault] = logged(recorder)
    assert (fault.position.number, fault.position.offset_m) == (
        (24, pytest.approx(1.2, abs=0.05)) if rising else (25, pytest.approx(1.8, abs=0.05))
    )
    assert fault.belt.towards == towards


@pytest.mark.parametrize(("seed", "dropped_share"), [(5, 0.3), (9, 0.5), (13, 0.65)])
def test_with_frames_dropped_from_the_start_damage_lies_within_its_stated_uncertainty(
    models, recorder, conveyor, seed, dropped_share
):
    steps = np.random.default_rng(seed).geometric(1 - dropped_share, 170)
    times_s = [index / 25 for index in (0, *steps.cumsum().tolist()) if index < 170]
    results = inspect(
        models, recorder, Site(belt=conveyor.scenario.facts), ((time_s, conveyor.picture(time_s)) for time_s in times_s)
    )
    assert all(result.motion is not Motion.STOPPED for result in results)
    places = [fault.position for fault in logged(recorder, kind="damage")]
    assert [(place.number, place.offset_m) for place in places] == [
        (true.place.number, pytest.approx(true.place.offset_m, abs=min(0.1, place.uncertainty_m)))
        for true, place in zip(conveyor.scenario.damage[:2], places, strict=True)
    ]


def test_a_restart_adds_passes_to_the_same_record(models, recorder):
    for start_s in (0, 41):
        inspect(models, recorder, Site(belt=FACTS), filmed(Conveyor(SHORT), 4, start_s))
    assert [fault.passes for fault in logged(recorder)] == [2]


def test_a_belt_without_numbers_is_measured_from_its_splice(models, recorder):
    facts = BeltFacts(width_mm=1000, numbered=False, length_m=9)
    scenario = Scenario(
        facts,
        (replace(HOLE, place=Place(None, 4.0)),),
        SHORT.speeds_m_s,
        splice=Place(None, 0),
        towards=False,
        start_m=-3,
    )
    inspect(models, recorder, Site(belt=facts), filmed(Conveyor(scenario), 9))
    [fault] = logged(recorder)
    assert (fault.position.number, fault.position.offset_m, fault.passes) == (None, pytest.approx(4, abs=0.08), 4)


@pytest.mark.parametrize("seed", [0, 4, 404], ids=["plain", "pale", "forked"])
def test_a_long_rip_is_one_fault_with_a_start_and_an_end(models, recorder, seed):
    facts = FACTS.model_copy(update={"number_spacing_m": 6})
    scenario = Scenario(facts, (TrueDamage("tear", Place(24, 3), 500, 4500, 45),), SHORT.speeds_m_s, seed=seed)
    inspect(models, recorder, Site(belt=facts), filmed(Conveyor(scenario), 14))
    [rip] = logged(recorder)
    assert [(end.number, end.offset_m) for end in rip.ends] == [
        (24, pytest.approx(0.75, abs=0.4 if seed != 4 else 0.8)),  # a pale rip's tip passes for a streak
        (24, pytest.approx(5.25, abs=0.4)),
    ]
    assert (rip.passes, rip.severity) == (2, 3)


@pytest.mark.parametrize("set_speed", [None, 3])
def test_dirt_on_the_lens_and_a_clock_on_the_belt_are_ignored(models, recorder, set_speed):
    def spoilt(picture):
        draw_damage(np.random.default_rng(3), picture, Wound("hole", 660, 420, 110, 70, 0.4))
        return cv2.putText(picture, "25", (330, 560), 0, 1.9, (250, 250, 250), 4)

    frames = [(time_s, spoilt(picture)) for time_s, picture in filmed(Conveyor(replace(SHORT, damage=())), 5)]
    assert models.find_boxes("damage", frames[0][1]), "by itself, one picture does look damaged"
    results = inspect(models, recorder, Site(belt=FACTS.model_copy(update={"speed_m_s": set_speed})), frames)
    assert logged(recorder) == []
    assert sum(any(seen.label == "25" and seen.box_xyxy[0] < 400 for seen in result.numbers) for result in results) < 20
    assert results[-1].place is not None


def test_a_masked_lane_is_not_inspected(models, recorder):
    inspect(models, recorder, Site(belt=FACTS, camera={"masks": [(0.47, 0, 0.66, 1)]}), filmed(Conveyor(SHORT), 4))
    assert logged(recorder) == []


def test_streaks_are_not_a_stopped_belt(models, recorder, conveyor):
    rng, still, edges = np.random.default_rng(0), conveyor.picture(1.5), conveyor.true_edges(1.5)
    y, x = np.indices(still.shape[:2])
    across = edges.across(x, y)

    def streaked():
        lanes = np.interp(across, np.linspace(0, 1, 60), rng.normal(95, 5, 60)) + rng.normal(0, 1.5, across.shape)
        return np.where(((across > 0) & (across < 1))[..., None], lanes[..., None], still).astype(np.uint8)

    results = inspect(models, recorder, Site(belt=FACTS), ((index / 25, streaked()) for index in range(20)))
    assert all(result.edges and result.motion is Motion.UNKNOWN and result.speed_m_s is None for result in results)


@pytest.mark.parametrize("seed", [1, 4])
def test_on_a_belt_of_pure_streaks_the_time_between_numbers_gives_the_position(models, recorder, seed):
    scenario = replace(
        SHORT,
        facts=FACTS.model_copy(update={"number_spacing_m": 12}),
        damage=(replace(HOLE, place=Place(24, 6)),),
        grain=0,
        seed=seed,
    )
    results = inspect(models, recorder, Site(belt=scenario.facts), filmed(Conveyor(scenario), 14))
    [fault] = logged(recorder)
    assert sum(result.motion is Motion.UNKNOWN for result in results) > 80
    # Noise must not pass for a speed.
    speeds_m_s = [result.speed_m_s for result in results if result.motion is not Motion.UNKNOWN]
    assert speeds_m_s == pytest.approx([3] * len(speeds_m_s), abs=0.3)
    assert fault.position.number == 24
    assert abs(fault.position.offset_m - 6) < fault.position.uncertainty_m
    assert fault.position.uncertainty_m > 0.1


@pytest.mark.parametrize("strip_rows", [256, 600])
def test_line_scan_finds_what_a_frame_border_cuts_once(models, recorder, strip_rows):
    texture = BeltTexture(
        replace(
            demo_scenario(),
            facts=FACTS,
            damage=(HOLE,),
            splice=None,
            towards=False,
            start_m=-1,
            speeds_m_s=((0, 0), (1, 0)),
        )
    )
    lap = np.roll(texture.window(0, 12)[0], -round(2.6 * 480), axis=0)
    belt = cv2.copyMakeBorder(np.vstack([lap, lap]), 0, 0, 80, 80, cv2.BORDER_CONSTANT, value=25)
    belt = cv2.cvtColor(belt, cv2.COLOR_GRAY2BGR)
    strips = [(top / 1440, belt[top : top + strip_rows]) for top in range(0, len(belt) - strip_rows + 1, strip_rows)]
    results = inspect(models, recorder, Site(belt=FACTS, camera={"line_scan": True, "face": "pulley"}), strips)
    [fault] = logged(recorder)
    assert (fault.position.number, fault.position.offset_m) == (24, pytest.approx(1.2, abs=0.05))
    assert (fault.passes, fault.face) == (2, "pulley")
    assert results[-1].speed_m_s == pytest.approx(3, abs=0.1)

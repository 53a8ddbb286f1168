"""What an overloaded station gives up."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.site_keys import Site
from app.station.backlog import Backlog
from inference.pipeline import Pipeline
from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.types import Frame


def analysed(backlog, costs, count, broken=()):
    """The frames that an analysis gets if each takes it the next of `costs`, in frame times."""
    taken, busy_until = [], 0
    for index in range(count):
        backlog.add(Frame(None, index, index / 25, index not in broken))
        while backlog and busy_until <= index:
            taken.append(backlog.take())
            busy_until = max(busy_until, index - 1) + costs[len(taken) % len(costs)]
    return taken


def test_a_long_stall_is_spread_over_several_short_gaps():
    taken = analysed(Backlog(overlapping=True), [0.5] * 30 + [12], 200)
    assert 1 < max(later.index - frame.index for frame, later in pairwise(taken)) <= 4
    assert all(frame.next_s in (None, later.time_s) for frame, later in pairwise(taken))


def test_an_analysis_that_keeps_up_is_not_hurried():
    taken = analysed(Backlog(overlapping=True), [0.3, 0.3, 0.3, 2.5], 100)
    assert [(frame.index, frame.next_s) for frame in taken[:90]] == [(index, None) for index in range(90)]


@given(st.lists(st.floats(0.1, 40), min_size=1, max_size=8), st.sets(st.integers(1, 150), max_size=5), st.booleans())
def test_no_break_is_lost_and_every_frame_is_counted(costs, broken, overlapping):
    taken = analysed(backlog := Backlog(overlapping), costs, 200, broken)
    assert len(taken) + len(backlog) + backlog.dropped == 200
    for frame, later in pairwise(taken):
        assert later.index > frame.index
        assert later.follows == broken.isdisjoint(range(frame.index + 1, later.index + 1))


def test_a_hurried_belt_is_still_inspected_whole(models):
    scenario = replace(demo_scenario(seed=7), speeds_m_s=((0, 5), (1, 5)))
    conveyor, pipeline = Conveyor(scenario), Pipeline(models, Site(belt=scenario.facts))
    taken = analysed(Backlog(overlapping=True), [0.8] * 10 + [5, 5], 290)
    results = [pipeline.process(replace(frame, picture=conveyor.picture(frame.time_s))) for frame in taken]
    assert len(taken) < 220
    assert sum(result.missed for result in results) < 0.005 * sum(result.travel for result in results)
    passes = {seen.key: seen for result in results for seen in result.passes if seen.kind == "damage"}
    layout = scenario.facts.layout()
    found, true = ([layout.loop_m(seen.place) for seen in kind] for kind in (passes.values(), scenario.damage))
    misses_m = np.abs(np.subtract.outer(found, true))
    assert misses_m.min(axis=0) == pytest.approx(0, abs=0.1)
    assert misses_m.min(axis=1) == pytest.approx(0, abs=0.1)

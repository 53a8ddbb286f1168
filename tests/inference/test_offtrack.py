from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.belt.offtrack import OffTrackEpisodes, level_of, measure_offtrack
from inference.types import Edges, Frame, Level, Line, OffTrack


def upright(left, right):
    return Edges(Line((left, 0), (left, 416)), Line((right, 0), (right, 416)))


def test_first_published_example():
    reading = measure_offtrack(upright(78, 372), 416, 416)
    assert (reading.left_gap_px, reading.right_gap_px, reading.offset_px) == (78, 44, 17)
    assert reading.offset_mm is None
    assert level_of(reading.offset_px, 40, 80) is Level.NORMAL


def test_second_published_example_whose_edge_leaves_the_picture():
    reading = measure_offtrack(Edges(Line((666, 78), (128, 825)), Line((926, 102), (1445, 988))), 1557, 1170, 1000)
    assert reading.left_gap_px == pytest.approx(-120.47, abs=0.01)
    assert 1557 - reading.right_gap_px == pytest.approx(1551.6, abs=0.05)
    assert reading.offset_px == pytest.approx(-62.9, abs=0.06)
    assert reading.offset_mm == pytest.approx(-62.94 / 1672.08 * 1000, abs=0.05)
    assert level_of(reading.offset_px, 40, 80) is Level.WARNING


def test_slopes():
    assert Line((10, 0), (10, 50)).slope is None
    assert Line((100, 0), (50, 100)).slope == -2
    assert Line((0, 0), (50, 50)).angle_deg == pytest.approx(45)


@given(st.floats(-200, 400), st.floats(50, 900), st.floats(0.2, 5))
def test_a_mirror_swaps_the_side_and_a_zoom_keeps_the_millimetres(left, width, zoom):
    reading = measure_offtrack(upright(left, left + width), 1000, 416, 1200)
    mirrored = measure_offtrack(upright(1000 - left - width, 1000 - left), 1000, 416, 1200)
    zoomed = measure_offtrack(upright(left * zoom, (left + width) * zoom), 1000 * zoom, 416, 1200)
    assert mirrored.offset_mm == pytest.approx(-reading.offset_mm, abs=1e-6)
    assert zoomed.offset_mm == pytest.approx(reading.offset_mm, abs=1e-6)


def test_crossed_edges_give_no_reading():
    assert measure_offtrack(upright(300, 200), 416, 416) is None


def episodes(percents):
    watch, picture, reports = OffTrackEpisodes(5, count(1)), np.zeros((8, 8, 3), np.uint8), {}
    for index, percent in enumerate(percents):
        reading = None if percent is None else OffTrack(0, percent, None, 0, 0, 0, 0)
        reports |= {seen.key: seen for seen in watch.update(Frame(picture, index, index / 25), reading)}
    return list((reports | {seen.key: seen for seen in watch.finish()}).values())


@given(st.lists(st.floats(4.1, 9), min_size=1, max_size=300), st.sampled_from([-1, 1]))
def test_hovering_round_the_limit_is_one_episode(percents, side):
    [episode] = episodes([side * percent for percent in [6] * 20 + percents])
    assert episode.label == ("right" if side > 0 else "left")
    assert abs(episode.offtrack.percent) == max(6, *percents)


def test_a_spike_is_no_episode_and_a_blink_does_not_end_one():
    assert episodes([0] * 9 + [20] * 5 + [0] * 9) == []
    assert len(episodes([7] * 30 + [None] * 50 + [7] * 30)) == 1
    assert [seen.label for seen in episodes([7] * 30 + [0] * 40 + [-7] * 30)] == ["right", "left"]

"""Spoilt pictures, skipped frames and rips, through the real pipeline."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from app.site_keys import Site
from inference.pipeline import Pipeline
from inference.settings import Settings
from inference.simulation.belt import Scenario, demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.types import Frame, Sight
from tests.delays import rip_delay_s
from tests.support import filmed, inspect, logged

SOUND = replace(demo_scenario(), damage=())


@pytest.fixture(scope="module")
def frames():
    return list(filmed(Conveyor(SOUND), 4))


def results_of(models, timed_pictures):
    pipeline = Pipeline(models, Settings(belt=SOUND.facts))
    return [pipeline.process(Frame(picture, index, time_s)) for index, (time_s, picture) in enumerate(timed_pictures)]


def muddy(picture):
    mask = cv2.blur(cv2.circle(np.zeros(picture.shape[:2], np.float32), (640, 380), 220, 1, -1), (31, 31))
    return cv2.blendLinear(np.full_like(picture, 70), picture, mask, 1 - mask)


@pytest.mark.parametrize(
    ("sight", "spoil"),
    [
        (Sight.DARK, lambda picture, _: picture // 14),
        (Sight.BLINDED, lambda picture, _: cv2.add(picture, np.full(3, 215.0))),
        (Sight.BLURRED, lambda picture, _: cv2.blur(picture, (27, 27))),
        (Sight.DIRTY, lambda picture, _: muddy(picture)),
        (Sight.FROZEN, lambda _, last: last),
    ],
)
def test_a_spoilt_picture_is_named_within_two_seconds(models, frames, sight, spoil):
    spoilt = [(time_s, spoil(picture, frames[49][1])) for time_s, picture in frames[50:]]
    results = results_of(models, frames[:50] + spoilt)
    assert ({result.sight for result in results[:50]}, {result.sight for result in results[85:]}) == ({None}, {sight})
    assert results[-1].missed == results[-1].travel
    if sight.hides_everything:
        assert (results[-1].offtrack, results[-1].speed_m_s, results[-1].place) == (None, None, None)


def test_skipped_frames_lower_the_coverage_by_the_rubber_that_was_missed(models, frames):
    def missed_share(results):
        return sum(result.missed for result in results[5:]) / sum(result.travel for result in results[5:])

    assert missed_share(results_of(models, frames)) == 0
    assert 0.1 < missed_share(results_of(models, frames[:40] + frames[64:])) < 0.25


def test_a_rip_is_reported_within_half_a_second_of_coming_into_view(models):
    assert 0 < rip_delay_s(models, seed=0) <= 0.5


def test_a_sudden_narrowing_is_a_rip_once_and_not_on_every_lap(models, recorder):
    facts = SOUND.facts.model_copy(update={"last_number": 37})
    conveyor, news = Conveyor(Scenario(facts, (), ((0, 3), (1, 3)))), []

    def narrowed(time_s):
        picture, edges = conveyor.picture(time_s), conveyor.true_edges(time_s)
        if 3.2 < time_s % 5 < 4.3:
            strip = [
                (edges.right.x_at(y) + 3 - share * edges.width_at(y), y)
                for share, y in ((0, 0), (0.07, 0), (0.07, 720), (0, 720))
            ]
            cv2.fillPoly(picture, [np.array(strip, np.int32)], (20, 22, 25))
        return time_s, picture

    inspect(models, recorder, Site(belt=facts), (narrowed(index / 25) for index in range(240)), news.append)
    assert [(fault.label, fault.passes, fault.from_left_share) for fault in logged(recorder, kind="damage")] == [
        ("width change", 2, 1)
    ]
    assert [item.rule for item in news if item.rule] == ["rip"]

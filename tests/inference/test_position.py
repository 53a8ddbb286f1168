import pytest

from inference.belt.chain import Mark
from inference.belt.layout import Layout
from inference.belt.locator import OpenLocator, TableLocator
from inference.belt.odometer import Odometer, Spot
from inference.types import Motion
from tests.hazards import Tally, hazardous_belt, run_as_observations

TEN = Layout(tuple((number, 10.0) for number in range(1, 11)))


def at(along, blind=0.0):
    return Spot(along, abs(along), blind, abs(along) / 2)


def located(*marks):
    locator = TableLocator(TEN, 1.0)
    for number, spot in marks:
        locator.add(Mark(number, spot if isinstance(spot, Spot) else at(spot)), 1)
    return locator


def test_one_number_is_no_position_but_two_also_place_what_came_before():
    assert located((4, 5)).locate(at(6)) is None
    place = located((4, 5), (5, 14)).locate(at(0.5))
    assert (place.number, place.offset_m) == (3, pytest.approx(5))


def test_a_misread_number_is_ignored_and_a_worn_one_still_counts():
    place = located((1, 0), (2, 10), (3, 20), (9, 30), (6, 50)).locate(at(42))
    assert (place.number, place.offset_m) == (5, pytest.approx(2))


def test_several_wrong_numbers_mean_lost_until_three_agree():
    marks = [(1, 0), (2, 10), (3, 20), (7, 30), (8, 40)]
    assert located(*marks).locate(at(43)) is None
    assert located(*marks, (9, 50)).locate(at(53)).number == 9


def test_far_from_any_number_the_position_is_lost():
    assert located((1, 0), (2, 10), (3, 20)).locate(at(900)) is None


def test_an_unseen_stop_widens_the_uncertainty_enough():
    # The picture showed only streaks, and the odometer went on for 6 m while the belt stood.
    locator = located((1, 0), (2, 10), (3, 20), (4, at(36, blind=15)))
    place = locator.locate(at(28, blind=7.5))
    assert place.number == 3
    assert place.offset_m - place.uncertainty_m < 2 < 8 < place.offset_m + place.uncertainty_m


def test_without_a_table_the_last_number_is_measured_from():
    locator = OpenLocator(1.2, None)
    for number, along in ((8, 0), (7, 10), (55, 14)):
        locator.add(Mark(number, at(along)), 1)
    place = Layout(()).as_passing(locator.locate(at(15)), rising=False)
    assert (place.number, place.offset_m) == (7, pytest.approx(6))
    assert place.uncertainty_m > 1


def test_streaks_are_unknown_motion_and_fall_back_on_the_usual_speed():
    odometer = Odometer(direction=1)
    for index in range(1, 101):
        odometer.unmeasured(index / 25, usual_speed=2.0)
    assert (odometer.motion, odometer.velocity) == (Motion.UNKNOWN, None)
    assert odometer.foot.along == pytest.approx(8) == odometer.foot.blind


@pytest.mark.parametrize("seed", [0, 4, 10, 58, 92, 122, 137])
def test_hazardous_belts_as_noisy_observations(seed, models, recorder):
    scenario, tally = hazardous_belt(seed), Tally()
    tally.add(scenario, run_as_observations(scenario, 10, models, recorder))
    assert (tally.unfound, tally.extra, tally.wrong_way) == (0, 0, 0)
    assert tally.worst_share_of_limit < 1
    assert all(tally.covered)

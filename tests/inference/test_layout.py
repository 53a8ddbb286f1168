import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from inference.belt.arrival import REACTION_S, Approach, Cue, metres_to_go
from inference.belt.chain import Mark
from inference.belt.layout import Layout, Resplice
from inference.belt.odometer import Spot
from inference.belt.survey import LapSurvey
from inference.errors import InputError
from inference.types import Place

EVEN = Layout(tuple((number, 20.0) for number in range(36, 41)))
layouts = st.lists(st.floats(5, 50), min_size=2, max_size=9).map(lambda gaps: Layout(tuple(enumerate(gaps, 7))))
shares = st.floats(0.001, 0.999)


def test_a_position_counts_from_the_last_number_to_pass():
    assert EVEN.as_passing(Place(37, 12.5), rising=True) == Place(37, 12.5)
    assert EVEN.as_passing(Place(37, 12.5), rising=False) == Place(38, 7.5)
    assert EVEN.as_passing(Place(40, 19), rising=False) == Place(36, 1)


@given(layouts, shares, st.booleans())
def test_a_typed_position_is_stored_where_it_was_read(layout, share, rising):
    place = layout.place_at(share * layout.length_m)
    assert layout.apart_m(place, layout.from_passing(layout.as_passing(place, rising), rising)) == pytest.approx(
        0, abs=1e-6
    )


def test_a_range_crosses_the_wrap():
    assert EVEN.span(39, 37) == [39, 40, 36, 37]


def test_a_resplice_shortens_a_gap_and_can_take_a_number_with_it():
    change = Resplice(EVEN, Place(37, 15), removed_m=10, inserted_m=2)
    assert change.after.gaps == ((36, 20), (37, 32), (39, 20), (40, 20))
    assert change.carried(Place(37, 3)) == Place(37, 3)
    assert change.carried(Place(38, 9)) == Place(37, 21)
    assert change.carried(Place(38, 1)) is None
    with pytest.raises(InputError, match="no number"):
        _ = Resplice(EVEN, Place(37, 15), 100, 0).after


@given(layouts, shares, st.floats(0, 4), st.floats(0, 30), shares)
def test_rubber_keeps_its_distance_from_the_cut(layout, cut, removed_m, inserted_m, share):
    change = Resplice(layout, layout.place_at(cut * layout.length_m), removed_m, inserted_m)
    kept_m = layout.length_m - removed_m
    first, second = (change.carried(layout.moved(change.start, removed_m + part * kept_m)) for part in (0.0005, share))
    assert change.after.length_m == pytest.approx(kept_m + inserted_m, abs=0.01)
    assert (change.after.loop_m(second) - change.after.loop_m(first)) % change.after.length_m == pytest.approx(
        (share - 0.0005) * kept_m, abs=0.01
    )


def test_metres_to_the_repair_station():
    assert metres_to_go(EVEN, True, Place(36, 5), Place(37, 5), 30) == 50
    assert metres_to_go(EVEN, True, Place(37, 15), Place(37, 5), 30) == 20
    assert metres_to_go(EVEN, False, Place(37, 5), Place(36, 5), 30) == 50
    assert metres_to_go(EVEN, True, Place(39, 5), Place(37, 5), 30, reversing=True) == 10


@given(st.floats(1, 6), st.floats(1, 15), st.floats(0, 400))
def test_obeying_the_stop_cue_leaves_the_spot_at_the_station(speed, stopping_s, metres):
    assume(abs(metres - speed * (REACTION_S + stopping_s / 2)) > 0.4 * speed)
    approach = Approach(400, stopping_s)
    while approach.update(metres % 400, speed, 0.1).cue is not Cue.STOP:
        metres -= speed * 0.04
    metres -= speed * REACTION_S
    for step in range(100):
        slowed = speed * (1 - (step + 0.5) / 100)
        assert approach.update(metres % 400, slowed, 0.1).cue is Cue.STOP
        metres -= slowed * stopping_s / 100
    end = approach.update(metres % 400, 0, 0.1)
    assert end.cue is Cue.THERE
    assert abs(end.metres) < 0.3


@pytest.mark.parametrize("order", [1, -1])
def test_one_lap_gives_the_table(order):
    truth, survey = Layout(((3, 10.0), (4, 12.0), (5, 9.0), (6, 14.0))), LapSurvey()
    for step in range(1, 7):
        laps, index = divmod(order * step, 4)
        assert not survey.lap.closed
        survey.add(Mark(truth.gaps[index][0], Spot(along=(laps * 45 + truth.starts_m[index]) / 1.2)))
    assert survey.lap.closed
    assert survey.lap.table(1.2) == truth.gaps
    assert survey.lap.table(0.9, length_m=45) == truth.gaps

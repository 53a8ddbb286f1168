import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.belt.centring import FrameMarks, Step
from inference.belt.plane import BeltPlane
from inference.errors import InputError
from inference.pictures import turned, turned_point
from inference.simulation.conveyor import RAIL_X, RAIL_Y
from inference.simulation.pose import Pose
from inference.types import Edges, Line
from inference.vision.lines import refine_line

SHAPE = (720, 1280, 3)


def edges_of(pose):
    left, right = (Line(*map(tuple, pose.project([(x, 0, 2), (x, 0, 0.6)]))).between(0, 720) for x in (-0.5, 0.5))
    return Edges(left, right)


def rail_clicks(pose):
    return [tuple(point) for point in pose.project([(x, RAIL_Y, z) for z in (1.1, 2.6) for x in (-RAIL_X, RAIL_X)])]


@given(st.floats(35, 89), st.floats(0.8, 3), st.floats(40, 80), st.floats(0.5, 2))
def test_flattening_recovers_distance_along_the_belt(pitch_deg, height, view_angle_deg, ahead):
    pose = Pose(height=height, pitch_deg=pitch_deg, view_angle_deg=view_angle_deg)
    plane, row = BeltPlane.of(edges_of(pose), SHAPE, view_angle_deg), pose.project((0, 0, ahead))[1]
    assert plane.ahead_at(row) == pytest.approx(ahead, abs=1e-6)
    assert plane.row_at(ahead) == pytest.approx(row, abs=1e-3)


@given(st.floats(-5, 5), st.floats(-0.4, 0.4))
def test_refinement_finds_an_edge_to_a_fraction_of_a_pixel(miss_px, lean):
    truth = Line((400.3, 0), (400.3 + 720 * lean, 720))
    y, x = np.indices(SHAPE[:2]) + 0.5
    picture = cv2.GaussianBlur((40 + 30 * np.clip(x - truth.x_at(y) + 0.5, 0, 1)).astype(np.uint8), (0, 0), 1)
    found = refine_line(picture, Line((truth.top[0] + miss_px, 0), (truth.bottom[0] - miss_px, 720)), 10)
    assert max(abs(found.x_at(row) - truth.x_at(row)) for row in (0, 720)) < 0.3


def test_refinement_finds_nothing_in_noise():
    noise = np.random.default_rng(0).integers(0, 255, SHAPE, np.uint8)
    assert refine_line(noise, Line((400, 0), (300, 720)), 10) is None


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_points_turn_with_their_picture(degrees):
    picture = np.zeros((4, 7), np.uint8)
    picture[1, 5] = 1
    x, y = turned_point((5.5, 1.5), picture.shape, degrees)
    assert turned(picture, degrees)[int(y), int(x)] == 1
    assert turned_point((x, y), turned(picture, degrees).shape, -degrees) == (5.5, 1.5)


@given(st.floats(-10, 10), st.floats(-0.2, 0.2), st.permutations(range(4)))
def test_marks_in_any_order_give_a_level_cameras_turn_and_slide(turn_deg, aside, order):
    pose = Pose(aside=aside, turn_deg=turn_deg)
    marks = FrameMarks.of([rail_clicks(pose)[index] for index in order], SHAPE)
    errors = marks.errors(SHAPE, 62, edges_of(pose))
    assert errors[Step.LEVEL] == pytest.approx(0, abs=1e-6)
    assert errors[Step.TURN] == pytest.approx(turn_deg, abs=1e-6)
    assert errors[Step.SLIDE] == pytest.approx(0.88 * aside, abs=0.01)
    assert np.allclose(marks.midpoints, pose.project([(0, RAIL_Y, 1.1), (0, RAIL_Y, 2.6)]))


@given(st.floats(-10, 10))
def test_marks_give_the_roll(roll_deg):
    pose = Pose(roll_deg=roll_deg)
    assert FrameMarks.of(rail_clicks(pose), SHAPE).errors(SHAPE, 62, None)[Step.LEVEL] == pytest.approx(
        roll_deg, abs=1e-6
    )


@pytest.mark.parametrize(
    "clicks", [[(640, 400), (641, 420)], [(600, 700), (610, 700), (500, 99), (800, 99)], [(5, 5)] * 4]
)
def test_marks_too_close_are_refused(clicks):
    with pytest.raises(InputError, match="too close"):
        FrameMarks.of(clicks, SHAPE)

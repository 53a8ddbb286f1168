"""Which readings of one pass make a number."""

from itertools import count
from math import inf

import numpy as np
import pytest

from inference.belt.number_watch import NumberWatch
from inference.belt.odometer import Spot
from inference.belt.plane import FLAT_WIDTH, BeltPlane
from inference.belt.view import Surface
from inference.types import Detection, Edges, Line


class Script:
    """Stands in for the network: one reading a look, of a box that travels with the rubber."""

    def __init__(self, texts):
        self._looks = enumerate(texts)

    def find(self, *_):
        look, text = next(self._looks)
        return [Detection(text, 0.95, (20, 40 + 50 * look, 60, 60 + 50 * look))]


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["37", "37", "37"], [37]),
        (["37"], []),
        (["37", "87", "37", "87"], []),
        (["37", "237", "37", "237"], [237]),
        (["37", "137", "37", "137"], []),
        (["37", "237", "37", "37"], [37]),
    ],
)
def test_a_part_does_not_vote_against_the_whole_and_a_dispute_gives_nothing(texts, numbers):
    watch = NumberWatch(Script(texts), count(1), seen_once=False)
    edges, plane = Edges(Line((0, 0), (0, 1)), Line((512, 0), (512, 1))), BeltPlane(896, 512, 0, 1, 0, 448)
    for look in range(len(texts)):
        watch.look(Surface(np.zeros((896, 512, 3), np.uint8), edges, plane, Spot(50 * look / FLAT_WIDTH)), bool)
    assert [mark.number for mark in watch.leave(inf, -inf)] == numbers

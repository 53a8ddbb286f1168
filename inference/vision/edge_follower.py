"""Edges in every frame: the network now and then, and cheap refinement in between."""

from collections.abc import Callable

import cv2
import numpy as np

from inference.types import Array, Edges, Frame
from inference.vision.edges import refined

_NETWORK_EVERY_S = 0.5
_NEW_SCENE_LEVELS = 12


class EdgeFollower:
    def __init__(self, find_rough: Callable[[Array], Edges | None]) -> None:
        self._find_rough = find_rough
        self._sharp: Edges | None = None
        self._found_s = 0.0
        self._thumbnail: Array = np.zeros(0)

    def update(self, frame: Frame) -> Edges | None:
        picture, thumbnail = frame.picture, cv2.resize(frame.picture, (32, 18))
        recent = frame.follows and 0 <= frame.time_s - self._found_s < _NETWORK_EVERY_S
        if self._sharp and recent and cv2.absdiff(thumbnail, self._thumbnail).mean() < _NEW_SCENE_LEVELS:
            edges, sharp = refined(picture, self._sharp)
            # An edge that has slid onto a rail or a streak shows as a change of width.
            rows = np.array(edges.rows)
            if sharp and np.abs(edges.width_at(rows) - self._sharp.width_at(rows)).max() < 0.003 * picture.shape[1]:
                self._sharp = edges
                return edges
        self._found_s, self._thumbnail, self._sharp = frame.time_s, thumbnail, None
        rough = self._find_rough(picture)
        if rough is None:
            return None
        edges, sharp = refined(picture, rough)
        self._sharp = edges if sharp else None
        return edges

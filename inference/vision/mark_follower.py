"""Keeps marks on the conveyor's structure while the camera is moved and the belt runs."""

import cv2
import numpy as np

from inference.pictures import to_grey
from inference.types import Array, Edges, Point
from inference.vision.structure import beside_belt, corners, follow_points, local_contrast

_FRAME_REACHES = (0.1, 0.3, 100.0)
"""Belt widths from the edges. What is nearest to the belt is likeliest to be frame rather than floor."""
_POINTS_A_SIDE = 45
_LEAST_A_SIDE = 5
_PATCH_HALVES_PX = (6, 10, 15, 22)
_ALIKE = 0.55
_MOST_PARALLAX_PX = 24


class MarkFollower:
    """Pictures are compared with a key picture, not with the one before, so errors add up only when it is renewed."""

    def __init__(self, picture: Array, edges: Edges | None, marks: tuple[Point, ...], on_structure: bool) -> None:
        """`on_structure` says that the marks lie on rails, rather than in the air above the belt."""
        self._grey, contrast = to_grey(picture), local_contrast(picture)
        self._shape, self._scale = picture.shape, len(contrast) / len(picture)
        self._marks = np.array(marks, np.float32)
        self._halves = [self._telling_half(mark) if on_structure else 0 for mark in self._marks]
        self._parallax = np.zeros_like(self._marks)
        self._to_key: Array = np.eye(3)
        self.all_recognised = True
        """Whether each mark on the structure was found by its own look in the last picture."""
        self._take_key(contrast, edges)

    def follow(self, picture: Array, edges: Edges | None) -> tuple[Point, ...] | None:
        """None while the structure cannot be recognised."""
        if picture.shape[:2] != self._grey.shape or len(self._points) < 2 * _LEAST_A_SIDE:
            return None
        contrast = local_contrast(picture)
        expected = cv2.warpPerspective(self._contrast, self._warp, contrast.shape[::-1], borderValue=128)
        if not self._fit(expected, contrast, np.zeros(2)):
            shift, _ = cv2.phaseCorrelate(*(grey.astype(np.float32) - 128 for grey in (expected, contrast)))
            if not self._fit(expected, contrast, np.array(shift)):
                return None
        to_small = np.diag([self._scale, self._scale, 1])
        warp = np.linalg.inv(to_small) @ self._warp @ self._to_key @ to_small
        if self._agreeing < 0.6 and edges and np.abs(_through(self._warp, self._points) - self._points).max() > 4:
            # The belt has come to hide part of what the key picture showed.
            self._to_key = self._warp @ self._to_key
            self._take_key(contrast, edges)
        marks, self.all_recognised = _through(warp, self._marks), True
        for index, (mark, half) in enumerate(zip(marks, self._halves, strict=True)):
            if not half:
                continue
            tries = [self._pinned(picture, warp, mark, half, mark + offset) for offset in (self._parallax[index], 0)]
            score, place = max(tries, key=lambda attempt: attempt[0])
            # The frame is nearly flat, so a match far from where it should be is a look-alike.
            if score > _ALIKE and np.linalg.norm(place - mark) * self._scale < _MOST_PARALLAX_PX:
                self._parallax[index] = place - mark
            elif 0 < place[0] < picture.shape[1] and 0 < place[1] < len(picture):
                self.all_recognised = False
        # Once some marks have parted from the common motion, one that has no look of its own will have too.
        if not all(self._halves) and np.abs(self._parallax).max() * self._scale > 2:
            self.all_recognised = False
        return tuple((x, y) for x, y in (marks + self._parallax).tolist())

    def _telling_half(self, mark: Array) -> int:
        """Half the side of the smallest patch round the mark that has detail to recognise, or 0."""
        for half in (round(size / self._scale) for size in _PATCH_HALVES_PX):
            if not (half < mark[0] < self._grey.shape[1] - half and half < mark[1] < len(self._grey) - half):
                break
            patch = cv2.getRectSubPix(self._grey, (2 * half + 1,) * 2, mark.tolist())
            if cv2.blur(patch, (3, 3)).std() > 6:
                return half
        return 0

    def _take_key(self, contrast: Array, edges: Edges | None) -> None:
        y, x = np.indices(contrast.shape) / self._scale
        middle = (edges.left.x_at(y) + edges.right.x_at(y)) / 2 if edges else x.mean()
        beside, sides = beside_belt(contrast.shape, edges, self._shape, 0.0), []
        for side in (x < middle, x > middle):
            for reach in _FRAME_REACHES:
                close = beside & ~beside_belt(contrast.shape, edges, self._shape, reach) if edges else beside
                points = corners(contrast, close * side, 6)[:_POINTS_A_SIDE]
                if len(points) >= 3 * _LEAST_A_SIDE:
                    break
            sides.append(points)
        self._contrast, self._agreeing = contrast, 1.0
        self._points, self._on_left = np.concatenate(sides), np.arange(sum(map(len, sides))) < len(sides[0])
        self._warp: Array = np.eye(3)

    def _fit(self, expected: Array, contrast: Array, shift: Array) -> bool:
        starts = _through(self._warp, self._points)
        ends, followed = follow_points(expected, contrast, starts, starts + shift, window=15)
        if followed.sum() < 2 * _LEAST_A_SIDE:
            return False
        # Only a stiff motion may pick the points: a free one can fit one side of the belt and throw the other away.
        _, agreeing = cv2.estimateAffinePartial2D(starts[followed], ends[followed], ransacReprojThreshold=4)
        followed[followed] = agreeing.ravel().astype(bool)
        if (
            min((followed & self._on_left).sum(), (followed & ~self._on_left).sum()) < _LEAST_A_SIDE
            or followed.mean() < 0.25
        ):
            return False
        warp, _ = cv2.findHomography(self._points[followed], ends[followed])
        if warp is not None:
            self._warp, self._agreeing = warp, float(followed.mean())
        return warp is not None

    def _pinned(self, picture: Array, warp: Array, mark: Array, half: int, guess: Array) -> tuple[float, Array]:
        """A slide moves near and far things differently, so each mark is matched by its own surroundings."""
        reach = round(9 / self._scale)
        if not (half < guess[0] < picture.shape[1] - half and half < guess[1] < len(picture) - half):
            return 0.0, guess
        to_patch = np.array([[1, 0, half - mark[0]], [0, 1, half - mark[1]], [0, 0, 1]]) @ warp
        patch = cv2.warpPerspective(self._grey, to_patch, (2 * half + 1,) * 2, borderMode=cv2.BORDER_REPLICATE)
        around = to_grey(cv2.getRectSubPix(picture, (2 * (half + reach) + 1,) * 2, guess.tolist()))
        scores: Array = cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED)
        # A plain rail matches all along its length; the guess then settles where.
        rows, columns = np.indices(scores.shape) - reach
        scores -= 0.05 * (rows**2 + columns**2).astype(np.float32) / reach**2
        weights = np.maximum(scores - (scores.max() - 0.03), 0)
        return float(scores.max()), guess + np.array(
            [(weights * columns).sum(), (weights * rows).sum()]
        ) / weights.sum()


def _through(warp: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2), warp).reshape(-1, 2)

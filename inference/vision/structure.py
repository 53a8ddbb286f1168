"""Matches the fixed structure beside the belt between two pictures from one camera."""

import cv2
import numpy as np

from inference.pictures import at_most, to_grey
from inference.types import Array, Edges

_WORKING_PX = 640
_LEAST_POINTS = 12


def local_contrast(picture: Array) -> Array:
    """A small grey copy that looks much the same in any light."""
    logarithm = np.log(to_grey(at_most(picture, _WORKING_PX)).astype(np.float32) + 4)
    detail = cv2.GaussianBlur(logarithm, (0, 0), 0.8) - cv2.blur(logarithm, (15, 15))
    levelled: Array = detail / (cv2.blur(np.abs(detail), (31, 31)) + 0.015)
    return cv2.convertScaleAbs(levelled, alpha=32, beta=128)


def beside_belt(
    shape: tuple[int, ...],
    edges: Edges | None,
    picture_shape: tuple[int, ...],
    margin: float = 0.04,
    margin_px: float = 4,
) -> Array:
    """A mask, of that shape, of what is not belt in a picture."""
    if edges is None:
        return np.full(shape[:2], 255, np.uint8)
    cell_y, cell_x = np.divide(picture_shape[:2], shape[:2])
    y, x = (np.arange(shape[0])[:, None] + 0.5) * cell_y, (np.arange(shape[1]) + 0.5) * cell_x
    rim = margin * edges.width_at(y) + margin_px * cell_x
    inside = (x > edges.left.x_at(y) - rim) & (x < edges.right.x_at(y) + rim)
    return np.asarray(~inside, np.uint8) * 255


def follow_points(
    before: Array, after: Array, points: Array, guess: Array | None = None, window: int = 21
) -> tuple[Array, Array]:
    """Where the points went, and which of them could be followed there and back."""
    size, start = (window, window), points.astype(np.float32).reshape(-1, 1, 2)
    hint = start.copy() if guess is None else guess.astype(np.float32).reshape(-1, 1, 2)
    flags = cv2.OPTFLOW_USE_INITIAL_FLOW
    ends, found, _ = cv2.calcOpticalFlowPyrLK(before, after, start, hint.copy(), winSize=size, maxLevel=3, flags=flags)
    back, found_back, _ = cv2.calcOpticalFlowPyrLK(
        after, before, ends, ends - hint + start, winSize=size, maxLevel=3, flags=flags
    )
    followed = np.logical_and(found, found_back).ravel() & (np.linalg.norm((back - start).reshape(-1, 2), axis=1) < 1)
    return ends.reshape(-1, 2), followed


def corners(contrast: Array, mask: Array, apart_px: int = 10) -> Array:
    found = cv2.goodFeaturesToTrack(contrast, 200, 0.03, apart_px, mask=mask)
    return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)


class StructureMatcher:
    def __init__(self, reference: Array, edges: Edges | None) -> None:
        self._shape = reference.shape[:2]
        self._contrast = local_contrast(reference)
        self._scale = len(self._contrast) / len(reference)
        mask = beside_belt(self._contrast.shape, edges, reference.shape)
        # A recorder's clock and name stay put however the camera turns.
        mask[: len(mask) // 10] = mask[-len(mask) // 10 :] = 0
        self._points = corners(self._contrast, mask)
        self._orb = cv2.ORB.create(700, nlevels=2)
        self._features = self._orb.detectAndCompute(self._contrast, mask)

    @property
    def is_usable(self) -> bool:
        return len(self._points) >= 2 * _LEAST_POINTS

    def movement(self, picture: Array) -> Array | None:
        """The 2x3 transform from the reference's pixels to the picture's; None if they do not match."""
        if picture.shape[:2] != self._shape or not self.is_usable:
            return None
        contrast = local_contrast(picture)
        move = self._fit(contrast, self._points)
        if move is None and (rough := self._rough_move(contrast)) is not None:
            move = self._fit(contrast, cv2.transform(self._points[None], rough)[0])
        return None if move is None else move * (1, 1, 1 / self._scale)

    def _fit(self, contrast: Array, guess: Array) -> Array | None:
        ends, followed = follow_points(self._contrast, contrast, self._points, guess)
        if followed.sum() < _LEAST_POINTS:
            return None
        move, agreeing = cv2.estimateAffine2D(self._points[followed], ends[followed], ransacReprojThreshold=1.5)
        return move if move is not None and agreeing.sum() >= max(_LEAST_POINTS, 0.15 * len(self._points)) else None

    def _rough_move(self, contrast: Array) -> Array | None:
        """By matching features, for a move too large to follow."""
        (features, looks), (others, other_looks) = self._features, self._orb.detectAndCompute(contrast, None)
        pairs = (
            []
            if looks is None or other_looks is None
            else cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(looks, other_looks)
        )
        if len(pairs) < _LEAST_POINTS:
            return None
        starts, ends = (
            np.array([(features[pair.queryIdx].pt, others[pair.trainIdx].pt) for pair in pairs], np.float32)
            .transpose(1, 0, 2)
            .copy()
        )
        move: Array | None = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=6)[0]
        return move

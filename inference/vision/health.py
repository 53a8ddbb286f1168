"""Notices a picture that cannot be trusted: frozen, dark, blinded, blurred or dirty."""

import cv2
import numpy as np

from inference.pictures import resized, to_grey
from inference.types import Array, Edges, Frame, Motion, Sight
from inference.vision.quality import softness_px
from inference.vision.structure import beside_belt

_FROZEN_S = 1.0
_FROZEN_WHILE_STOPPED_S = 6.0
"""A video encoder may repeat a still scene exactly until its next key frame."""
_CHECK_EVERY_S = 0.8
_DARK, _WHITE, _BLANK = 20, 248, 2.0
_SOFTEST_PX = 2.6
"""In a picture 640 px wide. Real cameras in focus measure up to about 2."""
_CELLS = (16, 9)
_VEILED, _DETAILED = 0.3, 0.004
_MOST_VEILED_STRUCTURE, _MOST_VEILED_BELT = 0.3, 0.12
_RISE, _FADE = 0.04, 2e-5
"""The share by which the usual detail follows each check. It fades over a day, so that slow dirt shows."""


class SightWatch:
    def __init__(self, reference: Array | None = None, area_camera: bool = True) -> None:
        """`reference` was taken through a clean lens. Focus and dirt are judged for area cameras on belts only."""
        self._area_camera = area_camera
        self._usual = None if reference is None else _detail(_small(reference))
        self._before: Array = np.zeros(0)
        self._repeats_until_s = self._checked_s = float("-inf")
        self._lens: Sight | None = None

    def update(self, frame: Frame, edges: Edges | None, motion: Motion) -> Sight | None:
        """The edges and the motion are those of the frame before."""
        picture, before, self._before = frame.picture, self._before, frame.picture
        sample = to_grey(cv2.resize(picture, (64, 36), interpolation=cv2.INTER_NEAREST))
        lowest, middle, highest = np.sort(sample, axis=None)[[sample.size // 50, sample.size // 2, -sample.size // 20]]
        if not (frame.follows and _is_same(picture, before)):
            self._repeats_until_s = frame.time_s + (_FROZEN_WHILE_STOPPED_S if motion is Motion.STOPPED else _FROZEN_S)
        if highest < _DARK:
            return Sight.DARK
        if middle > _WHITE or (self._area_camera and highest - lowest < _BLANK):
            return Sight.BLINDED
        if frame.time_s > self._repeats_until_s:
            return Sight.FROZEN
        if self._area_camera and not 0 <= frame.time_s - self._checked_s < _CHECK_EVERY_S:
            self._checked_s, self._lens = frame.time_s, self._judge_lens(picture, edges, motion)
        return self._lens

    def _judge_lens(self, picture: Array, edges: Edges | None, motion: Motion) -> Sight | None:
        small = _small(picture)
        if (softness_px(small) or np.inf) > _SOFTEST_PX:
            return Sight.BLURRED
        detail = _detail(small)
        usual = self._usual = detail if self._usual is None else self._usual
        # Dimmer light lowers the detail itself, and a cloud of dust its share of the brightness. Dirt lowers both.
        kept, telling = (detail / usual).max(axis=0), usual[1] > _DETAILED
        structure = telling & (beside_belt(kept.shape, edges, picture.shape, margin=0, margin_px=0.5) > 0) & bool(edges)
        dirty = structure.sum() >= 12 and (kept[structure] < _VEILED).mean() > _MOST_VEILED_STRUCTURE
        belt = telling & ~structure
        if belt.any() and (motion is Motion.RUNNING or self._lens is Sight.DIRTY):
            # A load comes and goes along whole lanes, while dirt dulls one part of a lane.
            along = 0 if edges else 1
            lanes = np.sort(np.where(belt, np.minimum(kept, 1), 0), along).take([-2], along)
            dirty |= (kept < _VEILED * lanes)[belt].mean() > _MOST_VEILED_BELT
        self._usual = usual + (detail - usual) * np.where(detail > usual, _RISE, _FADE)
        return Sight.DIRTY if dirty else None


def _is_same(picture: Array, before: Array) -> bool:
    return (
        picture.shape == before.shape
        and np.array_equal(picture[::64], before[::64])
        and not cv2.norm(picture, before, cv2.NORM_INF)
    )


def _small(picture: Array) -> Array:
    return to_grey(resized(picture, min(640, picture.shape[1]), 90))


def _detail(small: Array) -> Array:
    """Of each cell: as it is, and relative to its brightness."""
    grey = cv2.resize(small, (320, 90), interpolation=cv2.INTER_AREA).astype(np.float32)
    fine = cv2.absdiff(cv2.blur(grey, (2, 2)), cv2.blur(grey, (6, 4)))
    fine, level = (cv2.resize(part, _CELLS, interpolation=cv2.INTER_AREA) for part in (fine, grey))
    return np.array([fine, fine / (level + 20)]) + 1e-5

"""Follows foreign objects across the picture, so that one object gives one report."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from inference.belt.drift import Drift
from inference.belt.view import Surface
from inference.pictures import is_masked, resized, to_grey
from inference.settings import Settings
from inference.types import Array, Box, Detection, Evidence, Frame, FrameResult, Motion, Pass
from inference.vision.detector import Detector, overlaps

_LOOK_EVERY_S, _STOPPED_EVERY_S = 0.11, 0.5
_FOLLOWING_SHARE = 0.8
"""Of the threshold: what is being followed may grow fainter than what starts a track."""
_FLAT_ZOOM = 1.125
_UNSEEN_S = 1.0
_MOVED = 0.04
_STAYED_PUT = 0.15
_MOST_FIXTURES = 20


@dataclass
class _Object:
    report: Pass
    box: Array
    """Where it should be in the picture now."""
    first_box: Array
    first_picture: Array
    carried_px: float = 0.0
    """How far the load has moved since the first sighting."""
    votes: Counter[str] = field(default_factory=Counter)
    confirmed: bool = False
    best_worth: float = 0.0


class ForeignWatch:
    """Where the belt's edges show, travel is the odometer's. Where the load hides them, it is the picture's drift."""

    def __init__(self, detector: Detector, keys: Iterator[int], settings: Settings) -> None:
        self._detector, self._keys, self._settings = detector, keys, settings
        self._drift = Drift()
        self._objects: list[_Object] = []
        self._fixtures: Array = np.zeros((0, 4))
        """Boxes that stayed put while the load moved: rails, cables, a scraper."""
        self._surface: Surface | None = None
        self._looked_s = float("-inf")

    def update(
        self, frame: Frame, surface: Surface | None, result: FrameResult
    ) -> tuple[FrameResult, list[tuple[Pass, Box]]]:
        """The result with the objects' boxes, and new reports, each with its box in this picture."""
        if surface:
            carry = _along_the_belt(self._surface or surface, surface)
        else:
            before = self._drift.offset_px
            self._drift.update(replace(frame, follows=frame.follows and not self._surface))
            step = np.tile(self._drift.offset_px - before, 2)
            carry, result = (lambda box: box + step), self._with_drift(result, frame)
        self._surface = surface
        for thing in self._objects:
            box, thing.box = thing.box, carry(thing.box)
            thing.carried_px += float(np.abs(thing.box - box).max())
        reports = self._leave(frame, result.motion)
        pause_s = _STOPPED_EVERY_S if result.motion is Motion.STOPPED and not self._objects else _LOOK_EVERY_S
        if not 0 <= frame.time_s - self._looked_s < pause_s:
            self._looked_s = frame.time_s
            reports += self._look(frame, surface, result)
        extent = frame.picture.shape[1::-1] * 2
        shown = [
            Detection(thing.report.label, thing.report.score, _corners(np.clip(thing.box, 0, extent)))
            for thing in self._objects
            if thing.confirmed
        ]
        return replace(result, detections=(*result.detections, *shown)), reports

    def finish(self) -> list[tuple[Pass, Box]]:
        gone, self._objects = self._objects, []
        return [_completed(thing) for thing in gone if thing.confirmed]

    def _leave(self, frame: Frame, motion: Motion) -> list[tuple[Pass, Box]]:
        def is_gone(thing: _Object) -> bool:
            outside = (thing.box[2:] < 2).any() or (thing.box[:2] > np.subtract(frame.picture.shape[1::-1], 2)).any()
            # One that was reported may lie in view, half buried, for as long as the belt stands.
            expires = not thing.confirmed or motion is Motion.UNKNOWN
            return bool(outside or (expires and frame.time_s - thing.report.end_s > _UNSEEN_S))

        gone = [thing for thing in self._objects if is_gone(thing)]
        self._objects = [thing for thing in self._objects if not is_gone(thing)]
        return [_completed(thing) for thing in gone if thing.confirmed]

    def _look(self, frame: Frame, surface: Surface | None, result: FrameResult) -> list[tuple[Pass, Box]]:
        reports, time_s = [], frame.time_s
        for found in self._candidates(frame, surface):
            box = np.array(found.box_xyxy)
            thing = self._match(box, result.motion)
            if thing is None and found.score >= self._detector.threshold:
                report = Pass(next(self._keys), "foreign", found.label, found.score, time_s, time_s)
                self._objects.append(_Object(report, box, box, frame.picture, votes=Counter({found.label: 1})))
            if thing is None or thing.report.end_s == time_s:
                continue  # too faint, or another piece of the same object
            self._note(thing, found, frame, surface, result)
            if thing.confirmed or (rides := _rides(thing, frame.picture, result.motion)) is None:
                continue
            if rides:
                reports.append((thing.report, found.box_xyxy))
                thing.report, thing.confirmed = replace(thing.report, evidence=None), True
            else:
                self._fixtures = np.vstack([self._fixtures[-_MOST_FIXTURES:], box])
                self._objects = [other for other in self._objects if other is not thing]
        return reports

    def _candidates(self, frame: Frame, surface: Surface | None) -> list[Detection]:
        """On the flattened belt, which has the scale of the training pictures, or else on the whole picture."""
        least = _FOLLOWING_SHARE * self._detector.threshold
        if surface:
            flat = self._detector.find(surface.flat, least, scale=_FLAT_ZOOM)
            found = [replace(seen, box_xyxy=surface.picture_box(surface.sighting(seen))) for seen, _ in flat]
        else:
            found = [seen for seen, _ in self._detector.find(frame.picture, least)]
        return [
            seen
            for seen in found
            if overlaps(seen.box_xyxy, self._fixtures).max(initial=0) < 0.6
            and not is_masked(seen.box_xyxy, frame.picture.shape, self._settings.camera.masks)
        ]

    def _match(self, box: Array, motion: Motion) -> _Object | None:
        for thing in self._objects:
            places = [thing.box] if thing.confirmed else [thing.box, thing.first_box]
            if any((box[:2] < place[2:] + 8).all() and (box[2:] > place[:2] - 8).all() for place in places):
                return thing
        # With no measure of travel, the next sighting could be anywhere.
        return self._objects[-1] if self._objects and motion is Motion.UNKNOWN else None

    def _note(
        self, thing: _Object, found: Detection, frame: Frame, surface: Surface | None, result: FrameResult
    ) -> None:
        box = thing.box = np.array(found.box_xyxy)
        thing.votes[found.label] += 1
        label, score = thing.votes.most_common(1)[0][0], max(found.score, thing.report.score)
        thing.report = replace(thing.report, label=label, score=score, end_s=frame.time_s)
        whole = box[:2].min() > 3 and (box[2:] < np.subtract(frame.picture.shape[1::-1], 3)).all()
        if (worth := found.score + whole) <= thing.best_worth:
            return
        thing.best_worth, width_mm = worth, self._settings.belt.width_mm
        if surface:
            seen = surface.sighting_in_picture(found)
            along, across, from_left = seen.far - seen.near, seen.right - seen.left, (seen.left + seen.right) / 2
        else:
            sideways = self._runs_sideways(frame)
            low, high = (box[1::2] if sideways else box[::2]) / frame.picture.shape[0 if sideways else 1]
            along = np.ptp(box[::2] if sideways else box[1::2]) / frame.picture.shape[0 if sideways else 1]
            across, from_left = high - low, (low + high) / 2
        discharge_m = self._settings.foreign.discharge_m
        thing.report = replace(
            thing.report,
            from_left_share=float(from_left),
            length_mm=width_mm and float(along * width_mm),
            width_mm=width_mm and float(across * width_mm),
            evidence=Evidence(frame.picture, found.box_xyxy),
        )
        if discharge_m is not None and result.speed_m_s and not result.reversing and not thing.confirmed:
            left_s = discharge_m / result.speed_m_s + self._seconds_to_the_middle(box, thing, frame)
            thing.report = replace(thing.report, discharge_s=frame.time_s + left_s)

    @staticmethod
    def _seconds_to_the_middle(box: Array, thing: _Object, frame: Frame) -> float:
        """Of its leading end. Perspective makes this rough, so only a small gain is counted."""
        moves = (box - thing.first_box).reshape(2, 2)
        velocity = moves[np.abs(moves).sum(axis=1).argmax()] / max(frame.time_s - thing.report.start_s, 1e-3)
        leading = np.where(velocity > 0, box[2:], box[:2])
        to_go = (np.divide(frame.picture.shape[1::-1], 2) - leading) @ velocity / (velocity @ velocity + 1e-6)
        return float(np.clip(to_go, -2, 0.3))

    def _runs_sideways(self, frame: Frame) -> bool:
        right, down = np.abs(self._drift.velocity_px)
        return bool(right > down if right or down else frame.picture.shape[1] > len(frame.picture))

    def _with_drift(self, result: FrameResult, frame: Frame) -> FrameResult:
        """With no edges to scale by, the belt is taken to fill the picture from side to side."""
        belt, motion = self._settings.belt, self._drift.motion
        speed_m_s = 0.0 if motion is Motion.STOPPED else belt.speed_m_s
        if motion is Motion.RUNNING and belt.width_mm and not speed_m_s:
            across_px = frame.picture.shape[0 if self._runs_sideways(frame) else 1]
            speed_m_s = float(np.hypot(*self._drift.velocity_px)) / across_px * belt.width_mm / 1000
        return replace(result, motion=motion, speed_m_s=speed_m_s, speed_is_rough=bool(speed_m_s))


def _rides(thing: _Object, picture: Array, motion: Motion) -> bool | None:
    """Whether it lies on the load, or is fixed above it; None while that cannot be told."""
    if motion is Motion.STOPPED:
        return True if thing.votes.total() >= 3 else None
    moved_px, longest_px = np.abs(thing.box - thing.first_box).max(), max(picture.shape)
    if (moved_px if motion is Motion.UNKNOWN else thing.carried_px) < _MOVED * longest_px:
        return None
    if (
        picture.shape != thing.first_picture.shape
        or _sameness(thing.first_picture, picture, thing.first_box) < _STAYED_PUT
    ):
        return True
    # A bar that lies along the belt also looks much the same in place, but in time one of its ends moves.
    return None if thing.carried_px < 0.25 * longest_px else bool(moved_px > 0.6 * thing.carried_px)


def _sameness(before: Array, now: Array, box: Array) -> float:
    """The correlation of their fine detail in that box."""
    x0, y0, x1, y1 = np.maximum(box + np.array([-4, -4, 4, 4]), 0).astype(int)
    patches = [to_grey(resized(picture[y0:y1, x0:x1], 96, 96)).astype(np.float32) for picture in (before, now)]
    first, second = ((patch - cv2.blur(patch, (7, 7))).ravel() for patch in patches)
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def _along_the_belt(before: Surface, now: Surface) -> Callable[[Array], Array]:
    def carry(box: Array) -> Array:
        x, y = box[::2], box[1::2]
        across, ahead = before.edges.across(x, y.mean()), before.plane.ahead_at(y) + before.foot.along - now.foot.along
        rows = now.plane.row_at(np.maximum(ahead, now.plane.near - 0.2))
        columns = now.edges.left.x_at(rows.mean()) + across * now.edges.width_at(rows.mean())
        return np.array([columns[0], rows[0], columns[1], rows[1]])

    return carry


def _corners(box: Array) -> Box:
    x0, y0, x1, y1 = box.tolist()
    return x0, y0, x1, y1


def _completed(thing: _Object) -> tuple[Pass, Box]:
    return replace(thing.report, complete=True), _corners(thing.box)

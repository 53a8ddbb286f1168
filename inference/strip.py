"""A strip line's frames through everything. Frames follow each other down the coil, newest steel at the bottom."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from inference.pictures import masked
from inference.settings import Settings
from inference.types import UNNAMED_DEFECT, Array, Detection, Evidence, Frame, FrameResult, Motion, Pass, Place, Sight
from inference.vision.health import SightWatch
from inference.vision.models import Models
from inference.vision.steel import find_steel_defects

_JOINING_PX = 10
_CONTEXT_PX = 100
_SURE_TILE = 0.97
"""A coil has a million tiles, so one without a box is logged only if the model is this sure."""
_GAP_S = 2.0
"""Darkness for this long is the gap between two coils."""


@dataclass
class _Defect:
    report: Pass
    box: Array
    """In pixels, with rows counted from the coil's start."""


class StripPipeline:
    def __init__(self, models: Models, settings: Settings, last_coil: int = 0) -> None:
        self._models, self._settings, self._keys = models, settings, count(1)
        self._sight = SightWatch(area_camera=False)
        self._coil = last_coil
        self._open: list[_Defect] = []
        self._top_px = 0.0
        self._last: Frame | None = None
        """The latest frame that showed steel; None between coils."""
        self._width_px = 1

    def process(self, frame: Frame) -> FrameResult:
        sight = self._sight.update(frame, None, Motion.RUNNING)
        last, strip, passes = self._last, self._settings.strip, []
        if last and self._is_in_gap(frame, last, sight):
            passes, last = self.finish(), None
        if sight:
            return FrameResult(sight=sight, passes=tuple(passes))
        height, self._width_px = frame.picture.shape[:2]
        step_px = 0.0
        if last is None:
            self._coil, self._top_px = self._coil + 1, 0
        elif strip.speed_m_s and strip.mm_per_px:
            step_px = (frame.time_s - last.time_s) * strip.speed_m_s * 1000 / strip.mm_per_px
        else:
            step_px = len(last.picture) * (frame.index - last.index)
        self._top_px, self._last = self._top_px + step_px, frame
        picture = masked(frame.picture, self._settings.camera.masks)
        found, tiles = inspect_strip(self._models, picture)
        for seen in found:
            self._join(seen, frame)
        # What ends clear of the next frame's start can grow no more.
        next_top_px = self._top_px + (min(step_px, height) if strip.speed_m_s else height)
        passes += self._close(next_top_px - _JOINING_PX)
        metres = strip.mm_per_px and strip.mm_per_px / 1000
        return FrameResult(
            motion=Motion.RUNNING,
            speed_m_s=step_px * metres / (frame.time_s - last.time_s) if last and metres and step_px else None,
            place=Place(None, (self._top_px + height) * metres) if metres else None,
            detections=tuple(found),
            passes=tuple(passes),
            travel=(step_px or height) / self._width_px,
            missed=max(0, step_px - height) / self._width_px,
            coil=self._coil,
            tiles=tiles,
        )

    def finish(self) -> list[Pass]:
        """Ends the coil."""
        self._last = None
        return self._close(np.inf)

    @staticmethod
    def _is_in_gap(frame: Frame, last: Frame, sight: Sight | None) -> bool:
        """An encoder sends no frames while the line stands, so silence alone does not end a coil."""
        return sight is Sight.DARK and frame.time_s - last.time_s > _GAP_S

    def _join(self, seen: Detection, frame: Frame) -> None:
        box = np.add(seen.box_xyxy, (0, self._top_px) * 2)
        x0, y0 = (max(0, round(value) - _CONTEXT_PX) for value in seen.box_xyxy[:2])
        x1, y1 = (round(value) + _CONTEXT_PX for value in seen.box_xyxy[2:])
        left, top, right, bottom = np.subtract(seen.box_xyxy, (x0, y0, x0, y0)).tolist()
        evidence = Evidence(frame.picture[y0:y1, x0:x1].copy(), (left, top, right, bottom))
        report = Pass(next(self._keys), "steel", seen.label, seen.score, frame.time_s, frame.time_s, evidence=evidence)
        apart = []
        for other in self._open:
            touches = (box[:2] < other.box[2:] + _JOINING_PX).all() and (box[2:] > other.box[:2] - _JOINING_PX).all()
            labels = {report.label, other.report.label}
            if not touches or (len(labels) > 1 and UNNAMED_DEFECT not in labels):
                apart.append(other)
                continue
            box = np.concatenate([np.minimum(box[:2], other.box[:2]), np.maximum(box[2:], other.box[2:])])
            best = max(report, other.report, key=lambda piece: (piece.label != UNNAMED_DEFECT, piece.score))
            report = replace(best, start_s=min(report.start_s, other.report.start_s), end_s=frame.time_s)
        self._open = [*apart, _Defect(report, box)]

    def _close(self, before_px: float) -> list[Pass]:
        """A scratch can run the whole coil, so it is also closed in lengths of some strip widths."""
        done, scale = [], self._settings.strip.mm_per_px
        going_on = []
        for defect in self._open:
            x0, y0, x1, y1 = defect.box.tolist()
            if y1 >= before_px and y1 - y0 < 10 * self._width_px:
                going_on.append(defect)
                continue
            done.append(
                replace(
                    defect.report,
                    place=Place(None, (y0 + y1) / 2 * scale / 1000) if scale else None,
                    from_left_share=(x0 + x1) / 2 / self._width_px,
                    length_mm=scale and (y1 - y0) * scale,
                    width_mm=scale and (x1 - x0) * scale,
                    complete=True,
                    coil=self._coil,
                )
            )
        self._open = going_on
        return done


def inspect_strip(models: Models, picture: Array) -> tuple[list[Detection], Array]:
    """The defects, and which tiles are not clean. The tile model knows three classes only, so neither has a veto."""
    found, chances = find_steel_defects(models.steel, picture), models.strip.chances(picture)
    tile = np.tile(np.divide(picture.shape[1::-1], chances.shape[::-1]), 2)
    boxed = np.zeros(chances.shape, np.uint8)
    for seen in found:
        x0, y0, x1, y1 = (np.array(seen.box_xyxy) / tile + (0, 0, 0.999, 0.999)).astype(int)
        boxed[y0:y1, x0:x1] = 1
    called = chances >= models.strip.threshold
    unexplained = (chances >= _SURE_TILE) & (cv2.dilate(boxed, np.ones((3, 3), np.uint8)) == 0)
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(unexplained.astype(np.uint8))[2][1:]:
        x0, y0, x1, y1 = (tile * (x, y, x + width, y + height)).tolist()
        found.append(Detection(UNNAMED_DEFECT, float(chances[y : y + height, x : x + width].max()), (x0, y0, x1, y1)))
    return found, called | (boxed > 0)

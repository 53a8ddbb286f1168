"""The flattened belt of the current frame, and the odometer that it drives."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from inference.belt.motion import Grain, Shift
from inference.belt.odometer import Odometer, Spot
from inference.belt.plane import FLAT_WIDTH, BeltPlane
from inference.belt.tracks import Sighting
from inference.pictures import to_grey
from inference.settings import Mounting
from inference.types import Array, Box, Detection, Edges, Frame

_MISFITS_TO_RENEW = 5
_MISSES_TO_DOUBT = 3
_FIRST_LANE_SAMPLES, _LANE_SAMPLES, _LEARNING_STEPS = 3, 12, 100


@dataclass(frozen=True)
class Surface:
    """One picture of the belt, with what is needed to go between it and the rubber."""

    picture: Array
    edges: Edges
    plane: BeltPlane
    foot: Spot

    @cached_property
    def fine(self) -> Array:
        """The flattened belt at twice the size."""
        return self.plane.flatten(self.picture, self.edges, (2, 2))

    @cached_property
    def flat(self) -> Array:
        # Along the belt, motion and perspective have already blurred it.
        return cv2.resize(self.plane.flatten(self.picture, self.edges, (2, 1)), (FLAT_WIDTH, self.plane.rows))

    @cached_property
    def grey(self) -> Array:
        return to_grey(self.flat)

    def close_up(self, rows: slice, columns: slice) -> Array:
        """That part of `grey`, at twice the size."""
        part = tuple(slice(2 * side.start, 2 * side.stop) for side in (rows, columns))
        return to_grey(self.plane.flatten(self.picture, self.edges, (2, 2), part))

    @property
    def stretch(self) -> tuple[float, float]:
        """The rubber in view, as in `Spot.along`."""
        return self.foot.along + self.plane.near, self.foot.along + self.plane.far

    def sighting(self, found: Detection) -> Sighting:
        """From a box on the flattened belt."""
        x0, y0, x1, y1 = (value / FLAT_WIDTH for value in found.box_xyxy)
        top = self.stretch[1]
        # The longer a box, the further it may stop short of the end of the view.
        cut = min(y0, self.plane.length - y1) < 0.03 + 0.08 * (y1 - y0)
        return Sighting(found.label, found.score, x0, x1, top - y1, top - y0, cut, self.foot)

    def sighting_in_picture(self, found: Detection) -> Sighting:
        x0, y0, x1, y1 = found.box_xyxy
        left, right = (self.edges.across(x, (y0 + y1) / 2) for x in (x0, x1))
        near, far = (self.foot.along + self.plane.ahead_at(y, (left + right) / 2) for y in (y1, y0))
        return Sighting(found.label, found.score, left, right, near, far, False, self.foot)

    def flat_box(self, seen: Sighting) -> tuple[int, int, int, int]:
        """Where that rubber is on the flattened belt now."""
        top = self.stretch[1]
        x0, y0, x1, y1 = (
            round(value * FLAT_WIDTH) for value in (seen.left, top - seen.far, seen.right, top - seen.near)
        )
        return x0, y0, x1, y1

    def picture_box(self, seen: Sighting) -> Box:
        return self.plane.picture_box(
            self.edges, seen.left, seen.right, seen.near - self.foot.along, seen.far - self.foot.along
        )


def _grain(picture: Array, edges: Edges, plane: BeltPlane) -> Grain:
    return Grain.of(plane.green_lanes(picture, edges))


class AreaView:
    """For an ordinary camera, whose frames overlap."""

    def __init__(self, mounting: Mounting, odometer: Odometer) -> None:
        self._view_angle_deg = mounting.view_angle_deg
        self._odometer = odometer
        self._plane: BeltPlane | None = None
        self._before: tuple[Surface, Grain] | None = None
        self._misfits = self._steps = self._misses = 0
        self._doubted_px_s: float | None = None
        self._lane_ratios: list[float] = []
        self._ratios_wanted = _FIRST_LANE_SAMPLES
        """Few at first, since whatever passes before the trough is known is misplaced."""

    def update(self, frame: Frame, edges: Edges | None, usual_speed: float | None) -> Surface | None:
        before, self._before = self._before, None
        if edges is None:
            self._odometer.unmeasured(frame.time_s, usual_speed)
            return None
        plane = self._plane_for(edges, frame.picture.shape)
        grain, step_px = _grain(frame.picture, edges, plane), None
        if before and frame.follows and frame.time_s > self._odometer.foot.time_s:
            last, last_grain = before
            if last.plane is not plane:
                last_grain = _grain(last.picture, last.edges, plane)
            step_px = self._step_px(Shift(last_grain, grain), frame.time_s)
        if step_px is None:
            self._odometer.unmeasured(frame.time_s, usual_speed)
        else:
            self._odometer.measured(step_px / FLAT_WIDTH, frame.time_s)
        self._before = Surface(frame.picture, edges, plane, self._odometer.foot), grain
        return self._before[0]

    def _plane_for(self, edges: Edges, shape: tuple[int, ...]) -> BeltPlane:
        self._misfits = 0 if self._plane and self._plane.fits(edges) else self._misfits + 1
        if not self._plane or self._plane.middle_row != shape[0] / 2 or self._misfits >= _MISFITS_TO_RENEW:
            self._plane, self._misfits = BeltPlane.of(edges, shape, self._view_angle_deg), 0
            self._lane_ratios, self._ratios_wanted, self._steps = [], _FIRST_LANE_SAMPLES, 0
        elif len(self._lane_ratios) >= self._ratios_wanted:
            # The floor of a trough is further off than its edges, so it seems slower. Correct until it does not.
            ratio, self._lane_ratios = float(np.median(self._lane_ratios)), []
            self._ratios_wanted = _LANE_SAMPLES
            if abs(ratio - 1) > 0.006:
                self._plane = replace(self._plane, sag=float(np.clip(self._plane.sag + (ratio - 1) * 1.2, -0.25, 0.3)))
        return self._plane

    def _step_px(self, shift: Shift, time_s: float) -> float | None:
        odometer, elapsed_s = self._odometer, time_s - self._odometer.foot.time_s
        expected_px = None if odometer.velocity is None else odometer.velocity * elapsed_s * FLAT_WIDTH
        # After many dropped frames only what is fixed in the picture still matches, which would look like a stop.
        if expected_px is not None and not shift.reaches(expected_px):
            return None
        step_px = shift.moving_px(expected_px)
        if (step_px is None or abs(step_px) < 3) and odometer.could_be_still:
            step_px = step_px if (creep_px := shift.creeping_px()) is None else creep_px
        step_px = self._believed(step_px, expected_px, elapsed_s)
        if step_px is None or abs(step_px) < 3:
            return step_px
        self._steps += 1
        # Once the trough is known, a check now and then is enough.
        if abs(step_px) > 8 and (self._steps < _LEARNING_STEPS or self._steps % 5 == 0):
            edges_px, middle_px = shift.moving_px(step_px, "edges"), shift.moving_px(step_px, "middle")
            if edges_px and middle_px and 0.7 < edges_px / middle_px < 1.4:
                self._lane_ratios.append(edges_px / middle_px)
        return step_px

    def _believed(self, step_px: float | None, expected_px: float | None, elapsed_s: float) -> float | None:
        """On featureless rubber noise makes a peak now and then, but not where expected, nor twice alike."""
        doubted_px = None if self._doubted_px_s is None else self._doubted_px_s * elapsed_s
        self._doubted_px_s = None if step_px is None else step_px / elapsed_s
        known_px = [known for known in (expected_px, doubted_px) if known is not None]
        if step_px is None or (
            self._misses >= _MISSES_TO_DOUBT and all(abs(step_px - known) > 1 + 0.05 * abs(known) for known in known_px)
        ):
            self._misses += 1
            return None
        self._misses = 0
        return step_px


class LineScanView:
    """For a line-scan camera: strips are joined, so that whatever a frame border cuts is whole in the next view."""

    def __init__(self, odometer: Odometer) -> None:
        self._odometer = odometer
        self._joined: Array | None = None
        self._width_px = 0.0
        self._index, self._new_rows = -1, 0

    def join(self, frame: Frame) -> Frame:
        strip, strips = frame.picture, frame.index - self._index if frame.follows else 1
        if self._joined is None or self._joined.shape[1] != strip.shape[1] or strips != 1 or not frame.follows:
            self._joined = strip
        else:
            self._joined = np.vstack([self._joined[-max(strip.shape[1], len(strip)) :], strip])
        self._index, self._new_rows = frame.index, len(strip) * strips
        return replace(frame, picture=self._joined)

    def update(self, frame: Frame, edges: Edges | None, usual_speed: float | None) -> Surface | None:
        if edges and not self._width_px:
            self._width_px = float(edges.width_at(len(frame.picture) / 2))
        if not self._width_px:
            return None
        # New rubber comes in at the bottom, which is how a belt running away from a camera looks.
        self._odometer.measured(-self._new_rows / self._width_px, frame.time_s)
        height = len(frame.picture)
        rows = int(height / self._width_px * FLAT_WIDTH) // 32 * 32
        if not edges or not rows:
            return None
        # With no taper, "ahead" is the distance above the bottom row.
        return Surface(
            frame.picture, edges, BeltPlane(height, self._width_px, 0.0, 1.0, 0.0, rows), self._odometer.foot
        )

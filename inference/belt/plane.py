"""Flattening: from the picture to the belt seen from above, and back.

Lengths are in belt widths. "Ahead" runs along the belt, away from the point below the camera.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from inference.types import Array, Box, Edges

FLAT_WIDTH = 256
"""Pixels across the flattened belt, which are also pixels for each belt width along it."""
LONGEST_FLAT_ROWS = 448
_NARROWEST_SHARE = 0.4
_WIDEST_FOR_REMAP = 32767


def trough_depth(across: Any) -> Any:
    """0 at the edges and 1 on the middle third, as on three equal idlers."""
    return np.clip(3 * np.minimum(across, 1 - across), 0, 1)


@dataclass(frozen=True)
class BeltPlane:
    """How picture rows map to distance. It is held fixed, since any jitter in it would look like travel."""

    middle_row: float
    middle_width_px: float
    taper: float
    """The belt's relative widening from one row to the next, at the middle row."""
    focal_px: float
    near: float
    rows: int
    sag: float = 0.0
    """How much further from the camera the middle of the belt lies than its edges, as a share."""

    @classmethod
    def of(cls, edges: Edges, shape: tuple[int, ...], view_angle_deg: float) -> BeltPlane:
        """The far stretch, too coarse to inspect, is left out."""
        height, middle = shape[0], shape[0] / 2
        top, bottom = edges.rows
        top, bottom = 0 if top < 0.04 * height else top, height if bottom > 0.94 * height else bottom
        width_px = max(float(edges.width_at(middle)), 0.05 * float(edges.width_at(bottom)))
        taper = (edges.right.lean - edges.left.lean) / width_px
        focal_px = max(shape[:2]) / 2 / math.tan(math.radians(view_angle_deg) / 2)
        plane = cls(middle, width_px, taper, focal_px, 0.0, 0)
        if taper > 0:
            top = max(top, middle + (_NARROWEST_SHARE * (1 + taper * (bottom - middle)) - 1) / taper)
        near, length = plane.ahead_at(bottom), plane.ahead_at(top) - plane.ahead_at(bottom)
        rows = int(np.clip(length * FLAT_WIDTH + 8, 64, LONGEST_FLAT_ROWS)) // 32 * 32
        return cls(middle, width_px, taper, focal_px, near, rows)

    @property
    def length(self) -> float:
        return self.rows / FLAT_WIDTH

    @property
    def far(self) -> float:
        return self.near + self.length

    @property
    def _scale_px(self) -> float:
        return self.middle_width_px * math.hypot(1, self.taper * self.focal_px)

    def ahead_at(self, row: Any, across: Any = 0.0) -> Any:
        below = row - self.middle_row
        flat = (self.taper * self.focal_px**2 - below) / (self._scale_px * (1 + self.taper * below))
        return flat * (1 + self.sag * trough_depth(across))

    def row_at(self, ahead: Any, across: Any = 0.0) -> Any:
        scaled = ahead * (self._scale_px / (1 + self.sag * trough_depth(across)))
        return self.middle_row + (self.taper * self.focal_px**2 - scaled) / (1 + self.taper * scaled)

    def fits(self, edges: Edges) -> bool:
        """Whether the belt still has about this shape in the picture."""
        rows = self.row_at(np.array([self.near, self.far]))
        widths = self.middle_width_px * (1 + self.taper * (rows - self.middle_row))
        return bool(np.all(np.abs(edges.width_at(rows) / widths - 1) < 0.08))

    def flatten(self, picture: Array, edges: Edges, zoom: tuple[float, int] = (1, 1), part: Any = ...) -> Array:
        """The belt from above, far end up, at that zoom across and along; or the `part` that two slices give."""
        x, y = cv2.convertMaps(*self._places(edges, zoom, part), cv2.CV_16SC2)
        return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def green_lanes(self, picture: Array, edges: Edges) -> Array:
        """The flattened belt's green, at half the width: all that travel needs, in half the time."""
        x, y = self._places(edges, (0.5, 1), ...)
        stride = 1 + 3 * picture.shape[1] // _WIDEST_FOR_REMAP
        picture = picture[:, ::stride]
        x = np.rint((x / stride).clip(0, picture.shape[1] - 1)) * 3 + 1
        return cv2.remap(picture.reshape(len(picture), -1), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def _places(self, edges: Edges, zoom: tuple[float, int], part: Any) -> tuple[Array, Array]:
        if zoom not in self._grids:
            self._grids[zoom] = self._make_grid(round(FLAT_WIDTH * zoom[0]), zoom[1])
        rows, across = self._grids[zoom]
        rows, across = np.ascontiguousarray(rows[part]), across if part is ... else across[part[1]]
        # On each row x is linear in `across`, and the edges are linear in the row.
        at_top = edges.left.x_at(0.5) + across * edges.width_at(0.5) - 0.5
        lean = edges.left.lean + across * (edges.right.lean - edges.left.lean)
        x = rows * lean.astype(np.float32)
        x += at_top.astype(np.float32)
        return x, rows

    def picture_box(self, edges: Edges, left: float, right: float, near: float, far: float) -> Box:
        across = np.array([left, right, left, right])
        rows = self.row_at(np.clip([far, far, near, near], self.near, self.far), across)
        columns = edges.left.x_at(rows) + across * edges.width_at(rows)
        return float(columns.min()), float(rows.min()), float(columns.max()), float(rows.max())

    @cached_property
    def _grids(self) -> dict[tuple[float, int], tuple[Array, Array]]:
        return {}

    def _make_grid(self, columns: int, zoom: int) -> tuple[Array, Array]:
        across = (np.arange(columns) + 0.5) / columns
        ahead = self.far - (np.arange(self.rows * zoom)[:, None] + 0.5) / (FLAT_WIDTH * zoom)
        return (self.row_at(ahead, across) - 0.5).astype(np.float32), across

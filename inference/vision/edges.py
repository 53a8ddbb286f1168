"""Finds the belt's two edges in one picture."""

import numpy as np

from inference.pictures import resized, to_colour, to_grey
from inference.types import Array, Edges, Line
from inference.vision.lines import fit_line, refine_line
from inference.vision.runtime import Model, sigmoid

_REFINE_REACH = 0.008
"""How far, in picture widths, refinement may move a line."""
_RIDGE_FLOOR = 0.08
_SURE = 0.85
CLEAR_BELT = 0.6
"""The confidence from which what lies beside the edges is left uninspected."""


class EdgeFinder:
    def __init__(self, model: Model) -> None:
        self.model = model

    def look(self, picture: Array) -> tuple[Array, Edges | None]:
        """The chances of the left edge, the right edge and the belt, on a coarse grid, and the lines they give."""
        small = resized(picture, *self.model.card.input_size)
        maps = sigmoid(self.model.run(small))
        edges = edges_from_maps(maps, picture.shape)
        if edges and edges.confidence >= _SURE:
            return maps, edges
        # In doubt, the mirror image gives a second view. Its left edge is the picture's right one.
        # It is grey, since a coloured load on a pale belt can pass for the gap between two belts.
        mirrored = to_colour(to_grey(small))[:, ::-1]
        maps = (maps + sigmoid(self.model.run(mirrored))[[1, 0, 2], :, ::-1]) / 2
        edges = edges_from_maps(maps, picture.shape)
        return maps, edges if edges and edges.confidence >= self.model.card.threshold else None

    def find(self, picture: Array) -> Edges | None:
        """None where no belt is in view."""
        edges = self.rough(picture)
        return refined(picture, edges)[0] if edges else None

    def rough(self, picture: Array) -> Edges | None:
        return self.look(picture)[1]


def refined(picture: Array, edges: Edges) -> tuple[Edges, bool]:
    """The edges moved onto the sharp steps near them, and whether both had one."""
    left, right = (refine_line(picture, line, _REFINE_REACH * picture.shape[1]) for line in (edges.left, edges.right))
    return Edges(left or edges.left, right or edges.right, edges.confidence), bool(left and right)


def edges_from_maps(maps: Array, shape: tuple[int, ...]) -> Edges | None:
    (left, left_support), (right, right_support) = ridge_line(maps[0]), ridge_line(maps[1])
    if left is None or right is None:
        return None
    on_grid = Edges(left, right)
    y, x = np.indices(maps.shape[1:]) + 0.5
    top, bottom = on_grid.rows
    between = (x > left.x_at(y)) & (x < right.x_at(y)) & (y > top) & (y < bottom)
    if between.sum() < 0.01 * between.size or on_grid.width_at(bottom) < 2:
        return None
    confidence = float(np.sqrt(left_support * right_support) * maps[2][between].mean())
    cell_x, cell_y = shape[1] / maps.shape[2], shape[0] / maps.shape[1]
    left, right = (Line(*((px * cell_x, py * cell_y) for px, py in (line.top, line.bottom))) for line in (left, right))
    return Edges(left, right, confidence)


def ridge_line(ridge: Array) -> tuple[Line | None, float]:
    """The line along a map's ridge, in cells, and how firmly the map supports it (0 to 1)."""
    padded = np.pad(ridge, ((0, 0), (1, 1)), mode="edge")
    rows, columns = np.nonzero((ridge > _RIDGE_FLOOR) & (ridge > padded[:, :-2]) & (ridge >= padded[:, 2:]))
    # The ridge is a Gaussian, so a parabola through its logarithms finds its crest.
    before, peak, after = (np.log(padded[rows, columns + side] + 1e-6) for side in range(3))
    x = columns + 0.5 + (after - before) / (2 * (2 * peak - before - after) + 1e-9)
    chances = ridge[rows, columns]
    fitted = fit_line(x, rows + 0.5, chances**2, 1.2)
    if fitted is None:
        return None, 0.0
    line, on_line = fitted
    length = float(np.hypot(*np.subtract(line.top, line.bottom)))
    return line, float(chances[on_line].mean()) * min(1.0, length / (0.35 * len(ridge)))

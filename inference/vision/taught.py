"""Edges at a site where a person has shown the true ones."""

from collections.abc import Sequence

import cv2
import numpy as np

from inference.pictures import at_most, to_grey
from inference.settings import TaughtEdges
from inference.types import Array, Edges, Line
from inference.vision.edges import EdgeFinder, refined
from inference.vision.lines import band_along
from inference.vision.structure import StructureMatcher

_WORKING_PX = 480
_SEGMENTS, _ROWS_PER_SEGMENT = 12, 4
_STEP = 0.005
"""Of the belt's width; every offset below counts in these steps."""
_OUTSIDE, _INSIDE = 5, 9
_DRIFT, _TILT, _WIDENING = 44, 10, 5
_AGREES = 0.012
_NETWORK_SURE = 0.6
_LEAST_LIKENESS = 0.3


class _Lesson:
    """One taught picture: where its edges lay, and what they looked like."""

    def __init__(self, finder: EdgeFinder, taught: TaughtEdges, picture: Array) -> None:
        self.shape = picture.shape
        self.edges = Edges(Line.through(*taught.left), Line.through(*taught.right))
        self.matcher = StructureMatcher(picture, self.edges)
        self.looks = _bands(_small(picture), _scaled(self.edges, _small_scale(picture)), 0)
        found = finder.rough(picture)
        self.network_was_right = found is not None and _distance(found, self.edges) < _AGREES * picture.shape[1]


class TaughtFinder:
    """The belt may drift and the camera may shift, but the belt keeps its width and its edges their look."""

    def __init__(self, finder: EdgeFinder, taught: Sequence[TaughtEdges], pictures: Sequence[Array]) -> None:
        self._finder = finder
        self._lessons = [_Lesson(finder, edges, picture) for edges, picture in zip(taught, pictures, strict=True)]

    def find(self, picture: Array) -> Edges | None:
        edges = self.rough(picture)
        return refined(picture, edges)[0] if edges else None

    def rough(self, picture: Array) -> Edges | None:
        lessons = [
            lesson for lesson in self._lessons if abs(np.log(_aspect(lesson.shape) / _aspect(picture.shape))) < 0.1
        ]
        if not lessons:
            return self._finder.rough(picture)
        maps, found = self._finder.look(picture)
        confidence = found.confidence if found else 0
        if confidence > _NETWORK_SURE and all(lesson.network_was_right for lesson in lessons):
            return found
        small, scale, choices = _small(picture), _small_scale(picture), []
        for lesson in lessons:
            # The taught edges are carried along with any shift of the camera.
            move = lesson.matcher.movement(picture)
            prior = (
                _scaled(lesson.edges, len(picture) / lesson.shape[0]) if move is None else _moved(lesson.edges, move)
            )
            edges = _search(small, maps, lesson, _scaled(prior, scale))
            # Where even the structure differs, the camera may look elsewhere, and the lesson must beat the network.
            if edges.confidence > (_LEAST_LIKENESS if move is not None else max(_LEAST_LIKENESS, 0.7 * confidence)):
                choices.append(edges)
        return _scaled(max(choices, key=lambda edges: edges.confidence), 1 / scale) if choices else found


def _aspect(shape: tuple[int, ...]) -> float:
    return shape[1] / shape[0]


def _small_scale(picture: Array) -> float:
    return min(1.0, _WORKING_PX / max(picture.shape[:2]))


def _small(picture: Array) -> Array:
    return cv2.GaussianBlur(to_grey(at_most(picture, _WORKING_PX)), (0, 0), 0.8)


def _moved(edges: Edges, move: Array) -> Edges:
    left, right = (
        Line.through(*(np.column_stack([[line.top, line.bottom], (1, 1)]) @ move.T).tolist())
        for line in (edges.left, edges.right)
    )
    return Edges(left, right, edges.confidence)


def _scaled(edges: Edges, scale: float) -> Edges:
    return _moved(edges, np.eye(2, 3) * scale)


def _distance(found: Edges, taught: Edges) -> float:
    return float(
        np.mean(
            [
                abs(line.x_at(y) - x)
                for line, true in ((found.left, taught.left), (found.right, taught.right))
                for x, y in (true.top, true.bottom)
            ]
        )
    )


def _rows(line: Line) -> Array:
    return np.linspace(line.top[1], line.bottom[1], _SEGMENTS * _ROWS_PER_SEGMENT)


def _along(grey: Array, edges: Edges, line: Line, steps: Array) -> Array:
    """For each segment of the line, the mean values at those steps to its right."""
    rows = _rows(line)
    band = band_along(grey, line, rows, np.maximum(edges.width_at(rows), 8)[:, None] * _STEP * steps)
    return np.asarray(band.reshape(_SEGMENTS, _ROWS_PER_SEGMENT, -1).mean(axis=1))


def _bands(grey: Array, edges: Edges, reach: int) -> list[Array]:
    """For each edge: (segment, offset, sample) windows of brightness steps across it, each of about unit length."""
    bands = []
    for line, before, after in ((edges.left, _OUTSIDE, _INSIDE), (edges.right, _INSIDE, _OUTSIDE)):
        steps = np.diff(np.log(_along(grey, edges, line, np.arange(-reach - before, reach + after + 1)) + 8), axis=1)
        windows = np.lib.stride_tricks.sliding_window_view(steps, before + after, axis=1)
        bands.append(windows / (np.linalg.norm(windows, axis=2, keepdims=True) + 0.02))
    return bands


def _search(grey: Array, maps: Array, lesson: _Lesson, prior: Edges) -> Edges:
    """Tries every shift of both ends of each edge, scoring the taught look and the network's ridge together."""
    reach = _DRIFT + _TILT
    drifts, tilts = np.arange(-_DRIFT, _DRIFT + 1), np.arange(-_TILT, _TILT + 1)
    along = np.linspace(1, 0, _SEGMENTS)
    offsets = reach + drifts[:, None, None] + np.round(tilts[:, None] * along).astype(int)
    trust = 0.5 if lesson.network_was_right else 0.25
    scores = []
    for side, (line, band, look) in enumerate(
        zip((prior.left, prior.right), _bands(grey, prior, reach), lesson.looks, strict=True)
    ):
        ridge = _along(cv2.resize(maps[side], grey.shape[::-1]), prior, line, np.arange(-reach, reach + 1))
        fit = (1 - trust) * (band * look).sum(axis=2) + trust * ridge
        scores.append(fit[np.arange(_SEGMENTS), offsets].mean(axis=2) - 0.1 * (tilts / _TILT) ** 2)
    widening = np.abs(drifts[:, None] - drifts)
    totals = (
        (scores[0].max(axis=1)[:, None] + scores[1].max(axis=1)) / 2
        - 0.1 * (widening / _WIDENING) ** 2
        - 0.001 * np.abs(drifts)
    )
    lines = []
    for line, score, index in zip(
        (prior.left, prior.right), scores, np.unravel_index(totals.argmax(), totals.shape), strict=True
    ):
        near, far = drifts[index], drifts[index] + tilts[score[index].argmax()]
        lines.append(
            Line(
                *(
                    (float(x + steps * _STEP * max(prior.width_at(y), 8)), y)
                    for (x, y), steps in ((line.top, far), (line.bottom, near))
                )
            )
        )
    return Edges(lines[0], lines[1], float(totals.max()))

"""Training pictures for the two strip-steel models."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from inference.datasets import BoxedPicture, read_boxes
from inference.pictures import picture_files, read_picture, resized, to_colour, to_grey
from inference.simulation.steel import DRAWN_DEFECTS, draw_defect, steel_surface
from inference.simulation.textures import blurred, log_uniform
from inference.training.samples.boxed import Sample, clipped, turned
from inference.training.samples.camera_effects import exposed
from inference.training.samples.materials import cached_picture, pick
from inference.types import STEEL_LABELS, Array
from inference.vision.steel import TILE_PX, VERDICTS

_ZOOM = 256 / 200


class SteelSamples:
    shapes = ((256, 256), (256, 256), (256, 256), (224, 224), (320, 320))

    def __init__(self, real: Sequence[BoxedPicture], clean_tiles: Sequence[Array], labels: tuple[str, ...]) -> None:
        self.labels, self._real, self._clean = labels, real, clean_tiles
        self._showing = {label: [item for item in real if label in item.labels] or real for label in labels}

    @classmethod
    def of(cls, data: Path) -> SteelSamples:
        clean = [read_picture(file) for file in picture_files(data / "strip/train/clean")]
        return cls(read_boxes(data / "steel/train.json"), clean, STEEL_LABELS)

    def draw(self, rng: Generator, width: int, height: int) -> Sample:
        kind = rng.random()
        if kind < 0.04:
            sample = self._drawn(rng, width)
        elif kind < 0.07 and self._clean:
            tile = resized(pick(rng, self._clean), *[round(TILE_PX * _ZOOM)] * 2)
            sample = Sample(cv2.copyMakeBorder(tile, 0, width - len(tile), 0, width - len(tile), cv2.BORDER_REFLECT))
        elif width > 256 or kind < 0.3:
            sample = self._patchwork(rng, width)
        else:
            sample = self._cut(rng, width, width, width / 200 * np.exp(np.abs(rng.normal(0, 0.13, 2))))
        # The direction of rolling is a clue to the class, so few are turned.
        sample = turned(rng, sample, 0.15)
        if sample.marks and rng.random() < 0.6:
            sample.picture = self._regrained(rng, sample.picture, sample.marks[0][0])
        return Sample(exposed(rng, sample.picture), sample.marks)

    def _regrained(self, rng: Generator, picture: Array, label: str) -> Array:
        """With some of another picture's fine grain, or the network learns the vague boxes of crazing by heart."""
        other = cached_picture(pick(rng, self._showing[label]).file)[0]
        other = turned(rng, Sample(resized(other, *picture.shape[1::-1])), 0).picture
        grain = cv2.subtract(other, blurred(other, 2.5), dtype=cv2.CV_16S)
        return cv2.addWeighted(
            blurred(picture, rng.uniform(0.3, 1)), 1, grain, rng.uniform(0.2, 0.7), 0, dtype=cv2.CV_8U
        )

    def _cut(self, rng: Generator, width: int, height: int, scale: Array) -> Sample:
        item = pick(rng, self._real)
        picture = cached_picture(item.file)[0]
        scale = np.maximum(scale, np.divide((width, height), picture.shape[1::-1]))
        offset = ((width, height) - scale * picture.shape[1::-1]) * rng.random(2)
        move = np.column_stack([np.diag(scale), offset])
        cut = cv2.warpAffine(picture, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return clipped(cut, item.labels, item.boxes_xyxy * np.tile(scale, 2) + np.tile(offset, 2))

    def _patchwork(self, rng: Generator, size: int) -> Sample:
        """Four cuts at one brightness, since a wide frame holds defects of several kinds."""
        sample, (x, y) = Sample(np.zeros((size, size, 3), np.uint8)), (rng.uniform(0.3, 0.7, 2) * size).astype(int)
        level = rng.uniform(80, 170)
        for x0, y0, x1, y1 in (0, 0, x, y), (x, 0, size, y), (0, y, x, size), (x, y, size, size):
            part = self._cut(rng, x1 - x0, y1 - y0, np.full(2, _ZOOM * log_uniform(rng, 0.8, 1.15)))
            sample.picture[y0:y1, x0:x1] = cv2.add(part.picture, np.full(3, level - part.picture[::8, ::8].mean()))
            sample.marks += [(label, (a + x0, b + y0, c + x0, d + y0)) for label, (a, b, c, d) in part.marks]
        return sample

    @staticmethod
    def _drawn(rng: Generator, size: int) -> Sample:
        picture = steel_surface(rng, (round(size / _ZOOM),) * 2, rng.uniform(70, 170))
        labels = [pick(rng, DRAWN_DEFECTS) for _ in range(rng.integers(2))]
        boxes = [
            np.multiply(draw_defect(rng, picture, label, *rng.uniform(0, len(picture), 2)), _ZOOM) for label in labels
        ]
        return clipped(to_colour(resized(picture, size, size)), labels, boxes)


class TileSamples:
    def __init__(self, tiles: Sequence[tuple[Array, str]], boxed: Sequence[BoxedPicture] = ()) -> None:
        """Further tiles are cut from the `boxed` pictures, since a few hundred are soon learnt by heart."""
        self._boxed = boxed
        self._tiles = [(to_grey(resized(tile, TILE_PX, TILE_PX)), VERDICTS.index(verdict)) for tile, verdict in tiles]

    @classmethod
    def of(cls, data: Path) -> TileSamples:
        return cls(
            [
                (read_picture(file), verdict)
                for verdict in VERDICTS
                for file in picture_files(data / "strip/train" / verdict)
            ],
            [item for item in read_boxes(data / "steel/train.json") if set(item.labels) <= set(DRAWN_DEFECTS)],
        )

    def draw(self, rng: Generator) -> tuple[Array, int]:
        """A grey tile, and 1 if it shows a defect."""
        tile, defect = pick(rng, self._tiles)
        if self._boxed and rng.random() < 0.45:
            tile = self._cut(rng, defect)
        elif rng.random() < 0.16:
            tile, defect = steel_surface(rng, (TILE_PX, TILE_PX), rng.uniform(70, 170)), int(rng.integers(2))
            if defect:
                draw_defect(rng, tile, pick(rng, DRAWN_DEFECTS), *rng.uniform(8, TILE_PX - 8, 2))
        if rng.random() < 0.6:
            left, top, right, bottom = rng.integers(0, 7, 4)
            tile = resized(tile[top : TILE_PX - bottom, left : TILE_PX - right], TILE_PX, TILE_PX)
        return exposed(rng, turned(rng, Sample(tile), 0.2).picture), defect

    def _cut(self, rng: Generator, defect: int) -> Array:
        """Holding most of one box's middle, or well clear of all boxes."""
        while True:
            item = pick(rng, self._boxed)
            picture, (near, far) = cached_picture(item.file)[0], item.boxes_xyxy.reshape(-1, 2, 2).swapaxes(0, 1)
            for corner in rng.integers(0, len(picture) - TILE_PX, (6, 2)):
                middles = np.clip(corner + TILE_PX / 2, 0.7 * near + 0.3 * far, 0.3 * near + 0.7 * far) - corner
                holds = (np.abs(middles - TILE_PX / 2) < 0.3 * TILE_PX).all(axis=1).any()
                touches = ((corner < far + 3) & (corner + TILE_PX > near - 3)).all(axis=1).any()
                if holds if defect else not touches:
                    return to_grey(picture[corner[1] : corner[1] + TILE_PX, corner[0] : corner[0] + TILE_PX])

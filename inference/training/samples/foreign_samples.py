"""Training pictures for the foreign-object model: real ones, their object-free parts, and drawn objects."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from inference.datasets import BoxedPicture, clear_part, read_boxes, read_edges
from inference.pictures import resized
from inference.simulation.debris import DEBRIS_LABELS, Debris, draw_debris
from inference.simulation.textures import log_uniform, rock_bed, rubber
from inference.training.samples.boxed import Sample, turned, zoomed
from inference.training.samples.camera_effects import exposed, photographed
from inference.training.samples.materials import cached_picture, pick, random_crop, scene_weights, tinted
from inference.types import FOREIGN_LABELS, Array

_LENGTHS_PX = {
    "rod": (70, 300),
    "wood": (50, 190),
    "tooth": (45, 130),
    "beam": (90, 280),
    "plate": (50, 140),
    "rag": (45, 200),
}
_SHAPES = ("rod", "rod", "rod", "wood", "wood", "tooth", "tooth", "beam", "beam", "plate", "rag", "rag")


class ForeignSamples:
    shapes = ((416, 256), (416, 256), (256, 416), (288, 288))

    def __init__(
        self, real: Sequence[BoxedPicture], empty_belts: Sequence[BoxedPicture], labels: tuple[str, ...]
    ) -> None:
        self.labels, self._real, self._belts = labels, real, empty_belts or real
        # Rare classes are drawn more often.
        self._chances = scene_weights([" ".join(sorted(set(item.labels))) for item in real], 0.35)
        self._clear = [(item.file, box) for item in real if (box := clear_part(item))]
        rng = np.random.default_rng(0)
        self._beds = [rock_bed(rng, (480, 480), log_uniform(rng, 14, 44)) for _ in range(24)]

    @classmethod
    def of(cls, data: Path) -> ForeignSamples:
        belts = [BoxedPicture(item.file, "", np.zeros((0, 4)), ()) for item in read_edges(data / "edges/train.json")]
        return cls(read_boxes(data / "foreign/train.json"), belts, FOREIGN_LABELS)

    def draw(self, rng: Generator, width: int, height: int) -> Sample:
        sideways = height > width or (height == width and rng.random() < 0.5)
        width, height = max(width, height), min(width, height)
        kind = rng.random()
        if kind < 0.74:
            item = self._real[rng.choice(len(self._real), p=self._chances)]
            sample = zoomed(rng, item, width, height, log_uniform(rng, 0.85, 1.4) * 416 / width, 0.1)
        elif kind < 0.9 and self._clear:
            file, box = pick(rng, self._clear)
            picture, scale = cached_picture(file)
            x0, y0, x1, y1 = (round(value * scale) for value in box)
            sample = Sample(_filled(picture[y0:y1, x0:x1], width, height, log_uniform(rng, 0.55, 0.95)))
        elif kind < 0.93:
            sample = zoomed(rng, pick(rng, self._belts), width, height, log_uniform(rng, 1, 2))
        else:
            sample = Sample(self._drawn_load(rng, width, height))
        if rng.random() < (0.15 if sample.marks else 0.65):
            self._drop(rng, sample)
        sample = turned(rng, sample, float(sideways))
        return Sample((photographed if rng.random() < 0.25 else exposed)(rng, sample.picture), sample.marks)

    def _drawn_load(self, rng: Generator, width: int, height: int) -> Array:
        bed = random_crop(rng, pick(rng, self._beds), width, height, 0.5)
        if rng.random() < 0.7:
            rim = int(height * rng.uniform(0.08, 0.25))
            cover = rubber(rng, (width, height)).T * rng.uniform(0.5, 1)
            bed[:rim], bed[-rim:] = cover[:rim], cover[-rim:]
        return tinted(rng, bed, rng.uniform(70, 140))

    @staticmethod
    def _drop(rng: Generator, sample: Sample) -> None:
        shape, picture = pick(rng, _SHAPES), sample.picture.copy()
        x, y = rng.uniform((0.05, 0.2), (0.95, 0.8)) * picture.shape[1::-1]
        debris = Debris(shape, x, y, log_uniform(rng, *_LENGTHS_PX[shape]), rng.uniform(0, 2 * np.pi))
        box = draw_debris(rng, picture, debris, max(0, rng.uniform(-0.2, 0.35)))
        if box and sample.is_free(box):
            sample.picture = picture
            sample.marks.append((DEBRIS_LABELS[shape], box))


def _filled(part: Array, width: int, height: int, scale: float) -> Array:
    part = resized(part, round(part.shape[1] * scale), round(len(part) * scale))[:height, :width]
    return cv2.copyMakeBorder(part, 0, height - len(part), 0, width - part.shape[1], cv2.BORDER_REFLECT)

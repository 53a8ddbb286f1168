"""Real surfaces cut from the training pictures: rubber, surroundings and ore."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from inference.datasets import read_boxes, read_edges
from inference.pictures import read_picture, resized, to_grey
from inference.simulation.textures import log_uniform, ore, rock_bed, rubber
from inference.types import Array

SOUND_SCENES = ("mine", "outdoor")
LOADED_SCENES = ("sinter",)
# These damage scenes show the sites that measure the edges on "new" belts.
HELD_OUT_SCENES = ("s048", "s058", "s114")


@lru_cache(2000)
def cached_picture(file: Path) -> tuple[Array, float]:
    """The picture, at most 640 px long, and the factor by which it shrank."""
    picture = read_picture(file)
    scale = min(1.0, 640 / max(picture.shape[:2]))
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), scale


def pick[T](rng: Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def scene_weights(scenes: Sequence[str], evenness: float) -> Array:
    """Chances for each picture; an evenness of 1 gives every scene the same share."""
    counts = Counter(scenes)
    weights = np.array([counts[scene] ** -evenness for scene in scenes])
    return np.asarray(weights / weights.sum())


def random_crop(rng: Generator, picture: Array, width: int, height: int, least: float = 0.3) -> Array:
    rows, columns = (max(2, int(side * rng.uniform(least, 1))) for side in picture.shape[:2])
    top, left = rng.integers(picture.shape[0] - rows + 1), rng.integers(picture.shape[1] - columns + 1)
    crop = resized(picture[top : top + rows, left : left + columns], width, height)
    return cv2.flip(crop, int(rng.integers(-1, 2))) if rng.random() < 0.75 else crop


def tinted(rng: Generator, factors: Array, level: float, spread: float = 0.05) -> Array:
    """A colour picture of that brightness from a map of brightness factors."""
    return cv2.merge([cv2.convertScaleAbs(factors, alpha=level * tint) for tint in rng.normal(1, spread, 3)])


def at_level(picture: Array, level: float) -> Array:
    return cv2.convertScaleAbs(picture, alpha=level / (float(picture[::8, ::8].mean()) + 1))


def flattened(picture: Array, lines: Array, across: tuple[float, float] = (0.03, 0.97)) -> Array:
    """The labelled stretch of belt as a square."""
    left, right = (line[np.argsort(line[:, 1])] for line in lines)
    corners = np.concatenate([left + (right - left) * share for share in across]).astype(np.float32)
    square = np.array([[0, 0], [0, 320], [320, 0], [320, 320]], np.float32)
    warp = cv2.getPerspectiveTransform(corners, square)
    return cv2.warpPerspective(picture, warp, (320, 320), borderMode=cv2.BORDER_REFLECT)


class Materials:
    """Surfaces from the `train` parts of a data folder; docs/models.md gives its layout. Without one they are drawn."""

    def __init__(self, data: Path | None) -> None:
        self.sound_belts: list[Array] = []
        self.used_belts: list[Array] = []
        self.loads: list[Array] = []
        self.verges: list[Array] = []
        self.plants: list[Array] = []
        self.smooth_patches: list[Array] = []
        if data is None:
            rng = np.random.default_rng(0)
            covers = [tinted(rng, rubber(rng, (320, 320), *rng.uniform(0.3, 2.5, 2)), 100) for _ in range(30)]
            self.sound_belts = self.used_belts = self.smooth_patches = covers
            self.loads = self.verges = self.plants = [tinted(rng, rock_bed(rng, (256, 256), 30), 100) for _ in range(8)]
            return
        self._cut_belts(data / "edges/train.json")
        self._cut_plants(data / "damage/train.json")
        self.loads += [cached_picture(item.file)[0][60:-60] for item in read_boxes(data / "foreign/train.json")[::12]]

    def rubber(self, rng: Generator, width: int, height: int, sound: bool = True) -> Array:
        """Belt cover running down the picture, real or drawn."""
        source = rng.random()
        if source < 0.3:
            factors = rubber(rng, (height, width), log_uniform(rng, 0.2, 2), log_uniform(rng, 0.2, 2.5))
            return tinted(rng, factors, 100)
        if source < 0.55:
            return random_crop(rng, pick(rng, self.smooth_patches), width, height, 0.6)
        belts = self.sound_belts if sound or source < 0.75 else self.used_belts
        return random_crop(rng, pick(rng, belts), width, height, 0.5)

    def load(self, rng: Generator, width: int, height: int) -> Array:
        if rng.random() < 0.35:
            return tinted(rng, ore(rng, (height, width), log_uniform(rng, 2, 14)), 100, 0.15)
        return random_crop(rng, pick(rng, self.loads), width, height, 0.5)

    def surroundings(self, rng: Generator, width: int, height: int, sound: bool = True) -> Array:
        """Structure and ground. Unless `sound`, it may show other belts and their damage."""
        if not sound and rng.random() < 0.55:
            return random_crop(rng, pick(rng, self.plants), width, height, 0.4)
        halves = [random_crop(rng, pick(rng, self.verges), width // 2, height, 0.6) for _ in range(2)]
        return np.hstack([halves[0], halves[0][:, ::-1] if rng.random() < 0.4 else halves[1]])

    def _cut_belts(self, labels: Path) -> None:
        seen: Counter[str] = Counter()
        for item in read_edges(labels):
            picture, scale = cached_picture(item.file)
            lines = item.lines * scale
            if item.scene in LOADED_SCENES:
                self.loads += [flattened(picture, lines, (0.3, 0.7))] * 4
            else:
                (self.sound_belts if item.scene in SOUND_SCENES else self.used_belts).append(flattened(picture, lines))
            seen[item.scene] += 1
            if seen[item.scene] <= 7:
                self.verges += [flattened(picture, lines, span) for span in ((-0.6, -0.03), (1.03, 1.6))]

    def _cut_plants(self, labels: Path) -> None:
        rng = np.random.default_rng(0)
        seen: Counter[str] = Counter()
        for item in read_boxes(labels):
            seen[item.scene] += 1
            if item.scene in HELD_OUT_SCENES or seen[item.scene] % 12 not in (1, 2) or seen[item.scene] > 100:
                continue
            picture, scale = cached_picture(item.file)
            self.plants += [picture] * (3 if seen[item.scene] <= 2 else 1)
            for left, top in rng.integers(0, min(picture.shape[:2]) - 224, (8, 2)):
                boxes = item.boxes_xyxy * scale - (left, top, left, top)
                if ((boxes[:, :2] < 224).all(axis=1) & (boxes[:, 2:] > 0).all(axis=1)).any():
                    continue
                patch = picture[top : top + 224, left : left + 224]
                grey = to_grey(patch)
                if grey.mean() > 25:
                    (self.smooth_patches if grey.std() < 0.17 * grey.mean() else self.verges).append(patch)

"""Training pictures for the damage model. There are few real scenes, so most variety is made here."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from inference.datasets import BoxedPicture, read_boxes, read_edges
from inference.pictures import picture_files, resized
from inference.simulation import harmless
from inference.simulation.damage import Wound, draw_damage, draw_splice
from inference.simulation.glyphs import lettered, stroke_face
from inference.simulation.textures import blurred, log_uniform
from inference.training.samples.boxed import Sample, turned, zoomed
from inference.training.samples.camera_effects import photographed
from inference.training.samples.materials import (
    LOADED_SCENES,
    SOUND_SCENES,
    Materials,
    at_level,
    cached_picture,
    pick,
    scene_weights,
)
from inference.training.samples.scenery import conveyor_scene, random_perspective
from inference.types import DAMAGE_LABELS, SPLICE, Array, Box

# For each drawn class: its chance, its length as a share of the picture, and length over breadth.
_WOUNDS = {
    "tear": (0.52, (0.14, 1.0), (1.6, 36)),
    "hole": (0.17, (0.07, 0.5), (1, 5)),
    "puncture": (0.16, (0.025, 0.08), (1, 2.2)),
    "impact": (0.07, (0.05, 0.2), (1, 2.4)),
    "wear": (0.08, (0.2, 0.7), (1.2, 6)),
}


class DamageSamples:
    # The last is like the flattened belt.
    shapes = ((256, 256), (256, 256), (256, 256), (320, 320), (256, 416))

    def __init__(
        self,
        materials: Materials,
        real: Sequence[BoxedPicture],
        splices: Sequence[BoxedPicture],
        sound: Sequence[BoxedPicture],
        labels: tuple[str, ...],
    ) -> None:
        self.labels, self._materials, self._real, self._splices, self._sound = labels, materials, real, splices, sound
        self._chances = scene_weights([item.scene for item in real], 0.42)
        self._small = [item for item in real if _has_small_damage(item)]
        self._small_chances = scene_weights([f"{item.scene} {min(item.labels)}" for item in self._small], 0.45)
        self._grafts = [(item, index) for item in real for index, box in enumerate(item.boxes_xyxy) if _graftable(box)]
        self._graft_chances = scene_weights([item.scene for item, _ in self._grafts], 0.7)
        rng = np.random.default_rng(0)
        self._faces = [stroke_face(rng) for _ in range(60)]

    @classmethod
    def of(cls, data: Path) -> DamageSamples:
        sound = [
            item.file for item in read_edges(data / "edges/train.json") if item.scene in SOUND_SCENES + LOADED_SCENES
        ]
        sound += picture_files(data / "clean/train")
        sound += [item.file for item in read_boxes(data / "foreign/train.json")[::20]]
        return cls(
            Materials(data),
            read_boxes(data / "damage/train.json"),
            read_boxes(data / "splice/train.json"),
            [BoxedPicture(file, "", np.zeros((0, 4)), ()) for file in sound],
            (*DAMAGE_LABELS, SPLICE),
        )

    def draw(self, rng: Generator, width: int, height: int) -> Sample:
        return self._square(rng, height).narrowed(width)

    def draw_decoy(self, rng: Generator, size: int) -> Sample:
        """A sound belt made to look its worst, since the detector has learnt the plain ones by heart."""
        sample = zoomed(rng, pick(rng, self._sound), size, size, log_uniform(rng, 1, 3))
        for _ in range(rng.integers(3)):
            width, smear = int(log_uniform(rng, 8, 40)), int(log_uniform(rng, 15, 70))
            wet = np.pad(
                harmless.stain(rng, width, width * int(rng.integers(1, 5))), ((smear,), (0,)), constant_values=1
            )
            harmless.shade(sample.picture, cv2.blur(wet, (1, smear)) ** 2, *rng.uniform(0.3, 0.7, 2) * size)
        gain, level = log_uniform(rng, 1, 2.5), float(np.median(sample.picture[::8, ::8]))
        sample.picture = cv2.addWeighted(sample.picture, gain, sample.picture, 0, level * (1 - gain))
        return turned(rng, sample, 0.3)

    def _square(self, rng: Generator, size: int) -> Sample:
        kind = rng.random()
        if kind < 0.19 and self._small:
            item = self._small[rng.choice(len(self._small), p=self._small_chances)]
            sample = zoomed(rng, item, size, size, log_uniform(rng, 400, 640) / size, 0.08)
        elif kind < (0.54 if self._sound else 0.76):
            item = self._real[rng.choice(len(self._real), p=self._chances)]
            zoom = log_uniform(rng, 0.9, 1.35) if rng.random() < 0.7 else log_uniform(rng, 0.6, 2.4)
            sample = zoomed(rng, item, size, size, zoom * _oblongness(item))
            if rng.random() < 0.35:
                self._wound(rng, sample, (0.1, 0.1, 0.9, 0.9), 0.85)
        elif kind < 0.56:
            sample = zoomed(rng, pick(rng, self._splices), size, size, log_uniform(rng, 1, 1.6))
        elif kind < 0.67:
            sample = zoomed(rng, pick(rng, self._sound), size, size, log_uniform(rng, 1, 3))
            if rng.random() < 0.3:
                self._wound(rng, sample, (0.35, 0.4, 0.65, 0.7), 0.5)
        elif kind < 0.78:
            sample = self._conveyor(rng, size)
        else:
            sample = self._bare_rubber(rng, size)
        sample = turned(rng, sample, 0.4)
        return Sample(photographed(rng, sample.picture), sample.marks) if rng.random() < 0.8 else sample

    def _conveyor(self, rng: Generator, size: int) -> Sample:
        view = random_perspective(rng, size)
        sample = Sample(conveyor_scene(rng, self._materials, view, sound=True))
        (left, y), (right, _) = view.points([(0.1, along := rng.uniform(0.55, 0.97)), (0.9, along)]) / size
        x = rng.uniform(0.7 * left + 0.3 * right, 0.3 * left + 0.7 * right)
        if rng.random() < 0.3:
            harmless.draw_rod(rng, sample.picture, x * size, y * size, size * rng.uniform(0.1, 0.4))
        elif rng.random() < 0.6:
            self._wound(rng, sample, (x, y, x, y), min(1, 0.8 * (right - left)))
        return sample

    def _bare_rubber(self, rng: Generator, size: int) -> Sample:
        """Close views, and the flattened belt that the station inspects."""
        picture = at_level(self._materials.rubber(rng, size, size), log_uniform(rng, 45, 170))
        sample = Sample(picture)
        for _ in range(rng.poisson(1.2)):
            harmless.draw_streak(rng, picture)
        for _ in range(rng.poisson(0.7)):
            width = log_uniform(rng, 10, 110)
            harmless.shade(
                picture,
                harmless.stain(rng, int(width), int(width * log_uniform(rng, 0.7, 4))),
                *rng.uniform(0, size, 2),
            )
        if rng.random() < 0.35:
            ink = np.rot90(
                lettered(pick(rng, self._faces), str(int(log_uniform(rng, 1, 3000)))), pick(rng, (0, 0, 0, 1, 2, 3))
            )
            width, height = (
                np.array(ink.shape[::-1]) * log_uniform(rng, 0.2, 0.9) * np.exp(rng.normal(0, 0.15, 2))
            ).astype(int)
            brand = harmless.branded(
                ink, width, height, pick(rng, (-0.6, -0.6, 1.0)) * rng.uniform(0.25, 1), rng.uniform(0, 0.4)
            )
            for x in rng.uniform(0.05, 0.3), rng.uniform(0.7, 0.95):
                harmless.shade(picture, brand, x * size, rng.uniform(0, size))
        if rng.random() < 0.15:
            harmless.draw_spillage(rng, picture, int(log_uniform(rng, 3, 80)))
        if rng.random() < 0.12:
            x, y = rng.uniform(0.2, 0.8, 2) * size
            harmless.draw_rod(rng, picture, x, y, size * rng.uniform(0.15, 0.8))
        if rng.random() < 0.1:
            sample.marks.append((SPLICE, draw_splice(rng, picture, rng.uniform(0.1, 0.9) * size, rng.uniform(8, 30))))
        if not sample.marks and rng.random() < 0.14:
            self._rip(rng, sample)
        for _ in range(pick(rng, (0, 1, 1, 1, 1, 2, 3))):
            self._wound(rng, sample, (0.12, 0.05, 0.88, 0.95), 1.0)
        if rng.random() < 0.2:
            sample.picture = cv2.blur(picture, (1, int(rng.integers(2, 6))))
        return sample

    def _rip(self, rng: Generator, sample: Sample) -> None:
        """A tear along the belt, with one or both of its ends out of view."""
        size = len(sample.picture)
        x, y = rng.uniform(0.25, 0.75) * size, rng.uniform(0, 1) * size
        wound = Wound("tear", x, y, size * rng.uniform(1.2, 5), log_uniform(rng, 3, 24), rng.normal(np.pi / 2, 0.015))
        if box := draw_damage(rng, sample.picture, wound, self._materials.surroundings(rng, size, size)):
            sample.marks.append(("tear", (box[0] - 3, box[1], box[2] + 3, box[3])))

    def _wound(self, rng: Generator, sample: Sample, region: Box, scale: float) -> None:
        """Adds one damage centred within the region, given in shares of the picture."""
        size = len(sample.picture)
        x, y = rng.uniform(region[:2], np.add(region[2:], 1e-6)) * size
        picture = sample.picture.copy()
        if rng.random() < 0.3 and self._grafts:
            label, box = self._graft(rng, picture, x, y, scale)
        else:
            label = str(rng.choice(list(_WOUNDS), p=[chance for chance, _, _ in _WOUNDS.values()]))
            _, lengths, slenderness = _WOUNDS[label]
            length = max(5, size * scale * log_uniform(rng, *lengths))
            angle = rng.uniform(0, np.pi) if rng.random() < 0.55 else rng.normal(pick(rng, (0, 1, 1)) * np.pi / 2, 0.1)
            wound = Wound(label, x, y, length, max(1.3, length / log_uniform(rng, *slenderness)), angle)
            box = draw_damage(rng, picture, wound, self._materials.surroundings(rng, size, size))
            if box:
                # People draw their boxes a little wide.
                margin = 1 + 0.012 * length
                x0, y0, x1, y1 = np.clip(np.add(box, (-margin, -margin, margin, margin)), 0, size).tolist()
                box = x0, y0, x1, y1
        if box and sample.is_free(box) and _stands_out(sample.picture, picture):
            sample.picture = picture
            sample.marks.append((label, box))

    def _graft(self, rng: Generator, picture: Array, x: float, y: float, scale: float) -> tuple[str, Box | None]:
        """Real damage moved onto other rubber, as its ratio to the rubber round it."""
        item, index = self._grafts[rng.choice(len(self._grafts), p=self._graft_chances)]
        source, shrink = cached_picture(item.file)
        x0, y0, x1, y1 = (item.boxes_xyxy[index] * shrink).astype(int)
        margin = min(14, x0, y0, source.shape[1] - x1, source.shape[0] - y1)
        patch = source[y0 - margin : y1 + margin, x0 - margin : x1 + margin]
        zoom = len(picture) / 640 * log_uniform(rng, 0.7, 1.8) * max(scale, 0.5) * np.exp(rng.normal(0, 0.15, 2))
        width, height = np.maximum(patch.shape[1::-1] * zoom, 6).astype(int)
        patch = resized(patch, width, height).astype(np.float32) + 4
        rim = np.ones((height, width, 3), np.float32)
        rim[2:-2, 2:-2] = 0.02
        coarse = [cv2.resize(part, (8, 8), interpolation=cv2.INTER_AREA) for part in (patch * rim, rim)]
        around = cv2.resize(blurred(coarse[0], 1.5) / blurred(coarse[1], 1.5), (width, height))
        fades = [
            np.minimum(np.minimum(np.arange(side), np.arange(side)[::-1]) / (1.5 + side * 0.1), 1)
            for side in (height, width)
        ]
        harmless.shade(picture, 1 + (patch / around - 1) * np.outer(*fades)[..., None] * rng.uniform(0.9, 1.5), x, y)
        half = np.array([x1 - x0, y1 - y0]) * zoom / 2
        left, top, right, bottom = np.clip(
            np.add((x, y, x, y), np.concatenate([-half, half])), 0, len(picture)
        ).tolist()
        return item.labels[index], (left, top, right, bottom) if min(right - left, bottom - top) > 3 else None


def _oblongness(item: BoxedPicture) -> float:
    """The detector keeps a picture's area, so an oblong one's longer side gets more pixels."""
    sides = cached_picture(item.file)[0].shape[:2]
    return float(np.sqrt(max(sides) / min(sides)))


def _has_small_damage(item: BoxedPicture) -> bool:
    return bool(((item.boxes_xyxy[:, 2:] - item.boxes_xyxy[:, :2]).max(axis=1) < 70).any())


def _graftable(box: Array) -> bool:
    width, height = box[2:] - box[:2]
    return bool(box.min() >= 4 and box.max() <= 636 and max(width, height) >= 24 and width * height < 70_000)


def _stands_out(before: Array, after: Array) -> bool:
    return bool(np.count_nonzero(cv2.absdiff(before, after) > 20) > 30)

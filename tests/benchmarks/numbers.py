"""python -m tests.benchmarks.numbers DATA [PASSES]: numbers in held-out faces, branded on real sound belts."""

import sys
from collections import Counter
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from inference.belt.number_watch import NumberWatch
from inference.belt.odometer import Spot
from inference.belt.plane import FLAT_WIDTH, BeltPlane
from inference.belt.view import Surface
from inference.pictures import picture_files, read_picture
from inference.simulation import harmless
from inference.simulation.glyphs import lettered
from inference.training.samples.camera_effects import add_grain, compressed
from inference.training.samples.faces import font_faces
from inference.types import Edges, Line
from inference.vision.models import Models
from inference.vision.numbers import NumberFinder, levelled, proposals

LOOKS, ROWS, STEP = 4, 448, 96
SQUARE = Edges(Line((0, 0), (0, 1)), Line((512, 0), (512, 1)))
PLANE = BeltPlane(2 * ROWS, 512, 0, 1, 0, ROWS)


def sound_belts(data, models):
    for file in (file for folder in sorted(data.glob("clean/val_*")) for file in picture_files(folder)):
        picture = read_picture(file)
        if edges := models.edges.find(picture):
            yield cv2.resize(BeltPlane.of(edges, picture.shape, 60).flatten(picture, edges, (2, 2)), (512, 2 * ROWS))


def main(data, passes):
    models, faces, rng, tally = Models(), font_faces(held_out=True), np.random.default_rng(0), Counter()
    belts = list(sound_belts(data, models))
    for _ in range(passes):
        text, turn = str(rng.integers(1, 10 ** rng.integers(1, 5))), int(rng.choice([0, 0, 1, 2, 3]))
        ink, scale = (
            np.rot90(lettered(faces[rng.integers(len(faces))], text), -turn),
            rng.uniform(0.055, 0.1) * 512 / 48,
        )
        width, height = round(min(ink.shape[1] * scale, 140)), round(min(len(ink) * scale, 150))
        contrast = rng.choice([-1, -1, 1.5]) * rng.uniform(0.18, 0.45)
        brand = cv2.blur(
            harmless.branded(ink, width, height, contrast, rng.uniform(0, 0.2)), (1, int(rng.integers(1, 5)))
        )
        inset, first_row = width / 2 + rng.uniform(18, 160 - width), height / 2 + rng.uniform(20, 140)
        cover = belts[rng.integers(len(belts))]
        # The light stays where it is in the picture; the rubber's detail travels with the number.
        light = (
            cv2.resize(
                cv2.GaussianBlur(cv2.resize(cover, (128, 224)).astype(np.float32), (0, 0), 2), cover.shape[1::-1]
            )
            + 1
        )
        detail = np.vstack([(cover / light)[::-1], cover / light])
        watch = NumberWatch(NumberFinder(models.digits, 90 * turn), count(1), seen_once=False)
        for look in range(LOOKS):
            moved = 2 * STEP * look
            fine, centres = (
                cv2.convertScaleAbs(detail[2 * ROWS - moved : 4 * ROWS - moved] * light),
                [(x, first_row + moved) for x in (inset, 512 - inset)],
            )
            for x, y in centres:
                harmless.shade(fine, brand, x, y)
            fine = compressed(np.vstack([add_grain(rng, half, 1.5) for half in np.split(fine, 2)]), 85)
            surface = Surface(fine, SQUARE, PLANE, Spot(look * STEP / FLAT_WIDTH))
            found = watch.look(surface, lambda _: True)
            for stage, boxes in (
                ("saliency", [boxes[0] for boxes in proposals(levelled(surface.grey))]),
                ("network", [surface.flat_box(seen) for seen in found]),
            ):
                hits = np.array(
                    [[x0 < x / 2 < x1 and y0 < y / 2 < y1 for x, y in centres] for x0, y0, x1, y1 in boxes], bool
                ).reshape(-1, 2)
                if stage == "network":
                    hits &= np.array([seen.label == text for seen in found], bool)[:, None]
                tally.update(
                    {
                        (stage, "due"): 2,
                        (stage, "found"): hits.any(axis=0).sum(),
                        (stage, "given"): len(boxes),
                        (stage, "right"): hits.any(axis=1).sum(),
                    }
                )
        marks = [mark.number == int(text) for mark in watch.leave(np.inf, -np.inf)]
        tally.update(
            {
                ("pass", "due"): 1,
                ("pass", "found"): any(marks),
                ("pass", "given"): len(marks),
                ("pass", "right"): sum(marks),
            }
        )
    print(f"{passes} passes, {len(faces)} faces, {len(belts)} belts")
    for stage in ("saliency", "network", "pass"):
        due, found, given, right = (tally[stage, name] for name in ("due", "found", "given", "right"))
        print(f"{stage}: recall {found / due:.2%}, precision {right / given:.2%}")


main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1000)

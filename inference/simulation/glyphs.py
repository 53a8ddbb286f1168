"""Digits made of pen strokes, so that endless faces can be drawn without any font file."""

import cv2
import numpy as np
from numpy.random import Generator

from inference.types import Array

# Each digit has several forms. A form is strokes (split by "|") of "xy" points on a grid
# 0-8 across and 0-c (hexadecimal) down; a point marked "~" is a corner that gets rounded.
_FORMS = {
    "0": ("40 ~80 ~8c ~0c ~00 40",),
    "1": ("40 4c", "13 50 5c", "22 40 4c | 1c 7c", "10 40 4c | 0c 8c", "10 40 4c | 0c 8c 88"),
    "2": ("03 ~00 ~80 ~85 0c 8c", "00 ~80 ~86 ~06 0c 8c", "02 ~10 ~80 ~85 ~08 0c 8c", "01 ~30 ~80 ~84 ~09 0c 8c"),
    "3": (
        "02 ~00 ~80 ~86 36 ~86 ~8c ~0c 0a",
        "00 80 35 ~85 ~8c ~0c 0a",
        "00 ~80 ~86 26 ~86 ~8c 0c",
        "00 70 35 ~85 ~8c 0c",
    ),
    "4": ("6c 60 09 89", "40 09 89 | 65 6c", "00 08 88 | 63 6c", "10 07 87 | 70 7c"),
    "5": ("80 10 05 ~85 ~8c ~0c 0a", "80 00 05 ~85 ~8c 0c", "70 10 16 ~24 ~84 ~8c ~1c 0a"),
    "6": ("82 ~80 ~00 ~0c ~8c ~85 ~05 08", "50 ~06 ~0c ~8c ~85 25", "20 00 ~0c ~8c ~87 07", "60 ~00 ~0c ~8c ~85 05"),
    "7": ("00 80 3c", "02 00 80 ~45 3c", "02 00 80 83 47 4c", "00 80 82 2c", "02 00 80 83 55 5c", "03 00 80 84 56 5c"),
    "8": (
        "46 ~16 ~10 ~70 ~76 46 ~86 ~8c ~0c ~06 46",
        "45 ~15 ~10 ~70 ~75 45 ~85 ~8c ~0c ~05 45",
        "46 ~06 ~00 ~80 ~86 46 ~86 ~8c ~0c ~06 46",
    ),
    "9": ("0a ~0c ~8c ~80 ~00 ~07 ~87 84", "3c ~86 ~80 ~00 ~07 67", "6c 8c ~80 ~00 ~05 85", "2c ~8c ~80 ~00 ~07 87"),
}
# Embossing dies favour straight strokes: a 1 on a foot, and a 7 with an upright stem.
_BOXY_FORMS = {
    "1": _FORMS["1"][3:],
    "2": _FORMS["2"][1:2],
    "3": _FORMS["3"][2:3],
    "4": ("00 08 88 | 63 6c", "10 18 88 | 74 7c"),
    "5": _FORMS["5"][1:2],
    "6": _FORMS["6"][2:3],
    "7": ("02 00 80 83 55 5c", "02 00 70 73 55 5c", "01 00 70 74 46 4c", "02 00 70 73 64 6c", "02 00 80 84 46 4c"),
    "9": _FORMS["9"][2:3],
}
GLYPH_HEIGHT = 48


def stroke_face(rng: Generator, boxy: bool = False) -> dict[str, Array]:
    """One face: an ink mask, `GLYPH_HEIGHT` rows high, for each digit."""
    pen, roundness = int(rng.integers(3, 10)), float(rng.choice([rng.uniform(0.6, 3), rng.uniform(3, 5.5)]))
    roundness = min(roundness, 2) if boxy else roundness
    scale = np.array([rng.uniform(2.2, 3.6), (GLYPH_HEIGHT - pen - 2) / 12])
    face, proportional = {}, rng.random() < 0.5
    for digit, forms in (_FORMS | _BOXY_FORMS if boxy else _FORMS).items():
        ink = np.zeros((GLYPH_HEIGHT, int(8 * scale[0]) + pen + 3), np.uint8)
        for stroke in forms[rng.integers(len(forms))].split("|"):
            path = _rounded(stroke.split(), roundness) * scale + pen / 2 + 0.5
            cv2.polylines(ink, [(path * 16).astype(np.int32)], False, 255, pen, cv2.LINE_AA, 4)
        x, _, width, _ = cv2.boundingRect(ink)
        face[digit] = ink[:, x : x + width] if proportional else ink
    return face


def lettered(face: dict[str, Array], text: str, gap_px: int = 6) -> Array:
    """The text's ink, from 0 to 1."""
    gap = np.zeros((GLYPH_HEIGHT, gap_px), np.uint8)
    return np.hstack([part for digit in text for part in (gap, face[digit])][1:]).astype(np.float32) / 255


def _rounded(words: list[str], radius: float) -> Array:
    points = np.array([[int(word[-2], 16), int(word[-1], 16)] for word in words], float)
    corners = [word.startswith("~") for word in words]
    share = np.linspace(0, 1, 7)[:, None]
    path = []
    for index, point in enumerate(points):
        if not corners[index]:
            path.append(point[None])
            continue
        ends = []
        for neighbour in (index - 1, index + 1):
            leg = points[neighbour] - point
            ends.append(point + leg * min(0.5 if corners[neighbour] else 1.0, radius / np.hypot(*leg)))
        path.append((1 - share) ** 2 * ends[0] + 2 * share * (1 - share) * point + share**2 * ends[1])
    return np.concatenate(path)

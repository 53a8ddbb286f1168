"""Digit faces from the machine's fonts and from pen strokes."""

import zlib
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from inference.simulation.glyphs import GLYPH_HEIGHT
from inference.types import Array

Face = dict[str, Array]
_FONT_FOLDERS = (Path("/usr/share/fonts"), Path("C:/Windows/Fonts"))
_NOT_FOR_MARKING = ("ferrite", "symbol", "d050000l", "icons", "awesome", "math", "dings")


def font_faces(held_out: bool = False) -> list[Face]:
    """One font family in six is held out of training, to measure on."""
    faces = []
    for file in sorted({file for folder in _FONT_FOLDERS for file in folder.rglob("*.[ot]tf")}):
        if any(word in file.name.lower() for word in _NOT_FOR_MARKING):
            continue
        font = ImageFont.truetype(file, 72)
        family = (font.getname()[0] or "").split()[0]
        if (zlib.crc32(family.encode()) % 6 == 0) == held_out and (face := _rendered(font)):
            faces.append(face)
    return faces


def _rendered(font: ImageFont.FreeTypeFont) -> Face | None:
    sheets = []
    for digit in "0123456789":
        sheet = Image.new("L", (130, 130))
        ImageDraw.Draw(sheet).text((20, 100), digit, 255, font, anchor="ls")
        sheets.append(np.array(sheet))
    boxes = np.array([cv2.boundingRect(sheet) for sheet in sheets])
    top, bottom = boxes[:, 1].min(), (boxes[:, 1] + boxes[:, 3]).max()
    # Old-style figures, hairlines and missing glyphs are never used for marking.
    if (
        boxes[:, 3].min() < max(20, 0.85 * (bottom - top))
        or sheets[0].sum() < 255 * 300
        or np.array_equal(sheets[0], sheets[1])
    ):
        return None
    scale = GLYPH_HEIGHT / (bottom - top)
    return {
        str(digit): cv2.resize(
            sheet[top:bottom, x : x + width], (max(2, round(width * scale)), GLYPH_HEIGHT), interpolation=cv2.INTER_AREA
        )
        for digit, (sheet, (x, _, width, _)) in enumerate(zip(sheets, boxes, strict=True))
    }


def stencilled(rng: Generator, face: Face) -> Face:
    """The face with the bridges that hold a stencil together."""
    bridge, upright, cut = int(rng.integers(2, 6)), rng.random() < 0.7, {}
    for digit, glyph in face.items():
        ink, middle = glyph.copy(), int(glyph.shape[1] * rng.normal(0.5, 0.04)) - bridge // 2
        if upright and (digit in "0689" or (digit in "235" and rng.random() < 0.6)):
            for rows in np.array_split(np.arange(GLYPH_HEIGHT), 3):
                if rng.random() < 0.85:
                    ink[rows, middle : middle + bridge] = 0
        for _ in range(rng.integers(0, 2) if upright else rng.integers(1, 4)):
            row = rng.integers(6, GLYPH_HEIGHT - 9)
            ink[row : row + bridge, (np.s_[:middle], np.s_[middle:], np.s_[:])[rng.integers(3)]] = 0
        cut[digit] = ink
    return cut

"""An evaluation's figures, and its sheet of the worst mistakes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from inference.drawing import TRUTH, draw_result
from inference.pictures import read_picture
from inference.types import Array, FrameResult

_TILE = 320
_COLUMNS, _MOST_TILES = 6, 24


@dataclass(frozen=True)
class Mistake:
    badness: float
    file: Path
    caption: str
    found: FrameResult = field(default_factory=FrameResult)
    truth: FrameResult = field(default_factory=FrameResult)


@dataclass
class Evaluation:
    figures: dict[str, float] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)


def mistake_sheet(mistakes: Iterable[Mistake]) -> Array:
    """The truth is green, and what was found is orange."""
    worst = sorted(mistakes, key=lambda mistake: -mistake.badness)[:_MOST_TILES]
    sheet = np.zeros((_TILE * max(1, -(-len(worst) // _COLUMNS)), _TILE * _COLUMNS, 3), np.uint8)
    for index, mistake in enumerate(worst):
        picture = draw_result(draw_result(read_picture(mistake.file), mistake.truth, TRUTH), mistake.found)
        scale = min((_TILE - 4) / picture.shape[1], (_TILE - 24) / len(picture))
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        top, left = index // _COLUMNS * _TILE, index % _COLUMNS * _TILE
        sheet[top + 22 : top + 22 + len(picture), left : left + picture.shape[1]] = picture
        cv2.putText(sheet, mistake.caption, (left + 2, top + 16), 0, 0.5, (255, 255, 255), 1, cv2.LINE_AA)
    return sheet

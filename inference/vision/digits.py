"""Reads a crop of one upright number."""

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from inference.pictures import to_grey
from inference.types import Array
from inference.vision.runtime import Model, softmax

STRIP_WIDTH, STRIP_HEIGHT = 96, 32
GAP = 10
"""The network's class for "no digit here"."""
MOST_DIGITS = 4
_BEAM_WIDTH = 4
_LOOKS = ((1.15, 0.0), (1.25, 0.1), (1.05, -0.07), (0.92, 0.0), (1.45, 0.0))
"""A stretch and a margin for each: a doubtful crop is read again, looser, tighter, narrower and wider."""
_CERTAIN, _WORTH_ANOTHER_LOOK = 0.95, 0.5


@dataclass(frozen=True)
class Reading:
    text: str | None
    score: float


def to_strip(crop: Array, stretch: float = 1.15) -> Array:
    """The crop at the network's height and with standard contrast, padded on the right."""
    width = int(np.clip(round(crop.shape[1] * STRIP_HEIGHT / crop.shape[0] * stretch), 12, STRIP_WIDTH))
    method = cv2.INTER_AREA if len(crop) > 1.5 * STRIP_HEIGHT else cv2.INTER_LINEAR
    grey = cv2.resize(to_grey(crop).astype(np.float32), (width, STRIP_HEIGHT), interpolation=method)
    mean, spread = (float(value[0, 0]) for value in cv2.meanStdDev(grey))
    strip = np.full((STRIP_HEIGHT, STRIP_WIDTH), 128, np.uint8)
    strip[:, :width] = np.clip((grey - mean) * (40 / (spread + 0.5)) + 128, 0, 255)
    return strip


def _reframed(crop: Array, margin: float) -> Array:
    rows = round(margin * len(crop))
    return (
        cv2.copyMakeBorder(crop, rows, rows, rows, rows, cv2.BORDER_REPLICATE)
        if rows > 0
        else crop[-rows : len(crop) + rows]
    )


class DigitReader:
    def __init__(self, model: Model) -> None:
        self.model = model

    def read(self, crop: Array, min_score: float | None = None) -> Reading:
        """The text is None unless the network is sure enough of 1 to 4 digits."""
        least = self.model.card.threshold if min_score is None else min_score
        chances: defaultdict[str, float] = defaultdict(float)
        for looks, (stretch, margin) in enumerate(_LOOKS, 1):
            for text, chance in likely_texts(
                softmax(self.model.run(to_strip(_reframed(crop, margin), stretch))[:, 0])
            ).items():
                chances[text] += chance
            text = max(chances, key=chances.__getitem__)
            chance = min(1.0, chances[text] / looks)
            if chance > _CERTAIN or not text or chance < least * _WORTH_ANOTHER_LOOK:
                break
        if not text:
            return Reading(None, 0.0)
        return Reading(text if chance >= least else None, chance)


def likely_texts(chances: Array) -> dict[str, float]:
    """CTC beam search over (class, column) chances: a text's chance sums all its alignments."""
    if (blank := float(chances[GAP].prod())) > 0.5:
        return {"": blank}
    # For each text so far: the chances that it ends in a gap, and in its last digit.
    beams = {"": (1.0, 0.0)}
    # Of several sure gaps in a row, one says it all.
    sure_gap = chances[GAP] > 0.995
    for column in chances.T[~(sure_gap & np.roll(sure_gap, 1)) | (np.arange(len(sure_gap)) == 0)].tolist():
        grown: dict[str, list[float]] = {}
        likely = [(str(digit), chance) for digit, chance in enumerate(column[:GAP]) if chance > 0.01]
        for text, (in_gap, in_digit) in beams.items():
            grown.setdefault(text, [0, 0])[0] += (in_gap + in_digit) * column[GAP]
            for digit, chance in likely:
                repeats = text.endswith(digit)
                grown[text][1] += in_digit * chance * repeats
                if len(text) < MOST_DIGITS:
                    grown.setdefault(text + digit, [0, 0])[1] += (in_gap + in_digit * (not repeats)) * chance
        best = sorted(grown.items(), key=lambda beam: -sum(beam[1]))[:_BEAM_WIDTH]
        beams = {text: (ends[0], ends[1]) for text, ends in best}
    return {text: sum(ends) for text, ends in beams.items()}

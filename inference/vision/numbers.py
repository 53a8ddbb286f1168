"""Finds belt numbers on the flattened belt: saliency proposes, and the digit network decides."""

from collections import Counter
from collections.abc import Callable

import cv2
import numpy as np

from inference.pictures import turned
from inference.types import Array, Detection
from inference.vision.detector import overlaps
from inference.vision.digits import DigitReader

Region = tuple[int, int, int, int]
CloseUp = Callable[[slice, slice], Array]

STRIP_SHARE = 0.34
"""Numbers are looked for this far in from each edge."""
_MOST_PROPOSALS = 5
_SALIENT = 4.0
_OUTLINES = ((2.0, 0.12), (2.8, 0.3))
_FAINTEST = 0.004
_ROUGHEST = 2.0
_LEAST_CONTRAST = 0.018
_CERTAIN = 0.95
_LONGEST_PX = 90
_SURE = 0.6
_TURNS_DEG = (0, 180, 90, 270)
_VOTES_TO_SETTLE = 6


def usual_brightness(grey: Array) -> Array:
    """Of the rubber before and after each point, which holds the streaks and the uneven light."""
    coarse = cv2.resize(grey.astype(np.float32), (grey.shape[1], max(6, len(grey) // 16)), interpolation=cv2.INTER_AREA)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(coarse, ((5, 5), (0, 0)), mode="reflect"), 11, axis=0)
    return cv2.resize(np.sort(windows, axis=2)[..., 5], grey.shape[::-1])


def levelled(grey: Array, usual: Array | None = None) -> Array:
    """Brightness relative to the usual, so 0 on plain rubber."""
    usual = usual_brightness(grey) if usual is None else usual
    return np.asarray((grey - usual) / (usual + 6))


def strokes(level: Array) -> Array:
    """A levelled strip without what is broader than a digit's strokes, such as shadows, glare and stains."""
    half = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    broad = cv2.medianBlur(np.clip(half * 128 + 128, 0, 255).astype(np.uint8), 9).astype(np.float32) / 128 - 1
    fine = level - cv2.resize(broad, level.shape[::-1])
    # A lane that is rough from end to end, as the load is, would crowd the numbers out.
    rough = cv2.blur(np.sort(np.abs(fine[::4]), axis=0)[[len(fine) // 8]], (5, 1)) + _FAINTEST
    fine *= np.minimum(1, _ROUGHEST * np.sort(rough[0])[rough.size // 4] / rough) ** 3
    return np.asarray(fine - np.sort(fine, axis=1)[:, [fine.shape[1] // 2]] * 0.5)


def saliency(strip: Array) -> Array:
    """Spectral residual of a strip's strokes at half size, scaled so that plain rubber is near 1."""
    spectrum = np.fft.fft2(cv2.resize(strip, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    amplitude = np.abs(spectrum)
    # The floor keeps the whitening from lifting sensor noise to the level of the marks.
    local_mean = cv2.blur(np.log(amplitude + 3 * amplitude.mean() + 1e-6), (3, 3))
    salient = cv2.GaussianBlur(np.square(np.abs(np.fft.ifft2(spectrum * np.exp(-local_mean)))), (0, 0), 1.6)
    faintest = (_FAINTEST / (3 * amplitude.mean() + 1e-6)) ** 2
    return np.asarray(salient / (np.median(salient[::3, ::3]) + faintest))


def strip_columns(width: int) -> list[slice]:
    """The outermost columns are left out, since the edge itself stands out there."""
    rim, reach = round(width * 0.016), round(width * STRIP_SHARE) // 2 * 2
    return [slice(rim, reach), slice(width - reach, width - rim)]


def proposals(level: Array) -> list[list[Region]]:
    """Places that may hold a number, on a levelled belt about 256 px wide: for each, a wide and perhaps a tight box."""
    found = []
    for columns in strip_columns(level.shape[1]):
        strip = strokes(level[:, columns])
        salient = saliency(strip)
        for _ in range(_MOST_PROPOSALS):
            _, peak, _, (x, y) = cv2.minMaxLoc(salient)
            if peak < _SALIENT:
                break
            # A strong mark has a wide halo, so its own strength sets its outline.
            outlines = [_blob(salient, (x, y), max(floor, share * peak)) for floor, share in _OUTLINES]
            boxes = [box for outline in dict.fromkeys(outlines) if (box := _inked_box(strip, outline))]
            found += [(peak, [(x0 + columns.start, y0, x1 + columns.start, y1) for x0, y0, x1, y1 in boxes])] * bool(
                boxes
            )
            # After a sprawling outline, which may hide a number among stains, only the peak's core is wiped.
            x0, y0, x1, y1 = outlines[0] if outlines[0][3] - outlines[0][1] < 22 else outlines[-1]
            salient[max(0, y0 - 2) : y1 + 2, max(0, x0 - 2) : x1 + 2] = 0
    return [boxes for _, boxes in sorted(found, reverse=True)[:_MOST_PROPOSALS]]


def _blob(salient: Array, seed: tuple[int, int], least: float) -> Region:
    # Closing joins the digits of one number.
    marked = cv2.morphologyEx((salient > least).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.floodFill(marked, None, seed, (2,))[3]
    return x, y, x + width, y + height


def _inked_box(strip: Array, outline: Region) -> Region | None:
    """From the saliency map's pixels to the strip's, drawn in to the strokes; None if no number has that size."""
    x0, y0, x1, y1 = (2 * value for value in outline)
    ink = np.square(strip[y0:y1, x0:x1])
    (left, right), (top, bottom) = _inked(ink.sum(axis=0), 0.1), _inked(ink.sum(axis=1), 0.16)
    short, long = sorted((right - left, bottom - top))
    return (x0 + left, y0 + top, x0 + right, y0 + bottom) if short >= 3 and 9 <= long <= _LONGEST_PX else None


def _inked(profile: Array, share: float) -> tuple[int, int]:
    ordered = np.sort(profile)
    [inked] = (profile >= ordered[0] + share * (ordered[len(profile) * 5 // 6] - ordered[0])).nonzero()
    return int(inked[0]), int(inked[-1]) + 1


class NumberFinder:
    def __init__(self, reader: DigitReader, turn_deg: int | None) -> None:
        """`turn_deg` is how far the numbers are turned clockwise; None learns it from the numbers."""
        self._reader = reader
        self._turn_deg = turn_deg
        self._votes: Counter[int] = Counter()

    def find(self, flat_grey: Array, close_up: CloseUp, expected: list[Region]) -> list[Detection]:
        """Numbers on the flattened belt, read from close-ups at twice the size.

        `expected` are boxes where an earlier look leads one to expect a number, salient or not.
        """
        found, usual = [], usual_brightness(flat_grey)
        for rank, boxes in enumerate(proposals(levelled(flat_grey, usual)) + [[box] for box in expected]):
            readings = []
            for box in boxes:
                # A number cut short by the end of the view reads as another number.
                if box[1] < 3 or box[3] > len(flat_grey) - 3:
                    break
                if (crop := _crop(close_up, usual, box)) is not None and (
                    reading := self._read(crop, may_turn=rank < 2 and box == boxes[0])
                ):
                    readings.append(Detection(*reading, box))
                    if reading[1] > _CERTAIN:
                        break
            found += readings
        found = _fullest(found)
        return [
            seen
            for seen in found
            if seen.label.strip("1") or any(_are_twins(seen, other, flat_grey.shape[1]) for other in found)
        ]

    def _read(self, crop: Array, may_turn: bool) -> tuple[str, float] | None:
        leading_deg = max(_TURNS_DEG, key=self._votes.__getitem__) if self._turn_deg is None else self._turn_deg
        readings = {}
        for turn_deg in _TURNS_DEG if self._turn_deg is None and may_turn else (leading_deg,):
            reading = self._reader.read(turned(crop, -turn_deg % 360), _SURE)
            if reading.text:
                readings[turn_deg] = reading.text, reading.score
        # The network refuses turned numbers, except those like 6, 8 and 10 that are numbers either way up.
        if self._turn_deg is None and may_turn and len(readings) == 1:
            [(turn_deg, (text, score))] = readings.items()
            if score > 0.9 and text.strip("1") and (len(text) > 1 or text in "23457"):
                self._votes[turn_deg] += 1
                leading_deg = max(_TURNS_DEG, key=self._votes.__getitem__)
                if self._votes[turn_deg] >= max(_VOTES_TO_SETTLE, 0.8 * self._votes.total()):
                    self._turn_deg = turn_deg
        return readings.get(leading_deg)


def _crop(close_up: CloseUp, usual: Array, box: Region) -> Array | None:
    """Levelled, or a streak beside the number would read as a 1. None if it is too faint to be a mark."""
    x0, y0, x1, y1 = box
    margin = 2 + min(x1 - x0, y1 - y0) // 8
    rows, columns = slice(max(0, y0 - margin), y1 + margin), slice(max(0, x0 - margin), x1 + margin)
    if not usual[rows, columns].size:
        return None
    crop = close_up(rows, columns)
    crop = levelled(crop, cv2.resize(usual[rows, columns], crop.shape[::-1]))
    return crop * 255 if crop.std() > _LEAST_CONTRAST else None


def _fullest(readings: list[Detection]) -> list[Detection]:
    """Of readings that overlap, the one with most digits: the others are likely parts of it."""
    kept: list[Detection] = []
    for seen in sorted(readings, key=lambda seen: -(len(seen.label) + 4 * seen.score)):
        if not kept or overlaps(seen.box_xyxy, np.array([other.box_xyxy for other in kept])).max() < 0.1:
            kept.append(seen)
    return kept


def _are_twins(first: Detection, second: Detection, width: int) -> bool:
    """A bare stroke could be any scratch, so a number of 1s counts only if both edges carry it alike."""
    (x0, y0, x1, y1), (other_x0, other_y0, other_x1, other_y1) = first.box_xyxy, second.box_xyxy
    mirrored = abs((x0 + x1 + other_x0 + other_x1) / 2 - width) < 0.06 * width
    return first.label == second.label and mirrored and max(abs(y0 - other_y0), abs(y1 - other_y1)) <= 5

"""Sets validation pictures apart, so that near copies of the training pictures cannot flatter a model."""

import re
from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np

from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.pictures import read_picture, to_grey
from inference.types import Array
from inference.words import tr

_HELD_OUT = 0.2
_LEAST_PICTURES = 4
_SAME_LEVELS = 2.5
"""The root-mean-square difference below which two thumbnails are one picture."""


def split(items: Sequence[BoxedPicture]) -> tuple[list[BoxedPicture], list[BoxedPicture]]:
    """For training and for validation: by scene where several are named, else by time. Give them oldest first."""
    if len(items) < _LEAST_PICTURES:
        raise InputError(
            tr("training needs at least {least_pictures} labelled pictures; 50 are a good start").format(
                least_pictures=_LEAST_PICTURES
            )
        )
    held = _by_scene(items) or _by_time(items)
    training = [item for index, item in enumerate(items) if index not in held]
    candidates = [items[index] for index in sorted(held)]
    copied = are_copies(candidates, training)
    validation = [item for item, copy in zip(candidates, copied, strict=True) if not copy]
    if not validation:
        raise InputError(
            tr(
                "the latest pictures are all copies of earlier ones, so a new model could not be measured; add some"
                " that differ"
            )
        )
    return training + [item for item, copy in zip(candidates, copied, strict=True) if copy], validation


def are_copies(items: Sequence[BoxedPicture], others: Sequence[BoxedPicture]) -> list[bool]:
    """Also if flipped or turned. With a fixed camera only the labelled things differ, so those are compared too."""
    known = np.array([_fingerprint(other)[0] for other in others])
    energies, verdicts = np.square(known).sum(axis=1), []
    for item in items:
        views = _fingerprint(item)
        distances = energies + np.square(views).sum(axis=1)[:, None] - 2 * views @ known.T
        verdicts.append(bool(distances.min() < _SAME_LEVELS**2 * views.shape[1]))
    return verdicts


def _fingerprint(item: BoxedPicture) -> Array:
    """Thumbnails of its eight flips and turns, with its boxes marked."""
    grey = to_grey(read_picture(item.file))
    small = cv2.resize(grey, (32, 32), interpolation=cv2.INTER_AREA).astype(np.float64)
    for box in item.boxes_xyxy:
        x, y = np.minimum(box.reshape(2, 2).mean(axis=0) / grey.shape[::-1] * 8, 7).astype(int) * 4
        small[y : y + 4, x : x + 4] += 20
    return np.array([np.rot90(view, turns).ravel() for view in (small, small.T) for turns in range(4)])


def _by_scene(items: Sequence[BoxedPicture]) -> set[int]:
    scenes = defaultdict(list)
    for index, item in enumerate(items):
        scenes[item.scene].append(index)
    held: set[int] = set()
    if 1 < len(scenes) < len(items):
        for indices in reversed(scenes.values()):
            if len(held) < _HELD_OUT * len(items) and len(held) + len(indices) <= len(items) / 2:
                held.update(indices)
    return held if len(held) >= _HELD_OUT / 2 * len(items) else set()


def _by_time(items: Sequence[BoxedPicture]) -> set[int]:
    """The end of each series of names, such as patches_1, patches_2, so that no class is held out whole."""
    series = defaultdict(list)
    for index, item in enumerate(items):
        series[item.whole, re.split(r"\d", item.file.stem)[0]].append(index)
    long = [indices for indices in series.values() if len(indices) >= _LEAST_PICTURES]
    rest = sorted(index for indices in series.values() if len(indices) < _LEAST_PICTURES for index in indices)
    return {
        index for indices in (*long, rest) for index in indices[len(indices) - round(_HELD_OUT * len(indices)) :]
    } or {len(items) - 1}

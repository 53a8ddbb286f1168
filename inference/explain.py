"""What a model responds to, as a map to lay over the picture."""

from enum import StrEnum

import cv2
import numpy as np

from inference.belt.view import Surface
from inference.types import Array
from inference.vision.models import Models
from inference.vision.numbers import levelled, saliency, strip_columns, strokes
from inference.vision.runtime import sigmoid

_MAP_SIZE = (240, 135)


class Response(StrEnum):
    EDGES = "edges"
    DAMAGE = "damage"
    NUMBERS = "numbers"


def response_map(kind: Response, models: Models, picture: Array, surface: Surface | None) -> Array | None:
    """From 0 to 1, stretched over the whole picture. None where that model has no belt to look at."""
    if kind is Response.EDGES:
        return np.asarray(models.edges.look(picture)[0][:2].max(axis=0))
    if surface is None:
        return None
    if kind is Response.DAMAGE:
        flat = sigmoid(models.damage.detector.maps(surface.flat, scale=1)[0])
    else:
        level = levelled(surface.grey)
        flat = np.zeros_like(level)
        for columns in strip_columns(level.shape[1]):
            salient = np.clip(np.log(saliency(strokes(level[:, columns])) + 1e-3) / 3 - 0.2, 0, 1)
            flat[:, columns] = cv2.resize(salient, flat[:, columns].shape[::-1])
    y, x = (np.indices(_MAP_SIZE[::-1]) + 0.5) * np.divide(picture.shape[:2], _MAP_SIZE[::-1])[:, None, None]
    y += len(surface.picture) - len(picture)
    across, plane = surface.edges.across(x, y), surface.plane
    down = (plane.far - plane.ahead_at(y, across)) / plane.length
    return cv2.remap(
        flat,
        (across * flat.shape[1] - 0.5).astype(np.float32),
        (down * len(flat) - 0.5).astype(np.float32),
        cv2.INTER_LINEAR,
    )

"""Tasks that go on from a model's weights with a site's own pictures. Drawn ones are mixed in against forgetting."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from pathlib import Path

import numpy as np

from inference.belt.odometer import Spot
from inference.belt.plane import BeltPlane
from inference.belt.view import Surface
from inference.datasets import BoxedPicture, EdgedPicture, crops_of, tiles_of
from inference.errors import InputError
from inference.evaluation.comparison import Seen
from inference.pictures import encode_picture, read_picture
from inference.training.samples.boxed import Sample, clipped
from inference.training.samples.damage_samples import DamageSamples
from inference.training.samples.digit_samples import DigitSamples
from inference.training.samples.edge_samples import EdgeSamples
from inference.training.samples.foreign_samples import ForeignSamples
from inference.training.samples.materials import Materials
from inference.training.samples.steel_samples import SteelSamples, TileSamples
from inference.training.tasks.detector import DetectorTask
from inference.training.tasks.digits import DigitTask
from inference.training.tasks.edges import SIZE, EdgeTask
from inference.training.tasks.task import Task
from inference.training.tasks.tiles import TileTask
from inference.types import Array
from inference.vision.digits import MOST_DIGITS
from inference.vision.edges import CLEAR_BELT
from inference.vision.models import Models
from inference.vision.steel import VERDICTS, windows

_MOST_CLASSES = 50


def site_labels(name: str, base: Sequence[str], items: Sequence[BoxedPicture]) -> tuple[str, ...]:
    """A detector's classes, followed by the site's own. Refuses pictures that are labelled for another model."""
    given = {label for item in items for label in (item.whole, *item.labels) if label}
    if name == "edges" and all(item.lines is None for item in items):
        raise InputError("no picture has its edges labelled")
    if name == "digits" and (
        not given or not all(label.isascii() and label.isdigit() and len(label) <= MOST_DIGITS for label in given)
    ):
        raise InputError(f"each number must be labelled with its 1 to {MOST_DIGITS} digits")
    if name == "strip" and any(item.whole not in (None, *VERDICTS) for item in items):
        raise InputError("the class folders of strip tiles must be named clean and defect")
    if base and any(item.whole or item.lines is not None for item in items) and not any(item.labels for item in items):
        raise InputError(f"the {name} model learns from boxes, and these pictures have none")
    labels = (*base, *sorted({label for item in items for label in item.labels} - set(base))) if base else ()
    if len(labels) > _MOST_CLASSES:
        raise InputError(f"a model can have up to {_MOST_CLASSES} classes")
    return labels


def site_task(name: str, items: Sequence[BoxedPicture], labels: tuple[str, ...], models: Models, scratch: Path) -> Task:
    if name == "edges":
        edged = [EdgedPicture(item.file, item.scene, item.lines) for item in items if item.lines is not None]
        return EdgeTask(EdgeSamples(Materials(None), edged, SIZE))
    if name == "digits":
        return DigitTask(DigitSamples(Materials(None), [crop for item in items for crop in crops_of(item)]))
    if name == "strip":
        return TileTask(TileSamples([tile for item in items for tile in tiles_of(item)]))
    if name == "foreign":
        return DetectorTask(ForeignSamples(items, (), labels))
    if name == "steel":
        return DetectorTask(
            SteelSamples(_saved((piece for item in items for piece in _windows(item)), scratch), (), labels)
        )
    flat = _saved((piece for item in items for piece in _flattened(item, models)), scratch)
    return DetectorTask(DamageSamples(Materials(None), [*items, *flat], (), (), labels))


def _flattened(item: BoxedPicture, models: Models) -> Iterator[Sample]:
    """The belt as the station inspects it, in squares."""
    picture = read_picture(item.file)
    if (edges := models.edges.find(picture)) and edges.confidence >= CLEAR_BELT:
        surface = Surface(picture, edges, BeltPlane.of(edges, picture.shape, 60), Spot())
        boxes = 2 * np.reshape(
            [surface.flat_box(surface.sighting_in_picture(seen)) for seen in Seen.labelled(item).boxes], (-1, 4)
        )
        side = surface.fine.shape[1]
        for top in {0, max(0, len(surface.fine) - side)}:
            yield _cut(surface.fine, item.labels, boxes, 0, top, side, side)


def _windows(item: BoxedPicture) -> Iterator[Sample]:
    """Those with a defect, and a few without."""
    picture = read_picture(item.file)
    cuts = [
        _cut(picture, item.labels, item.boxes_xyxy, left, top, width, height)
        for (top, height), (left, width) in product(*map(windows, picture.shape[:2]))
    ]
    clean = [cut for cut in cuts if not cut.marks]
    yield from [cut for cut in cuts if cut.marks] + clean[:: 1 + len(clean) // 4]


def _cut(picture: Array, labels: Sequence[str], boxes: Array, left: int, top: int, width: int, height: int) -> Sample:
    return clipped(picture[top : top + height, left : left + width], labels, boxes - (left, top, left, top))


def _saved(samples: Iterable[Sample], folder: Path) -> list[BoxedPicture]:
    saved = []
    for index, sample in zip(count(), samples):
        (file := folder / f"{index}.png").write_bytes(encode_picture(sample.picture, ".png"))
        boxes = np.array([box for _, box in sample.marks], np.float32).reshape(-1, 4)
        saved.append(BoxedPicture(file, "", boxes, tuple(label for label, _ in sample.marks)))
    return saved

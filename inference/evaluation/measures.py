"""The figures of each model, on the `val*` parts of a data folder."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
lazy from faster_coco_eval import COCO, COCOeval_faster

from inference.datasets import BoxedPicture, clear_part, read_boxes, read_edges
from inference.evaluation.comparison import Seen, edge_miss_percent, judge
from inference.evaluation.findings import Evaluation, Mistake
from inference.pictures import picture_files, read_picture
from inference.progress import with_progress
from inference.simulation.debris import Debris, draw_debris
from inference.types import BOX_MODELS, SPLICE, Array, Box, Detection, Edges, FrameResult, Line
from inference.vision.detector import overlaps
from inference.vision.models import Models
from inference.vision.steel import VERDICTS


def evaluate(name: str, models: Models, data: Path) -> Evaluation:
    evaluation = Evaluation()
    MEASURES[name](models, data, evaluation)
    return evaluation


def evaluate_pictures(name: str, models: Models, items: list[BoxedPicture]) -> Evaluation:
    """On any labelled pictures, such as a site's."""
    evaluation = Evaluation()
    _count_errors(name, models, items, "", evaluation)
    if name in BOX_MODELS and any(item.labels for item in items):
        _measure_boxes(name, models, items, "", boxes := Evaluation())
        evaluation.figures |= boxes.figures
    return evaluation


def _measure_edges(models: Models, data: Path, evaluation: Evaluation) -> None:
    for labels in sorted(data.glob("edges/val*.json")):
        misses = []
        for item in read_edges(labels):
            picture = read_picture(item.file)
            edges = models.edges.find(picture)
            misses.append(miss := edge_miss_percent(edges, item.lines, picture.shape[1]))
            left, right = (Line.through(*line) for line in item.lines.tolist())
            evaluation.mistakes.append(
                Mistake(
                    miss,
                    item.file,
                    f"{item.scene}: {miss:.1f}% off",
                    FrameResult(edges),
                    FrameResult(Edges(left, right)),
                )
            )
        evaluation.figures[f"{labels.stem} median miss, % of picture width"] = float(np.median(misses))
        for limit in (1, 2):
            evaluation.figures[f"{labels.stem} within {limit}%"] = fmean(miss <= limit for miss in misses)


def _measure_digits(models: Models, data: Path, evaluation: Evaluation) -> None:
    for folder in sorted(data.glob("digits/val*/*/")):
        outcomes = []
        for file in picture_files(folder):
            reading, truth = models.digits.read(read_picture(file)), file.name.split("_")[0]
            outcomes.append("read exactly" if reading.text == truth else "misread" if reading.text else "unreadable")
            if reading.text != truth:
                evaluation.mistakes.append(Mistake(reading.score, file, f"{truth} read as {reading.text}"))
        for outcome in ("read exactly", "misread", "unreadable"):
            evaluation.figures[f"{folder.name} {outcome}"] = outcomes.count(outcome) / len(outcomes)


def _measure_damage(models: Models, data: Path, evaluation: Evaluation) -> None:
    for labels in sorted(data.glob("damage/val*.json")):
        _measure_boxes("damage", models, read_boxes(labels), f"{labels.stem} ", evaluation)
    for labels in sorted(data.glob("splice/val*.json")):
        items = read_boxes(labels)
        found = [models.find_boxes("damage", read_picture(item.file), 0.01) for item in items]
        evaluation.figures[f"splice {labels.stem} AP50 splice"] = _average_precision(items, found, SPLICE)
    for folder in sorted(data.glob("clean/val*/")):
        calls = {
            file: tuple(
                seen for seen in models.find_boxes("damage", read_picture(file)) if seen.label in ("tear", "hole")
            )
            for file in picture_files(folder)
        }
        evaluation.figures[f"{folder.name} sound belts called torn or holed"] = fmean(map(bool, calls.values()))
        evaluation.mistakes += [
            Mistake(seen[0].score, file, "sound belt", FrameResult(detections=seen))
            for file, seen in calls.items()
            if seen
        ]


def _measure_foreign(models: Models, data: Path, evaluation: Evaluation) -> None:
    for labels in sorted(data.glob("foreign/val*.json")):
        items, calls, caught = read_boxes(labels), [], defaultdict(list)
        _measure_boxes("foreign", models, items, f"{labels.stem} ", evaluation)
        for item in items:
            if part := clear_part(item):
                picture = read_picture(item.file)
                # Cut to few widths, since each needs a compiled network.
                ore = picture[:, int(part[0]) :][:, : int(part[2] - part[0]) // 100 * 100]
                calls.append(bool(models.foreign.find(ore, scale=models.foreign.fitting_scale(picture))))
                shape = ("tooth", "beam")[len(calls) % 2]
                caught[shape].append(_catches(models, picture, part, shape, np.random.default_rng(len(calls))))
        if calls:
            evaluation.figures[f"{labels.stem} object-free parts with a call"] = fmean(calls)
        evaluation.figures |= {f"{labels.stem} rendered {shape} caught": fmean(hits) for shape, hits in caught.items()}


def _catches(models: Models, picture: Array, clear: Box, shape: str, rng: np.random.Generator) -> bool:
    """Whether a drawn object is found on real ore."""
    length_px = len(picture) * rng.uniform(0.25, 0.5) * (1.5 if shape == "beam" else 1)
    debris = Debris(
        shape, (clear[0] + clear[2]) / 2, len(picture) * rng.uniform(0.35, 0.65), length_px, rng.uniform(0, 6.3)
    )
    truth = np.array([draw_debris(rng, picture, debris, rng.uniform(0, 0.25)) or (0, 0, 0, 0)])
    return any(overlaps(found.box_xyxy, truth)[0] > 0.3 for found in models.find_boxes("foreign", picture))


def _measure_steel(models: Models, data: Path, evaluation: Evaluation) -> None:
    for labels in sorted(data.glob("steel/val*.json")):
        _measure_boxes("steel", models, read_boxes(labels), f"{labels.stem} ", evaluation)


def _measure_strip(models: Models, data: Path, evaluation: Evaluation) -> None:
    for folder in sorted(data.glob("strip/val*/")):
        items = [
            BoxedPicture(file, "", np.zeros((0, 4)), (), whole=verdict)
            for verdict in VERDICTS
            for file in picture_files(folder / verdict)
        ]
        _count_errors("strip", models, items, f"{folder.name} ", evaluation)


def _count_errors(name: str, models: Models, items: list[BoxedPicture], part: str, evaluation: Evaluation) -> None:
    judged = [judge(name, models, item) for item in with_progress(items)]
    evaluation.figures[f"{part}pictures without an error"] = fmean(not seen.errors for seen in judged)
    evaluation.figures[f"{part}errors"] = sum(seen.errors for seen in judged)
    evaluation.mistakes += [
        Mistake(seen.errors, item.file, item.file.name, seen.result, Seen.labelled(item).result)
        for item, seen in zip(items, judged, strict=True)
        if seen.errors
    ]


def _measure_boxes(name: str, models: Models, items: list[BoxedPicture], part: str, evaluation: Evaluation) -> None:
    threshold = models.bundle("opinion" if name == "damage" else name).card.threshold
    found = [models.find_boxes(name, read_picture(item.file), 0.01) for item in with_progress(items)]
    labels = sorted({label for item in items for label in item.labels})
    precisions = {f"{part}AP50 {label}": _average_precision(items, found, label) for label in labels}
    evaluation.figures |= precisions | {f"{part}mAP50": fmean(precisions.values())}
    evaluation.figures[f"{part}AP50 any class"] = _average_precision(items, found, None)
    pointed = defaultdict(list)
    for item, detections in zip(items, found, strict=True):
        if not item.labels:
            continue
        acted_on = tuple(seen for seen in _distinct(detections) if seen.score >= threshold)
        pointed[item.scene].append(
            bool(acted_on) and any(_points_at(acted_on[0].box_xyxy, box) for box in item.boxes_xyxy)
        )
        if not pointed[item.scene][-1] and pointed[item.scene].count(False) <= (2 if len(pointed) > 1 else 24):
            badness, caption = acted_on[0].score if acted_on else 0.5, f"{part}{item.scene}: missed"
            evaluation.mistakes.append(
                Mistake(badness, item.file, caption, FrameResult(detections=acted_on), Seen.labelled(item).result)
            )
    evaluation.figures[f"{part}best box on the {'object' if name == 'foreign' else 'damage'}"] = fmean(
        map(fmean, pointed.values())
    )


def _distinct(detections: list[Detection]) -> list[Detection]:
    """Each box of damage once, under its likeliest class."""
    boxes: dict[Box, Detection] = {}
    for seen in detections:
        boxes.setdefault(seen.box_xyxy, seen)
    return [seen for seen in boxes.values() if seen.label != SPLICE]


def _points_at(found: Box, truth: Array) -> bool:
    """Centred on the damage and of about its size."""
    corners = np.reshape(found, (2, 2))
    centre, ratio = corners.mean(axis=0), np.prod(corners[1] - corners[0]) / np.prod(truth[2:] - truth[:2])
    return bool((truth[:2] <= centre).all() and (centre <= truth[2:]).all() and 0.1 <= ratio <= 4)


def _average_precision(items: list[BoxedPicture], found: list[list[Detection]], label: str | None) -> float:
    """COCO's AP at an overlap of 0.5, for one class or for any."""

    def mark(image: int, box: Box | list[float]) -> dict[str, object]:
        x0, y0, x1, y1 = box
        return {
            "image_id": image,
            "category_id": 1,
            "bbox": [x0, y0, x1 - x0, y1 - y0],
            "area": (x1 - x0) * (y1 - y0),
            "iscrowd": 0,
        }

    truths = [
        mark(image, box)
        for image, item in enumerate(items)
        for box, name in zip(item.boxes_xyxy.tolist(), item.labels, strict=True)
        if label in (None, name)
    ]
    guesses = [
        mark(image, seen.box_xyxy) | {"score": seen.score}
        for image, detections in enumerate(found)
        for seen in (_distinct(detections) if label is None else detections)
        if label in (None, seen.label)
    ]
    if not guesses:
        return 0.0
    images = [{"id": image} for image in range(len(items))]
    truth = COCO(
        {
            "images": images,
            "annotations": [box | {"id": index} for index, box in enumerate(truths, 1)],
            "categories": [{"id": 1}],
        }
    )
    scoring = COCOeval_faster(truth, truth.loadRes(guesses), "bbox")
    scoring.run()
    return float(scoring.stats[1])


MEASURES: dict[str, Callable[[Models, Path, Evaluation], None]] = {
    "edges": _measure_edges,
    "damage": _measure_damage,
    "opinion": _measure_damage,
    "digits": _measure_digits,
    "foreign": _measure_foreign,
    "steel": _measure_steel,
    "strip": _measure_strip,
}

"""YOLO: a text file of boxes or polygons for each picture, and the classes in data.yaml or classes.txt."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import yaml

from app.files import read_text
from app.teaching.formats.common import LabelSet, Mark, PictureIndex, class_name, labelled, number
from inference.errors import InputError
from inference.pictures import picture_size
from inference.progress import with_progress
from inference.words import tr

_NAME_LISTS = ("classes.txt", "obj.names")
_NOT_LABELS = re.compile(r"(classes|train|val|valid|test|trainval|readme.*|licen[cs]e)\.txt", re.IGNORECASE)


def label_files(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if file.suffix.lower() == ".txt" and not _NOT_LABELS.fullmatch(file.name)]


def read_yolo(files: Sequence[Path], index: PictureIndex) -> LabelSet:
    found, names, claimed = LabelSet(), _names(files), set()
    for file in with_progress(label_files(files)):
        with found.reading(file):
            if (picture := index.find(file)) is None:
                raise InputError(tr("its picture is missing"))
            claimed.add(picture)
            size = picture_size(picture)
            lines = [
                (count, line.partition("#")[0].strip()) for count, line in enumerate(read_text(file).splitlines(), 1)
            ]
            found.pictures.append(
                labelled(
                    picture, size, [_mark(count, line, names, size) for count, line in lines if line.strip(",; \t")]
                )
            )
    # By this format's convention, a picture with no label file shows nothing.
    found.pictures += [labelled(picture, (1, 1), ()) for picture in index.files if picture not in claimed]
    return found


def _names(files: Sequence[Path]) -> dict[int, str] | None:
    for file in sorted(files, key=lambda file: (file.suffix.lower() not in (".yaml", ".yml"), len(file.parts))):
        if file.name.lower() in _NAME_LISTS:
            return dict(enumerate(class_name(line) for line in read_text(file).splitlines() if line.strip()))
        if file.suffix.lower() in (".yaml", ".yml"):
            try:
                # Every value stays text, or a class called "no" would become False and "037" an octal number.
                document = yaml.load(read_text(file).expandtabs(2).replace("\\", "/"), yaml.BaseLoader)
            except (yaml.YAMLError, RecursionError) as error:
                raise InputError(
                    tr("{file} is not valid YAML: {cause}").format(file=file, cause=" ".join(str(error).split())[:120])
                ) from error
            names = (
                {str(key).lower(): value for key, value in document.items()}.get("names")
                if isinstance(document, dict)
                else None
            )
            pairs = names.items() if isinstance(names, dict) else enumerate(names) if isinstance(names, list) else ()
            if not names or not (
                listed := {int(number(key)): class_name(name) for key, name in pairs if isinstance(name, str)}
            ):
                raise InputError(tr("{file} has no list of class names").format(file=file))
            return listed
    return None


def _mark(count: int, line: str, names: dict[int, str] | None, size: tuple[int, int]) -> Mark:
    # Commas separate the values only if nothing else does; otherwise they are decimal commas.
    words = line.replace(";", " ").replace(", ", " ").split()
    try:
        kind, *values = map(number, words if len(words) > 1 else line.split(","))
    except InputError as error:
        raise InputError(tr("line {count}: {cause}").format(count=count, cause=error)) from None
    if len(values) in (4, 5):
        x, y, width, height = values[:4]
        points = np.array([(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)])
    elif len(values) >= 6 and len(values) % 2 == 0:
        points = np.reshape(values, (-1, 2))
    else:
        raise InputError(
            tr("line {count} has {values} values, which make neither a box nor a polygon").format(
                count=count, values=len(values) + 1
            )
        )
    if not -0.5 <= points.min() <= points.max() <= 1.5:
        raise InputError(tr("line {count} is not in shares of the picture, from 0 to 1").format(count=count))
    if kind != int(kind) or kind < 0 or (names is not None and kind not in names):
        raise InputError(
            tr("line {count} has class {kind:g}, which is not in the list of names").format(count=count, kind=kind)
        )
    x0, y0, x1, y1 = np.concatenate([points.min(axis=0) * size, points.max(axis=0) * size]).tolist()
    return names[int(kind)] if names else f"class {kind:g}", (x0, y0, x1, y1)


def yolo_file(size: tuple[int, int], marks: Iterable[Mark], names: list[str]) -> bytes:
    lines = []
    for label, box in marks:
        near, far = np.reshape(box, (2, 2)) / size
        lines.append(
            " ".join([str(names.index(label)), *(f"{value:.6f}" for value in (*(near + far) / 2, *(far - near)))])
        )
    return "".join(line + "\n" for line in lines).encode()


def data_file(names: list[str]) -> bytes:
    return yaml.safe_dump(
        {"train": "images", "val": "images", "nc": len(names), "names": names}, allow_unicode=True
    ).encode()

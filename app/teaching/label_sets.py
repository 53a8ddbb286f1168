"""Imports a folder of labelled pictures in whatever format it has, and exports one in any."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from natsort import natsorted, ns

from app.files import file_name_for, write_whole
from app.teaching.formats import coco, voc, yolo
from app.teaching.formats.common import LabelSet, PictureIndex, class_name, labelled, marks_of
from inference.datasets import BoxedPicture, crops_of
from inference.errors import InputError
from inference.pictures import encode_picture, picture_size
from inference.progress import with_progress
from inference.words import tr

_MOST_FILES = 200_000


def read_labels(path: Path) -> LabelSet:
    """From a folder, a COCO file or a data.yaml."""
    if not path.exists():
        raise InputError(tr("{path} does not exist").format(path=path))
    folder = path if path.is_dir() else path.parent.parent if path.parent.name.lower() == "annotations" else path.parent
    files = list(islice(folder.rglob("*"), _MOST_FILES + 1))
    if len(files) > _MOST_FILES:
        raise InputError(
            tr("{folder} holds more than {most_files} files; choose the data set's own folder").format(
                folder=folder, most_files=_MOST_FILES
            )
        )
    files = [
        file for file in files if not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    ]
    files = natsorted(files, key=str, alg=ns.IGNORECASE)
    index = PictureIndex(files)
    jsons, xmls = ([file for file in files if file.suffix.lower() == suffix] for suffix in (".json", ".xml"))
    if path.suffix.lower() == ".json" and path.is_file():
        found = coco.read_coco([path], index)
    elif xmls:
        found = voc.read_voc(xmls, index)
    elif any(index.has(file) for file in yolo.label_files(files)):
        found = yolo.read_yolo(files, index)
    else:
        found = coco.read_coco(jsons, index) if jsons else _read_folders(folder, index)
    if not found.pictures:
        raise InputError(
            found.problems[0] if found.problems else tr("{path} holds no labelled pictures").format(path=path)
        )
    return found


def _read_folders(folder: Path, index: PictureIndex) -> LabelSet:
    found = LabelSet()
    for file in with_progress(index.files):
        if file.parent != folder:
            with found.reading(file):
                found.pictures.append(
                    replace(labelled(file, picture_size(file), ()), whole=class_name(file.parent.name))
                )
    return found


def write_labels(pictures: Sequence[BoxedPicture], folder: Path, form: str) -> LabelSet:
    """Into a new or empty folder. Returns what was written, and what the format could not hold."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(tr("{folder} is not empty; choose a new folder for the export").format(folder=folder))
    done, entries, stems = LabelSet(), [], set()
    names = sorted({label for item in pictures for label, _ in marks_of(item, exact_edges=True)})
    for count, item in enumerate(with_progress(pictures)):
        with done.reading(item.file):
            stem = item.file.stem if item.file.stem.lower() not in stems else f"{item.file.stem}-{count}"
            stems.add(stem.lower())
            size, name = picture_size(item.file), stem + item.file.suffix
            if form == "folders":
                _write_into_folders(item, folder, stem)
            elif item.whole and form != "coco":
                raise InputError(tr("it has a class but no box; export it as class folders or as COCO"))
            elif form == "voc":
                write_whole(
                    folder / "Annotations" / f"{stem}.xml", voc.voc_file(name, size, marks_of(item)), durable=False
                )
                _copy(item.file, folder / "JPEGImages" / name)
            else:
                if form == "yolo":
                    write_whole(
                        folder / "labels" / f"{stem}.txt", yolo.yolo_file(size, marks_of(item), names), durable=False
                    )
                _copy(item.file, folder / "images" / name)
                entries.append((f"images/{name}", size, item))
            done.pictures.append(item)
    if form == "coco":
        write_whole(folder / "labels.json", coco.coco_file(entries))
    elif form == "yolo":
        write_whole(folder / "data.yaml", yolo.data_file(names))
    return done


def _write_into_folders(item: BoxedPicture, folder: Path, stem: str) -> None:
    if item.whole:
        _copy(item.file, folder / file_name_for(item.whole) / (stem + item.file.suffix))
    elif not item.labels:
        raise InputError(tr("it has neither a class nor a box"))
    for count, (crop, label) in enumerate(() if item.whole else crops_of(item), 1):
        write_whole(folder / file_name_for(label) / f"{stem}-{count}.png", encode_picture(crop, ".png"), durable=False)


def _copy(file: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(file, copy)

"""Pascal VOC, as labelImg saves it: one XML file for each picture."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from app.files import read_text
from app.teaching.formats.common import LabelSet, Mark, PictureIndex, class_name, labelled, number
from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.pictures import picture_size
from inference.progress import with_progress
from inference.words import tr

_SIDES = ("xmin", "ymin", "xmax", "ymax")


def read_voc(files: Iterable[Path], index: PictureIndex) -> LabelSet:
    found = LabelSet()
    for file in with_progress(files):
        with found.reading(file):
            found.pictures.append(_read(file, index))
    return found


def _read(file: Path, index: PictureIndex) -> BoxedPicture:
    try:
        # The text is already decoded, and editors do not keep the declaration true.
        root = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", read_text(file)))
    except ElementTree.ParseError as error:
        raise InputError(tr("it is not valid XML: {cause}").format(cause=error)) from error
    for element in root.iter():
        element.tag = element.tag.lower()
    if root.tag != "annotation":
        raise InputError(tr("it is not a VOC annotation"))
    # Files get renamed in pairs, so the name inside is only the second choice.
    picture = index.find(file) or index.find(file, root.findtext("filename", "").strip())
    if picture is None:
        raise InputError(tr("its picture is missing"))
    size = picture_size(picture)
    stated = tuple(number(root.findtext(f"size/{side}") or 0) for side in ("width", "height"))
    if all(stated) and stated != size:
        raise InputError(
            tr("it is for a picture of {stated:g} by {stated2:g} pixels, but {name} has {size} by {size2}").format(
                stated=stated[0], stated2=stated[1], name=picture.name, size=size[0], size2=size[1]
            )
        )
    marks = []
    for thing in root.findall("object"):
        if missing := next((side for side in _SIDES if thing.find(f"bndbox/{side}") is None), None):
            raise InputError(tr("an object has no {missing}").format(missing=missing))
        x0, y0, x1, y1 = (number(thing.findtext(f"bndbox/{side}")) for side in _SIDES)
        marks.append((class_name(thing.findtext("name", "")), (x0, y0, x1, y1)))
    return labelled(picture, size, marks)


def voc_file(name: str, size: tuple[int, int], marks: Iterable[Mark]) -> bytes:
    def add(parent: ElementTree.Element, tag: str, **texts: object) -> ElementTree.Element:
        element = ElementTree.SubElement(parent, tag)
        for key, text in texts.items():
            ElementTree.SubElement(element, key).text = str(text)
        return element

    root = ElementTree.Element("annotation")
    ElementTree.SubElement(root, "filename").text = name
    add(root, "size", width=size[0], height=size[1], depth=3)
    for label, box in marks:
        add(add(root, "object", name=label, difficult=0), "bndbox", **dict(zip(_SIDES, map(round, box), strict=True)))
    ElementTree.indent(root, "\t")
    content: bytes = ElementTree.tostring(root, "utf-8")
    return content

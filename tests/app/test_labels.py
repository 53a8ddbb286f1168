import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from app.teaching.formats.common import labelled
from app.teaching.label_sets import read_labels, write_labels
from inference.errors import InputError
from inference.evaluation.split import split
from tests.support import beltwatch

MARKS = [
    ("tear", (10, 20, 50, 90)),
    ("划痕 <&>", (60, 5, 110, 30)),
    ("left_edge", (5, 0, 30, 100)),
    ("right_edge", (90, 0, 115, 100)),
]


def picture(file, seed=0):
    file.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(file, cv2.resize(np.random.default_rng(seed).integers(0, 255, (8, 8, 3), np.uint8), (120, 100)))
    return file


def gist(found):
    return [
        (item.labels, item.boxes_xyxy.round().tolist(), None if item.lines is None else item.lines.round().tolist())
        for item in found.pictures
    ]


@pytest.fixture
def exported(tmp_path):
    def export(form):
        items = [
            labelled(picture(tmp_path / f"{count}/belt.png"), (120, 100), marks)
            for count, marks in enumerate((MARKS, MARKS[:1], []))
        ]
        assert write_labels(items, tmp_path / form, form).problems == []
        return tmp_path / form

    return export


@pytest.mark.parametrize("form", ["voc", "yolo", "coco"])
@pytest.mark.parametrize(
    "saved_as",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace("tear", " TEAR").replace("names", "Names").encode("utf-16"),
        lambda text: text.replace("images/", "C:\\\\Data\\\\Images\\\\").encode(),
    ],
)
def test_labels_come_back_the_same_however_they_were_saved(exported, form, saved_as):
    folder = exported(form)
    for file in folder.rglob("*.*"):
        if file.suffix != ".png":
            file.write_bytes(saved_as(file.read_text()))
    found = read_labels(folder)
    assert found.problems == []
    assert sorted(gist(found), key=lambda item: len(item[0])) == [
        ((), [], None),
        (("tear",), [[10, 20, 50, 90]], None),
        (("tear", "划痕 <&>"), [[10, 20, 50, 90], [60, 5, 110, 30]], [[[30, 0], [5, 100]], [[90, 0], [115, 100]]]),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "0 0,5 0,5 0,2 0,4",
        "0,0.5,0.5,0.2,0.4",
        "0;0,5;0,5;0,2;0,4",
        "0\t.5\t.5\t.2\t.4\t0.9 # sure",
        "0 .4 .3 .6 .3 .5 .7",
    ],
)
def test_a_yolo_line_as_people_type_it(tmp_path, line):
    picture(tmp_path / "A.PNG")
    (tmp_path / "a.txt").write_text(line)
    (tmp_path / "classes.txt").write_text("Impact Damage\n")
    assert gist(read_labels(tmp_path)) == [(("impact",), [[48, 30, 72, 70]], None)]


@pytest.mark.parametrize(
    ("form", "name", "text", "cause"),
    [
        ("yolo", "labels/belt.txt", "9 .5 .5 .2 .2", "line 1 has class 9"),
        ("yolo", "labels/belt.txt", "\n0 50 50 20 20", "line 2 is not in shares"),
        ("yolo", "labels/belt.txt", "0 .5 nan .2 .2", "not a number"),
        ("voc", "Annotations/belt.xml", "<annotation><object>", "not valid XML"),
        ("voc", "Annotations/belt.xml", "<annotation><object><name>a</name></object></annotation>", "has no xmin"),
        (
            "voc",
            "Annotations/belt.xml",
            "<annotation><size><width>9</width><height>9</height></size></annotation>",
            "9 by 9",
        ),
        ("coco", "images/belt.png", "no picture", "not a readable picture"),
    ],
)
def test_a_bad_file_is_named_and_the_rest_is_kept(exported, form, name, text, cause):
    ((folder := exported(form)) / name).write_text(text)
    found = read_labels(folder)
    [problem] = found.problems
    assert (len(found.pictures), name.partition("/")[2] in problem, cause in problem) == (2, True, True)


def test_the_files_that_the_tools_saved(data, tmp_path):
    voc, yolo, polygons = (read_labels(data / "formats" / name) for name in ("voc", "yolo", "yolo_polygon"))
    assert [(len(found.pictures), found.problems) for found in (voc, yolo, polygons)] == [(6, []), (6, []), (2, [])]
    assert gist(voc)[2][1][0] == [43, 10, 106, 97]
    assert gist(yolo)[0] == (("tear",), [[231, 40, 366, 640]], None)
    assert gist(read_labels(data / "formats/yolo/data.yaml")) == gist(yolo)
    done = beltwatch("labels", data / "formats/voc", "--out", tmp_path / "crops", "--format", "folders")
    assert (done.returncode, done.stdout.split()[:2]) == (0, ["6", "pictures"])
    assert sorted(item.whole for item in read_labels(tmp_path / "crops").pictures) == sorted(
        label for item in voc.pictures for label in item.labels
    )


def test_an_edge_that_leans_inwards_survives_coco_and_is_refused_by_a_diagonal(tmp_path):
    item = replace(
        labelled(picture(tmp_path / "a.png"), (120, 100), ()),
        lines=np.array([[[5, 0], [30, 100]], [[90, 0], [115, 100]]], float),
    )
    write_labels([item], tmp_path / "coco", "coco")
    assert gist(read_labels(tmp_path / "coco"))[0][2] == item.lines.tolist()
    assert len(json.loads((tmp_path / "coco/labels.json").read_text())["annotations"]) == 2
    assert "leans inwards" in write_labels([item], tmp_path / "voc", "voc").problems[0]


def test_validation_is_later_or_another_scene_and_holds_no_copy(tmp_path):
    items = [labelled(picture(tmp_path / f"{index}.png", index), (120, 100), ()) for index in range(10)]
    assert split(items) == (items[:8], items[8:])
    scenes = [replace(item, scene=f"scene {index % 3}") for index, item in enumerate(items)]
    assert {item.scene for item in split(scenes)[1]} == {"scene 2"}
    cv2.imwrite(items[9].file, cv2.flip(cv2.imread(items[0].file), 1))
    assert split(items)[1] == [items[8]]
    with pytest.raises(InputError, match="all copies"):
        split([items[0]] * 10)

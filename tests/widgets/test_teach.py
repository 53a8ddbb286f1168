import json

import numpy as np
import pytest
from PySide6.QtCore import Qt

from app.site import SiteFile
from app.station.job import Job
from app.storage import edits
from app.storage.tables import State
from app.teaching.label_sets import read_labels
from app.teaching.training_run import can_train
from inference.evaluation.comparison import COMPARISON_FILE
from tests.support import DEMO_SITE, beltwatch, logged
from widgets import theme


@pytest.fixture
def teach(open_window, until, demo_video, tmp_path):
    (tmp_path / "site.toml").write_text(DEMO_SITE)
    window = open_window(Job.of(str(demo_video), SiteFile.load(tmp_path / "site.toml"), tmp_path / "log"))
    window.show_screen(window.teach)
    until(lambda: window.teach.lists.tabText(1) == "Labelled: 0" and window.desk.files.is_idle)
    return window.teach


def drag(qtbot, view, start, end):
    qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=view.to_widget(start).toPoint())
    qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=view.to_widget(end).toPoint())


def test_a_false_call_is_reviewed_and_boxes_are_drawn_fixed_and_exported(teach, until, qtbot, choose_file, tmp_path):
    recorder = teach.window().desk.workstation.recorder
    until(lambda: len([fault for fault in logged(recorder, kind="damage") if fault.place]) == 2)
    recorder.submit(edits.set_state, logged(recorder, kind="damage")[0].id, State.FALSE)
    until(lambda: teach.drafts.records and teach.drafts.records[0].title.endswith("False"))
    teach.drafts.selectRow(0)
    until(lambda: teach.editor.item)
    assert teach.editor.item.labels == ()
    teach.label.setCurrentText("Patch")
    drag(qtbot, teach.editor, (500, 300), (700, 420))
    teach.keep_button.click()
    until(lambda: teach.lists.tabText(1) == "Labelled: 1" and teach.editor.item and len(teach.drafts.records) == 1)
    assert len(teach.editor.item.labels) == 1, "the next draft comes with the system's box"
    teach.lists.setCurrentIndex(1)
    teach.labelled.selectRow(0)
    until(lambda: teach.editor.item and teach.editor.item.labels == ("patch",))
    drag(qtbot, teach.editor, (700, 420), (800, 500))
    for key in (Qt.Key.Key_Space, *[Qt.Key.Key_Down] * 2, Qt.Key.Key_Space):
        qtbot.keyClick(teach.editor, key)
    (out := choose_file(tmp_path / "out")).mkdir()
    teach.export("voc")
    until(lambda: teach.window().desk.files.is_idle)
    [item] = read_labels(out).pictures
    lowered = 2 * theme.em(0.8) / teach.editor.scale
    assert (item.labels, item.boxes_xyxy[0].tolist()) == (
        ("patch",),
        pytest.approx([500, 300, 800, 500 + lowered], abs=3),
    )


def test_edge_lines_are_proposed_on_frames_of_a_recording(teach, until, qtbot, choose_file, demo_video):
    teach.model.setCurrentIndex(teach.model.findData("edges"))
    until(lambda: not teach.label.isVisible())
    choose_file(demo_video)
    teach.add_recording()
    until(lambda: len(teach.drafts.records) == 50 and teach.editor.item)
    drag(qtbot, teach.editor, teach.editor.handles[1], (100, 700))
    teach.keep_button.click()
    until(lambda: teach.labelled.records)
    assert np.allclose(teach.labelled.records[0].lines[0, 1], (100, 700), atol=3)


@pytest.mark.skipif(not can_train(), reason="the train extra is not installed")
def test_train_cancel_resume_compare_activate_and_roll_back(teach, until, qtbot, asked, choose_file, data, tmp_path):
    window, training = teach.window(), teach.training
    choose_file(data / "formats/voc")  # steel, so every class is new to the damage model
    teach.import_folder()
    until(lambda: len(teach.labelled.records) == 6)
    training.minutes.addItem("short", 0.4)
    training.minutes.setCurrentText("short")
    run = tmp_path / "site-lessons/site/damage-run"
    until(training.train_button.isEnabled)
    training.train_button.click()
    qtbot.waitUntil(lambda: (run / "checkpoint.pt").exists() and training.cancel_button.isEnabled(), timeout=180_000)
    training.cancel_button.click()
    until(training.resume_button.isEnabled)
    training.resume_button.click()
    qtbot.waitUntil(training.compare_button.isEnabled, timeout=180_000)
    training.compare_button.click()
    until(lambda: teach.side_by_side.views[1].picture is not None)
    assert "patches" in json.loads((run / "model.json").read_text())["labels"]

    comparison = json.loads((run / COMPARISON_FILE).read_text())
    comparison["pictures"][0]["new"]["errors"] = 99
    (run / COMPARISON_FILE).write_text(json.dumps(comparison))
    refused = beltwatch("activate", "damage", run, "--site", tmp_path / "site.toml")
    assert (refused.returncode, "not activated" in refused.stderr) == (2, True)
    until(lambda: "99 with the new" in training.state.text())
    station = window.desk.workstation.station
    training.activate_button.click()
    asked(window).accept()
    until(lambda: training.in_use.text().startswith("In use: damage-") and training.roll_back_button.isEnabled())
    training.roll_back_button.click()
    until(lambda: window.desk.site_file.site.models.damage is None)
    assert (window.desk.workstation.station, station.failure) == (station, None)


def test_without_torch_the_install_command_is_named(teach, until):
    teach.training._can_train = False
    until(
        lambda: 'pip install ".[train]"' in teach.training.state.text() and not teach.training.train_button.isEnabled()
    )

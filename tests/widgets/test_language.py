import ast
import re
import subprocess
from contextlib import closing
from string import Formatter

import pytest
from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QMenu, QTabBar

from app.preferences import Preferences
from app.station.job import Job
from app.station.workstation import Workstation
from inference.words import install_translation, tr
from tests.support import Camera, beltwatch, needs
from tests.translations import SOURCES
from widgets import theme
from widgets.language import apply_language
from widgets.stage import Stage

NAMES_AND_UNITS = re.compile(
    r"Beltwatch|Basler|DEMO|Language|English|GigE|RTSP|HTTP|USB|COCO|VOC|YOLO|PDF|CSV|Excel|PIN|pfs|torch|rtsp\S+|Mono\d+|Bayer\w+|[BR]G[BR]8\w*|mm|dB|Hz|\{.*?\}"
)


@pytest.fixture
def chinese(qapp):
    apply_language(qapp, "zh_CN")
    yield
    apply_language(qapp, "en")
    install_translation(str)
    theme.apply_theme(qapp)


def fields(text):
    return sorted(part[1:] for part in Formatter().parse(text) if part[1])


def test_every_phrase_in_the_source_is_translated_with_its_fields(chinese):
    calls = [node for file in SOURCES for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]
    phrases = {
        call.args[0].value
        for call in calls
        if getattr(call.func, "id", "") in ("tr", "tr_later") and isinstance(call.args[0], ast.Constant)
    }
    assert len(phrases) > 700
    assert [
        phrase
        for phrase in phrases
        if not re.search("[\u4e00-\u9fff]", tr(phrase)) or fields(tr(phrase)) != fields(phrase)
    ] == []
    assert [tr(word) for word in ("Belt", "Off-track", "Tear", "Foreign object")] == ["输送带", "跑偏", "撕裂", "异物"]


def test_no_error_that_the_window_can_show_bypasses_translation():
    bare = [
        f"{file.name}:{node.lineno}"
        for file in SOURCES
        if not {"cli", "training", "checkup.py"} & set(file.parts[-4:])
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "").endswith("Error") and node.args
        if isinstance(node.args[0], ast.Constant | ast.JoinedStr)
        and re.search("[a-z] [a-z]", re.sub(r"\{.*?\}", "", ast.unparse(node.args[0])))
    ]
    assert bare == []


def test_the_menu_changes_language_and_look_while_inspection_goes_on(qapp, chinese, until):
    with closing(Workstation()) as workstation:
        workstation.watch(Job.of("demo", None, None))
        stage, station = Stage(qapp, workstation, Preferences(language="en")), workstation.station
        for start in "Light look", "简体中文":
            old = stage.window
            next(action for action in old.menu.findChildren(QAction) if action.text().startswith(start)).trigger()
            until(lambda old=old: stage.window is not old)
        window = stage.window
        texts = [part.text() for kind in (QLabel, QAbstractButton) for part in window.findChildren(kind)]
        texts += [action.text() for menu in window.findChildren(QMenu) for action in menu.actions()]
        texts += [box.itemText(index) for box in window.findChildren(QComboBox) for index in range(box.count())]
        texts += [bar.tabText(index) for bar in window.findChildren(QTabBar) for index in range(bar.count())]
        texts += [field.placeholderText() for field in window.findChildren(QLineEdit)]
        window.end()
        assert (workstation.station, theme.BASE.lightness() > 200) == (station, True)
    assert [text for text in texts if re.search("[A-Za-z]{2}", NAMES_AND_UNITS.sub("", text))] == []
    assert Preferences.load() == Preferences(language="zh_CN", light=True)


@needs("pdftotext")
def test_a_report_prints_chinese(qapp, recorder, tmp_path):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        pytest.skip("no Chinese font is installed")
    Preferences(language="zh_CN").save()
    Camera(recorder, name="主斜井").sees(3, 5)
    assert beltwatch("faults", "--data", recorder.reader.folder, "--out", tmp_path / "sheet.pdf").returncode == 0
    text = "".join(subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], text=True).split())
    assert all(phrase in text for phrase in ("输送带检修工单", "撕裂", "主斜井", "3号之后5.0m"))

from contextlib import closing

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from app.site import SiteFile
from app.station.job import Job
from app.storage.recorder import Recorder
from app.storage.tables import State
from inference.pictures import encode_picture
from tests.support import DEMO_SITE, Camera


@pytest.fixture
def window(open_window, until, tmp_path):
    """On a saved log of a 20 km belt, with no camera."""
    with closing(Recorder(tmp_path / "saved")) as recorder:
        camera = Camera(recorder, last_number=1000)
        for shade, (number, offset_m) in enumerate([(37, 12.4), (37, 12.4), (37, 14), (999, 3), (2, 3)]):
            camera.sees(number, offset_m, jpeg=encode_picture(np.full((40, 40, 3), 50 * shade, np.uint8)))
    opened = open_window(saved_log=tmp_path / "saved")
    opened.show_screen(opened.locate)
    until(lambda: len(opened.locate.table.records) == 4)
    return opened


def listed(window):
    return sorted(fault.id for fault in window.locate.table.records)


def pick(menu_button, text):
    next(action for action in menu_button.menu().actions() if action.text().startswith(text)).trigger()


def answer(question, *texts):
    for field, text in zip(question.findChildren(QLineEdit), texts, strict=False):
        field.setText(text)
    question.accept()


def test_typing_a_number_shows_what_is_there(window, until, qtbot):
    locate = window.locate
    qtbot.keyClicks(locate.search_bar.number, "037")
    until(lambda: listed(window) == [1, 2] and locate.fault and locate.fault.position.number == 37)
    until(lambda: len(locate.map.marks) == 2)
    qtbot.mouseClick(locate.map, Qt.MouseButton.LeftButton, pos=QPoint(round(locate.map.x_of(36 * 20 + 12.4)), 50))
    until(lambda: locate.fault.id == 1)
    assert (locate.detail.then.picture.mean(), locate.detail.now.picture.mean()) == (0, 50)
    locate.search_bar.number.setText("998-2")
    until(lambda: listed(window) == [3, 4])
    locate.search_bar.number.setText("3x")
    assert listed(window) == []


def test_the_map_zooms_from_the_whole_loop_to_a_metre(window, qtbot):
    belt_map = window.locate.map
    assert belt_map.span_m == 20_000
    qtbot.keyClicks(belt_map, "+" * 20)
    belt_map.grab()
    assert (belt_map.span_m, belt_map.from_m) == (1, pytest.approx(9999.5))


def test_every_change_is_kept_in_the_history(window, until, asked):
    locate = window.locate
    window.open_fault(1)
    until(lambda: locate.fault)
    locate.state_buttons[State.CONFIRMED].click()
    pick(locate.more_button, "Add a note")
    asked(window).findChild(QPlainTextEdit).setPlainText("<i>cords show</i>")
    asked(window).accept()
    pick(locate.more_button, "Correct")
    answer(asked(window), "37", "twelve")
    assert "not a plain number" in asked(window).problem.text()
    answer(asked(window), "37", "12,9")
    until(lambda: locate.detail.position.text().startswith("12.9 m after no. 37"))
    locate.table.select({1, 2})
    pick(locate.more_button, "Merge")
    asked(window).accept()
    pick(locate.belt_button, "Add a fault")
    answer(asked(window), "500", "1", "250", "80")
    until(lambda: listed(window) == [1, 3, 4, 5])
    window.open_fault(1)
    until(lambda: locate.fault and locate.fault.passes == 3)
    locate.state_buttons[State.REPAIRED].click()
    until(lambda: listed(window) == [3, 4, 5] and locate.fault.state == "repaired")
    events = [locate.detail.history.item(row).text().split("   ")[1] for row in range(1, locate.detail.history.count())]
    assert events == [
        "Confirmed",
        "Note: <i>cords show</i>",
        "Position corrected: 37 + 12.40 m > 37 + 12.90 m",
        "Merged into: 1",
        "Merged with: 2",
        "Repaired",
    ]


@pytest.mark.parametrize(("entry", "start"), [("Work sheet", b"%PDF"), ("Excel", b"PK"), ("CSV", b"\xef\xbb\xbfid,")])
def test_exports(window, until, choose_file, tmp_path, entry, start):
    file = choose_file(tmp_path / "export.out")
    pick(window.locate.export_button, entry)
    until(file.exists)
    assert file.read_bytes().startswith(start)


def test_a_resplice_reaches_the_log_and_the_site_file(open_window, until, asked, demo_video, tmp_path):
    (tmp_path / "east.toml").write_text("# east drift\n" + DEMO_SITE)
    window = open_window(Job.of(str(demo_video), SiteFile.load(tmp_path / "east.toml"), None))
    window.show_screen(window.locate)
    until(lambda: window.locate.map.belt)
    pick(window.locate.belt_button, "Record a re-splice")
    answer(asked(window), "39", "1", "2", "0.5")
    until(lambda: window.locate.map.belt.layout.length_m == 28.5 and window.desk.control.is_idle)
    assert SiteFile.load(tmp_path / "east.toml").site.belt.layout().gap_m(39) == 3.5
    assert (tmp_path / "east.toml").read_text().startswith("# east drift")


def test_the_countdown_gives_the_stop_cue(open_window, until):
    window = open_window(Job.of("demo", None, None))
    locate = window.locate
    window.show_screen(locate)
    locate.search_bar.number.setText("37")
    until(lambda: locate.fault)
    locate.bring_button.click()
    until(lambda: locate.countdown.order.text().startswith("Stop in"))
    until(lambda: "STOP NOW" in locate.countdown.order.text())
    # 0.7 s to react and 2 s of even slowing, from 2.5 m/s.
    assert 3.4 < float(locate.countdown.distance.text().split()[0]) <= 4.3

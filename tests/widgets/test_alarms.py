from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from app.alarms.board import AlarmState, Detail
from app.preferences import Preferences
from app.site import SiteFile
from app.station.job import Job
from tests.support import FedCamera
from widgets.overview import figures_text


def absent_cameras(folder, *names):
    return [
        Job(FedCamera(None), "fed", SiteFile().changed(name=name, alarms={"out_of_service": ["no_frames"]}), folder)
        for name in names
    ]


def test_an_alarm_shows_on_every_screen_and_is_answered_by_keyboard(open_window, until, qtbot, tmp_path):
    window = open_window(*absent_cameras(tmp_path, "<b>north</b>", "south"))
    north, south = window.desk.workstation.posts
    with qtbot.waitActive(window):
        window.activateWindow()
    north.alarms.occur("new_damage", Detail(label="hole"))
    south.alarms.occur("rip", Detail(size_mm=2400))
    until(lambda: [tile.shown.post for tile in window.overview.tiles] == [south, north])
    for index in range(window.tabs.count()):
        window.tabs.setCurrentIndex(index)
        until(lambda: window.banner.isVisible() and window.banner.title.text() == "▲ south · Rip: 2400 mm")
    assert ("Stop the belt" in window.banner.action.text(), window.banner.sounder.priority) == (True, 3)
    qtbot.keyClick(window, Qt.Key.Key_F8)
    until(lambda: window.banner.sounder.priority is None)
    qtbot.keyClick(window, Qt.Key.Key_F9)
    until(lambda: window.banner.title.text() == "◆ <b>north</b> · New damage: Hole")
    window.show_screen(window.overview)
    until(lambda: window.overview.tiles[1].shown.post is south)
    window.overview.tiles[1].click()
    assert (window.monitor.isVisible(), window.desk.site_file.name) == (True, "south")


def test_shelving_asks_for_a_reason_and_is_journalled(open_window, until, asked, choose_file, tmp_path):
    window = open_window(*absent_cameras(tmp_path, "north"))
    window.desk.workstation.post.alarms.occur("new_damage", Detail())
    window.show_screen(screen := window.alarms)
    until(
        lambda: (
            screen.table.selected
            and screen.table.selected[0].alarm.rule == "new_damage"
            and screen.shelve_button.isEnabled()
        )
    )
    screen.shelve_button.click()
    asked(window).accept()
    assert "reason" in asked(window).problem.text()
    asked(window).findChild(QLineEdit).setText("known, repair on Friday")
    asked(window).accept()
    until(
        lambda: window.banner.title.text() == "No alarms" and screen.table.selected[0].alarm.state is AlarmState.SHELVED
    )
    until(lambda: any(line.text == "known, repair on Friday" for line in screen.journal.records))
    file = choose_file(tmp_path / "shift.pdf")
    screen.report_button.click()
    asked(window).accept()
    until(lambda: file.exists() and file.read_bytes().startswith(b"%PDF"))


def test_closing_asks_first_and_enter_cancels(open_window, until, asked, qtbot, tmp_path):
    window = open_window(*absent_cameras(tmp_path, "north"))
    window.windowHandle().close()
    qtbot.keyClick(asked(window), Qt.Key.Key_Return)
    qtbot.wait(50)
    assert window.isVisible()
    window.windowHandle().close()
    asked(window).accept()
    until(lambda: not window.isVisible())


def test_a_pin_guards_the_set_up(open_window, asked, until, tmp_path):
    preferences = Preferences()
    preferences.set_pin("4711")
    preferences.save()
    window = open_window(Job.of("demo", None, None))
    window.wizard.start_button.click()
    for pin, opens in ("0000", False), ("4711", True):
        asked(window).findChild(QLineEdit).setText(pin)
        asked(window).accept()
        assert window.wizard.is_open == opens


def test_the_strip_demo_maps_its_coil(open_window, until):
    window = open_window(Job.of("demo:strip", None, None))
    until(lambda: figures_text(window.desk.workstation.post.readings()).startswith("Coil 1 · "))
    until(lambda: len(window.monitor.coil_map.marks) >= 2)
    assert (window.monitor.readouts.number.text(), window.monitor.gauge.isVisible()) == ("1", False)
    window.monitor.coil_map.fault_chosen.emit(window.monitor.coil_map.marks[0].id)
    until(lambda: window.locate.coil_map.isVisible() and window.locate.detail.position.text().startswith("Coil 1 + "))

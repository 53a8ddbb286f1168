import cv2
import pytest
from PySide6.QtCore import Qt

from app.files import home
from app.site import SiteFile
from app.station.job import Job, last_sites
from inference.belt.centring import Step
from inference.simulation.pose import Pose
from tests.installer_loop import rail_points
from tests.support import DEMO_SITE

LEFT = Qt.MouseButton.LeftButton


class Installer:
    def __init__(self, window, qtbot, until):
        self.window, self.wizard, self.view = window, window.wizard, window.wizard.setup.view
        self._qtbot, self._until = qtbot, until
        window.show_screen(window.wizard)

    def settle(self):
        self._until(lambda: self.window.desk.control.is_idle and self.view.picture is not None)
        self._qtbot.wait(300)

    def press(self, button):
        self._qtbot.mouseClick(button, LEFT)
        self.settle()

    def click(self, *points):
        for point in points:
            self._qtbot.mouseClick(self.view, LEFT, pos=self.view.to_widget(tuple(point)).toPoint())

    def drag(self, start, end):
        self._qtbot.mousePress(self.view, LEFT, pos=self.view.to_widget(start).toPoint())
        self._qtbot.mouseMove(self.view, self.view.to_widget(end).toPoint())
        self.view.grab()
        self._qtbot.mouseRelease(self.view, LEFT, pos=self.view.to_widget(end).toPoint())


@pytest.fixture
def installer(open_window, qtbot, until):
    return lambda job: Installer(open_window(job), qtbot, until)


def test_the_whole_wizard_from_the_demo_to_a_saved_site(installer, until, demo_video, choose_file, conveyor, tmp_path):
    person = installer(Job.of("demo", None, None))
    wizard, view = person.wizard, person.view
    person.press(wizard.start_button)

    wizard.camera.chooser.show_word(str(demo_video))
    person.press(wizard.next_button)
    assert wizard.problem.text() == "Give the site a name"
    person.window.desk.workstation.station.capture.pause(True)
    wizard.camera.name.setText("Main drift 2")
    person.press(wizard.camera.mask_button)
    person.click((1000, 10), (1270, 60))
    person.press(wizard.next_button)

    wizard.quality.exposure.setText("4000")
    wizard.quality.speed.setText("2,5")
    person.window.desk.workstation.station.capture.pause(False)
    until(lambda: wizard.quality.findings[3][0].text() == "▲ Motion blur: 10.0 mm")
    person.window.desk.workstation.station.capture.seek(0)
    person.press(wizard.next_button)

    person.click((200, 400), (1100, 400), (210, 480), (1090, 480))
    assert "too close" in wizard.problem.text()
    view.zoom_by(1.1)
    person.click(*rail_points(Pose())[::-1])
    until(lambda: wizard.centring.instruction == ("✓", "Centred"))
    person.window.desk.workstation.station.capture.seek(0)
    person.press(wizard.next_button)

    person.window.desk.workstation.station.capture.pause(True)
    person.settle()
    x, y = view.handles[3]
    person.drag((x, y), (x + 2, y))
    person.press(wizard.edges.teach_button)
    person.press(wizard.next_button)

    wizard.belt.facts.fields["width_mm"].setText("1000")
    wizard.belt.facts.fields["repair_station_m"].setText("12")
    wizard.belt.table.setPlainText("35 5\n36 five")
    person.press(wizard.next_button)
    assert "line 2" in wizard.problem.text().lower()
    wizard.belt.table.setPlainText("".join(f"{number};5,0\n" for number in range(35, 41)))
    person.window.desk.workstation.station.capture.seek(1)
    person.press(wizard.next_button)

    wizard.limits.fields[0].setText("120")
    person.press(wizard.next_button)
    assert "above the warning" in wizard.problem.text()
    cv2.imwrite(choose_file(tmp_path / "off.png"), conveyor.picture(20))
    person.press(wizard.limits.picture_button)
    assert float(wizard.limits.fields[0].text()) == pytest.approx(conveyor.scenario.drift_mm(20), abs=4)
    x, y = view.handles[1]
    person.drag((x, y), (x - 0.03 * conveyor.true_edges(0).width_at(y), y))
    person.drag(view.handles[0], (80, 540))
    person.press(wizard.next_button)

    record = choose_file(tmp_path / "commissioning.pdf")
    person.press(wizard.summary.save_button)
    assert record.read_bytes().startswith(b"%PDF")
    assert not (home() / "sites").exists()
    wizard.next_button.click()
    until(lambda: not wizard.is_open)

    site = SiteFile.load(*last_sites()).site
    assert (site.name, site.camera.source, len(site.camera.masks), len(site.taught)) == (
        "Main drift 2",
        str(demo_video),
        1,
        1,
    )
    assert (site.calibration.version, site.calibration.centre_line.x_at(720)) == (1, pytest.approx(640, abs=3))
    assert (site.belt.layout().length_m, site.belt.repair_station_m) == (30, 12)
    assert (site.offtrack.warning_mm, site.offtrack.reference_row) == (
        pytest.approx(39, abs=6),
        pytest.approx(0.75, abs=0.01),
    )
    until(lambda: person.window.desk.workstation.reader.belts())
    assert [(belt.name, belt.demo) for belt in person.window.desk.workstation.reader.belts()] == [
        ("Main drift 2", False)
    ]


def test_cancelling_leaves_the_site_as_it_was(installer, until, demo_video, tmp_path):
    (tmp_path / "site.toml").write_text(DEMO_SITE)
    person = installer(Job.of(str(demo_video), SiteFile.load(tmp_path / "site.toml"), None))
    wizard, workstation = person.wizard, person.window.desk.workstation
    person.press(wizard.centre_button)
    workstation.station.capture.seek(0)
    wizard.centring.mode.setCurrentIndex(1)
    person.click((700, 100), (720, 600))
    until(wizard.centring.accept_button.isEnabled)
    person.press(wizard.centring.accept_button)
    until(lambda: (reading := workstation.station.snapshot.result.offtrack) and reading.centre_x > 700)
    person.press(wizard.cancel_button)
    workstation.station.capture.seek(0)
    until(lambda: (reading := workstation.station.snapshot.result.offtrack) and reading.centre_x == 640)
    assert (tmp_path / "site.toml").read_text() == DEMO_SITE
    assert not (tmp_path / "site-pictures").exists()


def test_the_demos_camera_is_centred_with_the_keys(installer, until, qtbot):
    person = installer(Job.of("demo", None, None))
    page, camera = person.wizard.centring, person.window.desk.workstation.station.capture.source
    person.press(person.wizard.centre_button)
    person.window.activateWindow()
    until(person.window.isActiveWindow)
    person.click(*rail_points(Pose()))
    until(lambda: page.guidance)
    qtbot.keyClicks(person.view, "d" * 12)
    assert camera.pose.turn_deg == 3
    until(lambda: page.guidance.step is Step.TURN and page.guidance.errors[Step.TURN] > 2.6)
    assert page.instruction[1].startswith("Turn left")
    qtbot.keyClicks(person.view, "a" * 12)
    until(lambda: page.guidance.centred)


def test_a_learning_lap_fills_the_table(installer, until):
    person = installer(Job.of("demo", None, None))
    page = person.wizard.belt
    person.press(person.wizard.start_button)
    person.wizard.steps.setCurrentIndex(4)
    page.pages.setCurrentIndex(2)
    until(page.use_lap_button.isEnabled)
    for finding in ("Splice   36 + 2.6 m", "37 + 1.4 m"):
        until(lambda finding=finding: page.lap.findItems(finding, Qt.MatchFlag.MatchEndsWith))
    person.press(page.use_lap_button)
    rows = [line.split() for line in page.table.toPlainText().splitlines()]
    assert [(int(number), float(gap_m)) for number, gap_m in rows] == [
        (number, pytest.approx(5, abs=0.08)) for number in range(35, 41)
    ]

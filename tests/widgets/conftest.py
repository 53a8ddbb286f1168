import pytest
from PySide6.QtWidgets import QFileDialog

from app.preferences import Preferences
from app.station.workstation import Workstation
from widgets.dialogs import Question
from widgets.main_window import MainWindow
from widgets.theme import apply_theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def open_window(qtbot):
    opened = []

    def open_on(*jobs, saved_log=None):
        workstation = Workstation()
        workstation.watch(*jobs) if jobs else workstation.open_log(saved_log)
        window = MainWindow(workstation, Preferences.load())
        opened.append(window)
        window.resize(1366, 768)
        window.show()
        return window

    yield open_on
    for window in opened:
        window.end()
        window.desk.workstation.close()
        window.deleteLater()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)


@pytest.fixture
def choose_file(monkeypatch):
    """Answers the system's file dialogs."""

    def choose(file):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(file), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: str(file))
        return file

    return choose


@pytest.fixture
def asked():
    return lambda window: next(question for question in window.findChildren(Question) if question.isVisible())

"""The header's menu: which belts are watched, the language, the look and the lock."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QPushButton, QWidget

from app.preferences import Preferences
from app.site import SiteFile
from inference.words import tr
from widgets.desk import Desk
from widgets.dialogs import Question
from widgets.language import LANGUAGES
from widgets.parts import button, row
from widgets.source_chooser import SourceChooser


class MainMenu(QPushButton):
    def __init__(self, window: QWidget, desk: Desk, preferences: Preferences, restyle: Callable[[], None]) -> None:
        super().__init__(tr("Menu") + " ▾")
        self._window, self._desk, self._preferences, self._restyle = window, desk, preferences, restyle
        guarded, menu = desk.lock.guarded, QMenu(self)
        self.add_belt = guarded(partial(self.choose_source, add=True))
        menu.addAction(tr("Change this belt's source…"), guarded(self.choose_source))
        menu.addAction(tr("Add a belt…"), self.add_belt)
        menu.addAction(tr("Stop watching this belt…"), guarded(self._remove_belt))
        menu.addSeparator()
        languages = menu.addMenu("Language / 语言")
        for language, name in [(None, tr("As the system")), *LANGUAGES.items()]:
            action = languages.addAction(name, partial(self._prefer, "language", language))
            action.setCheckable(True)
            action.setChecked(language == preferences.language)
        menu.addAction(
            tr("Dark look") if preferences.light else tr("Light look"),
            partial(self._prefer, "light", not preferences.light),
        )
        menu.addAction(tr("Lock the settings…"), guarded(desk.lock.change_pin))
        self.setMenu(menu)
        self.setShortcut("F10")

    def choose_source(self, add: bool = False) -> None:
        desk, chooser = self._desk, SourceChooser(self._desk)
        site = QLineEdit("" if add else str(desk.site_file.path or ""), placeholderText=tr("None"))
        if (job := desk.workstation.job) and not add:
            chooser.show_word(job.word)

        def browse() -> None:
            if chosen := QFileDialog.getOpenFileName(self, filter=tr("Site files (*.toml)"))[0]:
                site.setText(chosen)
                desk.queries.run(
                    lambda: SiteFile.load(Path(chosen)).site.camera.source,
                    lambda word: chooser.show_word(word) if word else None,
                )

        def switch() -> None:
            word, path = chooser.word, Path(site.text().strip()) if site.text().strip() else None
            desk.control.run(lambda: desk.workstation.switch(word, path, add))

        rows = (tr("Source"), chooser), (tr("Site file"), row((site, 1), button(tr("Open…"), browse)))
        about = tr("The site file holds the belt's facts and limits. Set up makes one.")
        Question(self._window, tr("Add a belt") if add else tr("Choose what to watch"), about, rows, switch)

    def _remove_belt(self) -> None:
        if post := self._desk.workstation.post:
            title, about = tr("Stop watching {belt}").format(belt=post.name), tr("Its log and its site file are kept.")
            Question(
                self._window,
                title,
                about,
                [],
                lambda: self._desk.control.run(lambda: self._desk.workstation.remove(post)),
            )

    def _prefer(self, name: str, value: object) -> None:
        setattr(self._preferences, name, value)
        self._desk.control.run(self._preferences.save, lambda _: self._restyle())

"""Chooses a camera or a recording."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QSpinBox, QWidget

from app.addresses import join_address, split_address
from app.cameras.demo import DEMO, DEMOS, LOADED_DEMO, STRIP_DEMO
from inference.errors import InputError
from inference.words import tr
from widgets.desk import Desk
from widgets.parts import button, choice, column, holder, row
lazy from app.cameras.basler import list_cameras


def _basler_cameras() -> list[tuple[str, str]]:
    return list_cameras()


class SourceChooser(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        kinds = (
            (tr("Demo belt"), DEMO),
            (tr("Demo belt with a load"), LOADED_DEMO),
            (tr("Demo strip line"), STRIP_DEMO),
            (tr("Basler camera"), "basler"),
            (tr("Network camera (RTSP, HTTP)"), "network"),
            (tr("USB camera"), "usb"),
            (tr("Video, picture or folder"), "file"),
        )
        self.kind = choice(kinds, self._kind_chosen)
        self.serial = choice(())
        self.address, self.user, self.password = (
            QLineEdit(placeholderText=text) for text in ("rtsp://192.168.1.64/stream", tr("User"), tr("Password"))
        )
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.usb_index = QSpinBox(maximum=99)
        self.path = QLineEdit(placeholderText=tr("Path"))
        browse = (
            button(tr("File…"), lambda: self._browse(folder=False)),
            button(tr("Folder…"), lambda: self._browse(folder=True)),
        )
        self._details = {
            "basler": holder(row((self.serial, 1), button(tr("Search"), self._search))),
            "network": holder(column(self.address, row(self.user, self.password))),
            "usb": holder(row(self.usb_index)),
            "file": holder(column(self.path, row(*browse, None))),
        }
        self.setLayout(column(self.kind, *self._details.values()))
        self._show_details()

    @property
    def word(self) -> str:
        kind = self.kind.currentData()
        if kind == "network":
            scheme, user, password, rest = split_address(self.address.text().strip()) or ("", "", "", "")
            if not rest:
                raise InputError(tr("the address must begin with rtsp:// or http://"))
            return join_address(scheme, self.user.text() or user, self.password.text() or password, rest)
        if kind == "file" and not self.path.text().strip():
            raise InputError(tr("choose a video, a picture or a folder"))
        words = {
            "basler": f"basler:{self.serial.currentData() or ''}",
            "usb": f"usb:{self.usb_index.value()}",
            "file": self.path.text().strip(),
        }
        return str(words.get(kind, kind))

    def show_word(self, word: str) -> None:
        kind, _, rest = word.partition(":")
        kind = kind.lower()
        if address := split_address(word):
            kind = "network"
            for field, text in (
                (self.address, address[0] + address[3]),
                (self.user, address[1]),
                (self.password, address[2]),
            ):
                field.setText(text)
        elif kind == "basler":
            self._show_cameras([(rest, "")])
        elif kind == "usb":
            self.usb_index.setValue(int(rest))
        elif word in DEMOS:
            kind = word
        else:
            kind = "file"
            self.path.setText(word)
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self._show_details()

    def _show_details(self) -> None:
        for kind, details in self._details.items():
            details.setVisible(kind == self.kind.currentData())

    def _kind_chosen(self) -> None:
        self._show_details()
        if self.kind.currentData() == "basler":
            self._search()

    def _search(self) -> None:
        self._desk.control.run(_basler_cameras, self._show_cameras)

    def _show_cameras(self, cameras: list[tuple[str, str]]) -> None:
        self.serial.clear()
        for serial, model in cameras or [("", tr("No camera was found"))]:
            self.serial.addItem(f"{serial} {model}".strip() or tr("The first camera"), serial)

    def _browse(self, folder: bool) -> None:
        chosen = QFileDialog.getExistingDirectory(self) if folder else QFileDialog.getOpenFileName(self)[0]
        if chosen:
            self.path.setText(str(Path(chosen)))

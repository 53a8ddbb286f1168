"""Lays a sheet out on A4 pages."""

import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter

from app.reports.work_sheet import Entry, Sheet

_DOTS_PER_INCH = 150
_PICTURE = (380, 330)
_GAP = 22
_WRAP = Qt.TextFlag.TextWordWrap


def as_pdf(sheet: Sheet) -> bytes:
    """May run on any thread once the window exists. Without one it starts Qt itself, for its fonts."""
    if QGuiApplication.instance() is None:
        QGuiApplication(["beltwatch", *(["-platform", "offscreen"] if os.name == "posix" else [])])
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(sheet.title)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(15, 15, 15, 15), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        width, page = writer.width(), 1
        top = _page_head(painter, sheet, width, page)
        for entry in sheet.entries:
            if top + _entry(painter, entry, top, width, measure_only=True) > writer.height():
                writer.newPage()
                top = _page_head(painter, sheet, width, page := page + 1)
            top += _entry(painter, entry, top, width, measure_only=False)
    return bytes(content.data().data())


def _text(
    painter: QPainter, text: str, area: QRectF, size_px: int, bold: bool = False, measure_only: bool = False
) -> float:
    font = QFont(QGuiApplication.font().family())
    font.setPixelSize(size_px)
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor("black"))
    if not measure_only:
        painter.drawText(area, _WRAP, text)
    return painter.boundingRect(area, _WRAP, text).height() + size_px / 3


def _page_head(painter: QPainter, sheet: Sheet, width: int, page: int) -> float:
    top = _text(painter, sheet.title, QRectF(0, 0, width - 60, 200), 36, bold=True)
    _text(painter, str(page), QRectF(width - 50, 10, 50, 40), 20)
    return top + _text(painter, sheet.subtitle, QRectF(0, top, width, 200), 20) + _GAP


def _entry(painter: QPainter, entry: Entry, top: float, width: int, measure_only: bool) -> float:
    """Returns the height that it takes."""
    left, used = 44 * entry.tick_box, float(_GAP)
    text_width = width - left - (_PICTURE[0] + _GAP) * bool(entry.picture)
    for index, line in enumerate(filter(None, (entry.heading, *entry.lines))):
        used += _text(
            painter, line, QRectF(left, top + used, text_width, 2000), 19 if index else 25, not index, measure_only
        )
    if not measure_only:
        painter.setPen(QColor("grey"))
        painter.drawLine(0, round(top), width, round(top))
        if entry.tick_box:
            painter.drawRect(QRectF(2, top + _GAP + 2, 26, 26))
        image = QImage(str(entry.picture)) if isinstance(entry.picture, Path) else QImage.fromData(entry.picture or b"")
        if not image.isNull():
            size = image.size().scaled(*_PICTURE, Qt.AspectRatioMode.KeepAspectRatio)
            sharp = image.scaled(size * 2, mode=Qt.TransformationMode.SmoothTransformation)
            painter.drawImage(QRectF(width - size.width(), top + _GAP, size.width(), size.height()), sharp)
    return max(used, (_PICTURE[1] + _GAP) * bool(entry.picture)) + _GAP

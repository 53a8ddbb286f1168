"""Lays a sheet out on A4 pages."""

import os
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter

from app.preferences import Preferences
from app.reports.work_sheet import Chart, Entry, Sheet
from widgets.language import apply_language

_DOTS_PER_INCH = 150
_PICTURE = (380, 330)
_GAP, _CHART_HEIGHT = 22, 300
_WRAP = Qt.TextFlag.TextWordWrap


def start_without_window() -> None:
    """For a command: Qt's fonts, and the language that the window would have."""
    application = QGuiApplication(["beltwatch", *(["-platform", "offscreen"] if os.name == "posix" else [])])
    apply_language(application, Preferences.load().language)


def as_pdf(sheet: Sheet) -> bytes:
    """May run on any thread once Qt has started."""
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
    font.setFeature(QFont.Tag("liga"), 0)  # joined letters defeat a search of the file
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
    left, used = 44 * entry.tick_box, float(_GAP if entry.heading else -_GAP)
    text_width = width - left - (_PICTURE[0] + _GAP) * bool(entry.picture)
    for line, size_px in (entry.heading, 32 if entry.heads_section else 25), *((line, 19) for line in entry.lines):
        if line:
            used += _text(
                painter, line, QRectF(left, top + used, text_width, 2000), size_px, size_px > 19, measure_only
            )
    if entry.chart:
        if not measure_only:
            _chart(painter, entry.chart, QRectF(70, top + used + 15, width - 70, _CHART_HEIGHT - 55))
        used += _CHART_HEIGHT
    if entry.heading and not measure_only:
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


def _chart(painter: QPainter, chart: Chart, area: QRectF) -> None:
    reach = 5 * (1 + max(abs(value) for _, *values in chart.bars for value in values) // 5)
    per_unit, middle = area.height() / 2 / reach, area.center().y()
    for value in (-reach, 0, reach):
        painter.fillRect(QRectF(area.left(), middle - value * per_unit, area.width(), 1), QColor("silver"))
        _text(painter, f"{value:+.3g}" if value else "0", QRectF(0, middle - value * per_unit - 10, 70, 30), 16)
    for share, low, high in chart.bars:
        size = max(2, chart.bar_share * area.width()), max(2, (high - low) * per_unit)
        painter.fillRect(QRectF(area.left() + share * area.width(), middle - high * per_unit, *size), QColor("dimgrey"))
    _text(painter, chart.start, QRectF(area.left(), area.bottom() + 8, 300, 30), 16)
    _text(painter, chart.end, QRectF(area.right() - 180, area.bottom() + 8, 180, 30), 16)

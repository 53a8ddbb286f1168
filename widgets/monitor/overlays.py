"""What is drawn over the live picture."""

import cv2
import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from app.alarms.rules import RULES
from app.reports.wording import term
from inference.types import SPLICE, Array, Edges, FrameResult, Level, OffTrack, Sight
from inference.words import tr
from widgets import theme
from widgets.picture_view import Pen


def level_colour(level: Level | None) -> QColor:
    return {Level.NORMAL: theme.TEXT, Level.WARNING: theme.WARNING, Level.TRIP: theme.TRIP, None: theme.QUIET}[level]


def draw_edges(pen: Pen, edges: Edges, labelled: bool = True) -> None:
    for line, outwards in ((edges.left, 1), (edges.right, 0)):
        pen.line(line.top, line.bottom, theme.ACCENT)
        if not labelled:
            continue
        for end, lift in ((line.top, 0.0), (line.bottom, 2.2)):
            pen.dot(end, theme.ACCENT, 0.22)
            pen.tag(end, f"{end[0]:.0f}, {end[1]:.0f}", theme.ACCENT, (1.2 * outwards - 0.1, lift), 0.85)
        middle = (line.top[1] + line.bottom[1]) / 2
        slope = (
            tr("vertical")
            if line.slope is None or abs(line.slope) > 1000
            else tr("slope {slope:+.2f}").format(slope=line.slope)
        )
        pen.tag(
            (line.x_at(middle), middle), f"{slope}\n{line.angle_deg:+.1f}°", theme.ACCENT, (1.4 * outwards - 0.2, 0.5)
        )


def draw_reference(pen: Pen, reading: OffTrack, level: Level | None) -> None:
    row, belt_x, colour = min(reading.row, pen.height - 2), reading.centre_x + reading.offset_px, level_colour(level)
    pen.line((0, row), (pen.width, row), theme.faded(theme.TEXT, 0.7), 0.7, dashed=True)
    pen.line((reading.centre_x, row - 0.09 * pen.height), (reading.centre_x, row), theme.TEXT, 0.7, dashed=True)
    pen.line((belt_x, row - 0.05 * pen.height), (belt_x, row), colour, 1.6)
    pen.line((reading.centre_x, row), (belt_x, row), colour, 2.5)
    pen.tag((0, row), f"D_L {reading.left_gap_px:.0f} px", theme.TEXT, (0, 1.15), 0.85)
    pen.tag((pen.width, row), f"D_R {reading.right_gap_px:.0f} px", theme.TEXT, (1, 1.15), 0.85)


def draw_verdict(pen: Pen, result: FrameResult) -> None:
    text = tr("off-track unknown")
    if reading := result.offtrack:
        values = [f"{reading.offset_px:+.1f} px", f"{reading.percent:+.1f} %"] + [
            f"{reading.offset_mm or 0:+.0f} mm"
        ] * (reading.offset_mm is not None)
        text = "   ".join([tr("no_offtrack") if result.offtrack_level is Level.NORMAL else tr("offtrack"), *values])
    pen.tag(
        pen.visible.topLeft() + QPointF(theme.em(0.5), theme.em(2)),
        text,
        level_colour(result.offtrack_level),
        (0, 0),
        1.05,
    )


def draw_damage(pen: Pen, result: FrameResult) -> None:
    for found in result.detections:
        colour = theme.QUIET if found.label == SPLICE else theme.WARNING
        pen.box(found.box_xyxy, colour)
        pen.tag(found.box_xyxy[:2], f"{term(found.label)} {found.score:.2f}", colour, (0, 1.2))


def draw_numbers(pen: Pen, result: FrameResult) -> None:
    for found in result.numbers:
        pen.box(found.box_xyxy, theme.TEXT)
        pen.tag(found.box_xyxy[:2], tr("no. {number}").format(number=found.label), theme.TEXT, (0, 1.2))


def draw_tiles(pen: Pen, tiles: Array) -> None:
    colours = np.ascontiguousarray(tiles[..., None] * np.array([46, 171, 255, 50], np.uint8))
    pen.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    _lay_over(pen, colours)


def sight_text(sight: Sight) -> str:
    return tr(RULES[sight].title)


def draw_response(pen: Pen, response: Array) -> None:
    strength = np.clip(response * 255, 0, 255).astype(np.uint8)
    colours = np.dstack([cv2.applyColorMap(strength, cv2.COLORMAP_INFERNO), 70 + strength // 2])
    _lay_over(pen, colours)


def _lay_over(pen: Pen, colours: Array) -> None:
    pen.painter.drawImage(
        pen.frame, QImage(colours.data, colours.shape[1], len(colours), colours.strides[0], QImage.Format.Format_ARGB32)
    )

"""The look: greys for the normal, and strong colour only for the abnormal."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

_LOOKS: list[tuple[QColor, QColor, QColor]] = []


def _colour(dark: str, light: str) -> QColor:
    """`apply_theme` changes it in place, so that it can be imported by name."""
    _LOOKS.append((QColor(dark), QColor(dark), QColor(light)))
    return _LOOKS[-1][0]


BASE, PANEL, WELL = _colour("#1c1f23", "#e4e7eb"), _colour("#272b31", "#f8f9fa"), _colour("#111315", "#d3d7dc")
FIELD = _colour("#1c1f23", "#ffffff")
RAISED, RULE = _colour("#363b43", "#eceef1"), _colour("#4a515b", "#c2c8d0")
TEXT, QUIET, FAINT = _colour("#e6e9ed", "#1b1f24"), _colour("#a0a8b3", "#545c67"), _colour("#6b727c", "#a2a9b2")
ACCENT, GOOD = _colour("#6cb8ec", "#12639f"), _colour("#58c98b", "#16733f")
MINOR, WARNING, TRIP = _colour("#e3d269", "#756400"), _colour("#ffab2e", "#a34f00"), _colour("#ff5c54", "#bd1c15")
SEVERITY_COLOURS = (QUIET, MINOR, WARNING, TRIP)
SEVERITY_SHAPES = ("", "●", "◆", "▲")
"""Colour is never the only sign."""


def em(count: float = 1) -> int:
    """Every length follows the text's size, which follows the screen's."""
    return round(max(QApplication.font().pixelSize(), 13) * count)


def font(scale: float = 1, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPixelSize(em(scale))
    sized.setBold(bold)
    return sized


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def on_picture(colour: QColor) -> QColor:
    """A belt is dark in either look, so overlays keep the colours of the dark one."""
    bright = next((dark for now, dark, _ in _LOOKS if now.rgb() == colour.rgb()), colour)
    return faded(bright, colour.alphaF())


def apply_theme(application: QApplication, light: bool = False) -> None:
    for colour, *looks in _LOOKS:
        colour.setRgb(looks[light].rgb())
    application.setStyle("Fusion")
    base_font = application.font()
    base_font.setPixelSize(max(13, application.primaryScreen().size().height() // 68))
    application.setFont(base_font)
    palette, role = QPalette(RAISED, BASE), QPalette.ColorRole
    colours = {
        role.Base: FIELD,
        role.Highlight: ACCENT,
        role.HighlightedText: BASE,
        role.PlaceholderText: QUIET,
        role.ToolTipBase: RAISED,
    }
    for part, colour in (
        colours | dict.fromkeys((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), TEXT)
    ).items():
        palette.setColor(part, colour)
    application.setPalette(palette)
    base, panel, raised, rule, text, quiet, accent = (
        colour.name() for colour in (BASE, PANEL, RAISED, RULE, TEXT, QUIET, ACCENT)
    )
    application.setStyleSheet(f"""
        QFrame[panel="true"] {{ background: {panel}; border-radius: {em(0.35)}px; }}
        QPushButton {{
            background: {raised}; border: 1px solid {rule};
            border-radius: {em(0.3)}px; padding: {em(0.4)}px {em(0.8)}px;
        }}
        QPushButton:hover, QPushButton:checked {{ background: {rule}; }}
        QPushButton:focus, QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; outline: none; }}
        QPushButton[main="true"] {{ background: {accent}; color: {base}; font-weight: bold; }}
        QPushButton[main="true"]:focus {{ border-color: {text}; }}
        QPushButton:disabled {{ color: {FAINT.name()}; background: {panel}; }}
        QPushButton::menu-indicator {{ image: none; width: 0; }}
        QLineEdit, QPlainTextEdit {{
            background: {FIELD.name()}; border: 1px solid {rule}; border-radius: {em(0.3)}px; padding: {em(0.3)}px;
        }}
        QComboBox {{ padding: {em(0.3)}px {em(0.5)}px; }}
        QCheckBox::indicator {{ width: {em(0.7)}px; height: {em(0.7)}px; border: {em(0.12)}px solid {quiet}; }}
        QCheckBox::indicator:checked {{ background: {accent}; }}
        QCheckBox::indicator:focus {{ border-color: {text}; }}
        QTabBar::tab {{
            background: none; color: {quiet};
            padding: {em(0.55)}px {em(1.1)}px; border-bottom: {em(0.18)}px solid transparent;
        }}
        QTabBar::tab:selected {{ color: {text}; border-color: {accent}; }}
        QTabBar::tab:selected:focus {{ background: {raised}; }}
        QTabBar::tab:disabled {{ color: {FAINT.name()}; }}
        QTabWidget QTabBar::tab {{ padding: {em(0.55)}px {em(0.7)}px; }}
        QProgressBar {{ background: {base}; border: none; }}
        QProgressBar::chunk {{ background: {accent}; }}
        QTabWidget::pane, QScrollArea {{ border: none; background: none; }}
        QTableView, QListView {{
            background: {panel}; border: none;
            selection-background-color: {rule}; selection-color: {text}; outline: none;
        }}
        QHeaderView::section {{
            background: {panel}; color: {quiet}; border: none; border-bottom: 1px solid {rule}; padding: {em(0.3)}px;
        }}
        QMenu {{ background: {raised}; border: 1px solid {rule}; }}
        QMenu::item {{ padding: {em(0.45)}px {em(1.5)}px; }}
        QMenu::item:selected {{ background: {rule}; }}
        QMenu::item:disabled {{ color: {FAINT.name()}; }}
    """)

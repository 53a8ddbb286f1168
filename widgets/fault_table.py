"""A list of faults."""

from collections.abc import Callable

from PySide6.QtGui import QColor

from app.reports.wording import fault_position, short_time, term
from app.storage.records import Fault
from app.storage.tables import OPEN_STATES, State
from inference.words import tr
from widgets import theme
from widgets.table import Column, Table


def fault_table(names: tuple[str, ...], empty_text: str) -> Table[Fault]:
    def faded(fault: Fault) -> QColor | None:
        return None if fault.state in (*OPEN_STATES, State.LOGGED) else theme.QUIET

    def plain(heading: str, width_em: float, text: Callable[[Fault], str]) -> Column[Fault]:
        return Column(heading, width_em, text, faded)

    columns = {
        "id": plain("#", 3.2, lambda fault: str(fault.id)),
        "label": Column[Fault](
            tr("Fault"),
            None,
            lambda fault: f"{theme.SEVERITY_SHAPES[fault.severity]} {term(fault.label)}" + " ↑" * fault.grown,
            lambda fault: faded(fault) or theme.SEVERITY_COLOURS[fault.severity],
        ),
        "position": plain(tr("Position"), 9, fault_position),
        "passes": plain(tr("Passes"), 4.2, lambda fault: str(fault.passes)),
        "state": plain(tr("State"), 6, lambda fault: term(fault.state)),
        "seen": plain(tr("Last seen"), 6, lambda fault: short_time(fault.last_seen)),
    }
    return Table([columns[name] for name in names], lambda fault: fault.id, empty_text)

"""The fault list as JSON, a text table, CSV and a workbook."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

lazy import xlsxwriter

from app.reports.wording import fault_position, local_time, size_text
from app.storage.records import Fault
from inference.belt.grading import Severity

COLUMNS = (
    "id",
    "belt",
    "kind",
    "label",
    "severity",
    "state",
    "number",
    "offset_m",
    "uncertainty_m",
    "from_left_mm",
    "length_mm",
    "width_mm",
    "offtrack_mm",
    "passes",
    "grown",
    "face",
    "first_seen",
    "last_seen",
    "score",
    "model",
    "calibration",
    "demo",
    "note",
    "coil",
    "discharge_s",
)
_DECIMALS = {"offset_m": 3, "uncertainty_m": 3, "score": 2}


def fault_fields(fault: Fault) -> dict[str, Any]:
    position = fault.position
    derived = {name: position and getattr(position, name) for name in ("number", "offset_m", "uncertainty_m")}
    derived |= {"belt": fault.belt.name, "demo": fault.belt.demo, "severity": _severity(fault)}
    derived |= {"score": None} if fault.kind == "offtrack" else {}
    values = {name: derived[name] if name in derived else getattr(fault, name) for name in COLUMNS}
    return {
        name: round(value, _DECIMALS.get(name, 1)) if isinstance(value, float) else value
        for name, value in values.items()
    }


def _severity(fault: Fault) -> str:
    return Severity(fault.severity).name.lower() if fault.severity else ""


def as_json(faults: Iterable[Fault]) -> bytes:
    rows = [
        json.dumps(fault_fields(fault), default=lambda time: time.isoformat(timespec="seconds")) for fault in faults
    ]
    return ("[" + ",\n ".join(rows) + "]\n").encode()


def as_table(faults: Iterable[Fault]) -> bytes:
    rows = [("id", "belt", "fault", "severity", "position", "from left", "size", "passes", "state", "last seen")]
    for fault in faults:
        label = f"off-track {fault.label}" if fault.kind == "offtrack" else fault.label
        position = fault_position(fault) + (
            f" ± {max(0.1, fault.place.uncertainty_m):.1f}" if fault.place and fault.coil is None else ""
        )
        from_left = "" if fault.from_left_mm is None else f"{fault.from_left_mm:.0f} mm"
        severity = _severity(fault)
        rows.append(
            (
                str(fault.id),
                fault.belt.name,
                label,
                severity,
                position,
                from_left,
                size_text(fault),
                str(fault.passes),
                fault.state,
                local_time(fault.last_seen),
            )
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() + "\n" for row in rows).encode()


def as_csv(faults: Iterable[Fault]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_headings())
    writer.writerows([_csv_cell(value) for value in fault_fields(fault).values()] for fault in faults)
    # Excel takes a file without this mark to be in the PC's old code page.
    return text.getvalue().encode("utf-8-sig")


def as_workbook(faults: Iterable[Fault]) -> bytes:
    content = io.BytesIO()
    options = {"remove_timezone": True, "default_date_format": "yyyy-mm-dd hh:mm:ss", "constant_memory": True}
    with xlsxwriter.Workbook(content, options) as workbook:
        sheet = workbook.add_worksheet("Faults")
        # Text is always written as text, whatever it looks like.
        sheet.add_write_handler(
            str, lambda sheet, row, column, text, *style: sheet.write_string(row, column, text, *style)
        )
        for column, name in enumerate(COLUMNS):
            sheet.set_column(
                column, column, {"note": 60, "model": 20}.get(name, 21 if name.endswith("_seen") else len(name) + 6)
            )
        sheet.write_row(0, 0, _headings(), workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 1)
        row = 0
        for row, fault in enumerate(faults, 1):
            sheet.write_row(row, 0, list(fault_fields(fault).values()))
        sheet.autofilter(0, 0, row, len(COLUMNS) - 1)
    return content.getvalue()


def _headings() -> list[str]:
    return [f"{name}_utc" if name.endswith("_seen") else name for name in COLUMNS]


def _csv_cell(value: Any) -> Any:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    starts_formula = isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    )
    return f"'{value}" if starts_formula else value


WRITERS = {"table": as_table, "json": as_json, "csv": as_csv, "xlsx": as_workbook}

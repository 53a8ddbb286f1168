"""The shift report: for each belt, its coverage, off-track, alarms, new faults and changed settings."""

from collections.abc import Sequence
from datetime import datetime
from functools import reduce

from app.reports.alarm_wording import action_text, line_text
from app.reports.wording import duration_text, fault_position, local_time, severity_text, size_text, term
from app.reports.work_sheet import Chart, Entry, Sheet
from app.storage.reader import LogReader
from app.storage.records import SETTINGS, Belt, Minute, Search
from inference.errors import InputError
from inference.words import tr

_MOST_LINES, _LINES_A_PIECE = 300, 12
LONGEST_REPORT_H = 31 * 24


def shift_report(reader: LogReader, since: datetime, until: datetime) -> Sheet:
    if not 0 < (until - since).total_seconds() <= LONGEST_REPORT_H * 3600:
        raise InputError(
            tr("a report covers more than 0 and up to {longest_report_h} hours").format(
                longest_report_h=LONGEST_REPORT_H
            )
        )
    belts = reader.belts()
    entries = [entry for belt in belts for entry in _belt_entries(reader, belt, since, until)]
    title = "DEMO · " * any(belt.demo for belt in belts) + tr("Shift report")
    period = tr("From {start} to {end}").format(start=local_time(since), end=local_time(until))
    return Sheet(title, period, entries or [Entry(tr("Nothing has been logged."))])


def _belt_entries(reader: LogReader, belt: Belt, since: datetime, until: datetime) -> list[Entry]:
    minutes, lines = reader.minutes(belt.name, since, until), reader.journal(belt.name, since, until)[::-1]
    whole, period_s = reduce(Minute.joined, minutes, Minute(since)), (until - since).total_seconds()
    coverage = tr("unknown") if whole.coverage is None else f"{whole.coverage:.1%}"
    summary = (
        tr("Inspected while Beltwatch ran: {share} of the travel").format(share=coverage),
        tr("Blind, or not running: {time} of {period}").format(
            time=duration_text(max(0, period_s - whole.seeing_s)), period=duration_text(period_s)
        ),
    )
    entries = [Entry(belt.name, summary, heads_section=True)]
    if not belt.is_strip:
        entries.append(_trend(belt, minutes, since, until))
    told: dict[bool, list[str]] = {True: [], False: []}
    for line in lines:
        if line.action not in ("silenced", "suppressed", "unsuppressed"):
            action = "" if line.subject == SETTINGS else f"{action_text(line.action)}: "
            told[line.subject == SETTINGS].append(f"{local_time(line.time)}   {action}{line_text(line)}")
    faults = [
        f"#{fault.id}  {term(fault.label)}, {severity_text(fault.severity)}, {size_text(fault)}, "
        f"{fault_position(fault)}"
        for fault in reader.faults(Search(belt=belt.name, since=since, until=until))
        if fault.first_seen >= since
    ]
    raised = sum(line.action == "raised" for line in lines)
    entries += _listing(tr("Alarms: {count}").format(count=raised), told[False])
    entries += _listing(tr("New faults: {count}").format(count=len(faults)), faults)
    return entries + _listing(tr("Changed settings: {count}").format(count=len(told[True])), told[True])


def _trend(belt: Belt, minutes: Sequence[Minute], since: datetime, until: datetime) -> Entry:
    unit, scale = ("mm", belt.width_mm / 100) if belt.width_mm else ("%", 1.0)
    bars = tuple(
        (
            max(0, (minute.start - since) / (until - since)),
            minute.leftmost_percent * scale,
            minute.rightmost_percent * scale,
        )
        for minute in minutes
        if minute.leftmost_percent is not None and minute.rightmost_percent is not None
    )
    heading = tr("Off-track trend, {unit} (right is up)").format(unit=unit)
    if not bars:
        return Entry(heading, (tr("unknown"),))
    return Entry(heading, chart=Chart(bars, 60 / (until - since).total_seconds(), local_time(since), local_time(until)))


def _listing(heading: str, lines: list[str]) -> list[Entry]:
    """In pieces, since an entry is never split between pages."""
    if len(lines) > _MOST_LINES:
        lines = [*lines[:_MOST_LINES], tr("and {count} more").format(count=len(lines) - _MOST_LINES)]
    starts = range(0, max(1, len(lines)), _LINES_A_PIECE)
    return [Entry("" if start else heading, tuple(lines[start : start + _LINES_A_PIECE])) for start in starts]

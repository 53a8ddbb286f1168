"""The printed work sheet: open damage in the order in which it arrives, with pictures."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from app.reports.wording import local_time, position_text, severity_text, side_text, size_text, term
from app.storage.reader import LogReader
from app.storage.records import Fault
from app.storage.tables import OPEN_STATES
from inference.belt.arrival import metres_to_go
from inference.errors import InputError
from inference.types import Place
from inference.words import tr

MOST_ENTRIES = 2000


@dataclass(frozen=True)
class Chart:
    """Ranges about zero, against time."""

    bars: tuple[tuple[float, float, float], ...]
    """Each one's start as a share of the time axis, its lowest value and its highest."""
    bar_share: float
    start: str
    end: str


@dataclass(frozen=True)
class Entry:
    heading: str
    lines: tuple[str, ...] = ()
    picture: Path | bytes | None = None
    tick_box: bool = False
    chart: Chart | None = None
    heads_section: bool = False


@dataclass(frozen=True)
class Sheet:
    title: str
    subtitle: str
    entries: list[Entry]


def work_sheet(reader: LogReader, faults: list[Fault], station: Place | None = None) -> Sheet:
    """`station` is the rubber now at the repair station; without it the order starts at the first number."""
    due = [fault for fault in faults if fault.kind == "damage" and fault.state in OPEN_STATES]
    if len(due) > MOST_ENTRIES:
        raise InputError(tr("a work sheet holds up to {most} faults; narrow the search").format(most=MOST_ENTRIES))

    def arrival(fault: Fault) -> tuple[int, bool, float, float]:
        belt, position = fault.belt, fault.position
        if fault.place and fault.place.number in belt.layout:
            start = station if station and station.number in belt.layout else belt.layout.place_at(0)
            return belt.id, False, metres_to_go(belt.layout, belt.rising, start, fault.place, 0), 0
        return (
            (belt.id, True, position.number or 0, position.offset_m) if position else (belt.id, True, float("inf"), 0)
        )

    entries = []
    for fault in sorted(due, key=arrival):
        story = reader.story(fault.id)
        facts = [
            fault.belt.name,
            size_text(fault),
            term(fault.face),
            tr("passes: {count}").format(count=fault.passes),
        ]
        facts += [tr("growing")] * fault.grown + [tr("last seen {time}").format(time=local_time(fault.last_seen))]
        heading = f"#{fault.id}  {term(fault.label)}, {severity_text(fault.severity)}"
        lines = position_text(fault), side_text(fault), " · ".join(facts), fault.note[:300]
        entries.append(Entry(heading, lines, story.photos[-1].file if story and story.photos else None, tick_box=True))
    demo = "DEMO · " if any(fault.belt.demo for fault in due) else ""
    subtitle = tr("{time} · Open damage, in order of arrival: {count}").format(
        time=local_time(datetime.now(UTC)), count=len(entries)
    )
    return Sheet(demo + tr("Belt repair work sheet"), subtitle, entries)

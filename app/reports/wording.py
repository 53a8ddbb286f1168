"""Faults in words, for the window and for paper alike. `tr` translates each phrase."""

from datetime import UTC, datetime

from app.storage.records import Fault
from inference.belt.grading import RIP_MM
from inference.types import Place
from inference.words import tr


def term(word: str) -> str:
    """A class, state, face or action as the log stores it. A site's own class stays as it is."""
    return {
        "tear": tr("Tear"),
        "hole": tr("Hole"),
        "puncture": tr("Puncture"),
        "impact": tr("Impact"),
        "wear": tr("Wear"),
        "splice": tr("Splice"),
        "width change": tr("Width change"),
        "rod": tr("Rod"),
        "wood": tr("Wood"),
        "other": tr("Other object"),
        "crazing": tr("Crazing"),
        "inclusion": tr("Inclusion"),
        "patches": tr("Patches"),
        "pitted_surface": tr("Pitted surface"),
        "rolled-in_scale": tr("Rolled-in scale"),
        "scratches": tr("Scratches"),
        "defect": tr("Defect"),
        "clean": tr("Clean"),
        "logged": tr("Logged"),
        "left": tr("Off-track left"),
        "right": tr("Off-track right"),
        "new": tr("New"),
        "confirmed": tr("Confirmed"),
        "repaired": tr("Repaired"),
        "false": tr("False"),
        "cut out": tr("Cut out"),
        "merged": tr("Merged"),
        "carrying": tr("carrying face"),
        "pulley": tr("pulley face"),
        "note": tr("Note"),
        "grown": tr("Grown"),
        "seen again": tr("Seen again"),
        "added by hand": tr("Added by hand"),
        "position corrected": tr("Position corrected"),
        "merged into": tr("Merged into"),
        "merged with": tr("Merged with"),
    }.get(word, word)


def severity_text(severity: int) -> str:
    return ("", tr("Minor"), tr("Major"), tr("Critical"))[severity]


def local_time(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M:%S}"


def short_time(time: datetime) -> str:
    """The clock for today, else the date."""
    day, clock = local_time(time).split()
    return clock if local_time(datetime.now(UTC)).startswith(day) else day


def mark_text(number: int | None) -> str:
    return tr("the splice") if number is None else tr("no. {number}").format(number=number)


def short_position(position: Place | None) -> str:
    if position is None:
        return tr("unknown")
    return f"{tr('Splice') if position.number is None else position.number} + {position.offset_m:.1f} m"


def fault_position(fault: Fault) -> str:
    if fault.coil is None:
        return short_position(fault.position)
    coil = tr("Coil {number}").format(number=fault.coil)
    return f"{coil} + {fault.place.offset_m:.1f} m" if fault.place else coil


def duration_text(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _after(position: Place) -> str:
    return tr("{metres:.1f} m after {mark}").format(metres=position.offset_m, mark=mark_text(position.number))


def position_text(fault: Fault) -> str:
    """Such as "12.4 m after no. 37 (7.6 m before no. 38), 310 mm from the left edge, ± 0.1 m"."""
    position = fault.position
    parts = [tr("Position along the belt unknown")]
    if fault.coil is not None:
        parts, position = [fault_position(fault)], None
    elif position and fault.ends and (fault.length_mm or 0) >= RIP_MM:
        parts = [tr("From {start} to {end}").format(start=_after(fault.ends[0]), end=_after(fault.ends[1]))]
    elif position:
        parts = [_after(position)]
        if following := fault.belt.next_number(position):
            parts[0] += " " + tr("({metres:.1f} m before {mark})").format(
                metres=following[1], mark=mark_text(following[0])
            )
    if fault.from_left_mm is not None:
        parts.append(tr("{mm:.0f} mm from the left edge").format(mm=round(fault.from_left_mm, -1)))
    elif fault.from_left_share is not None:
        parts.append(tr("{share:.0%} of the width from the left edge").format(share=fault.from_left_share))
    if position:
        parts.append(f"± {max(0.1, position.uncertainty_m):.1f} m")
    return ", ".join(parts)


def size_text(fault: Fault) -> str:
    if fault.offtrack_percent is not None:
        return f"{abs(fault.offtrack_mm):.0f} mm" if fault.offtrack_mm else f"{abs(fault.offtrack_percent):.1f} %"
    sizes = [f"{size:.0f}" for size in (fault.length_mm, fault.width_mm) if size]
    return " \N{MULTIPLICATION SIGN} ".join(sizes) + " mm" if sizes else tr("unknown")


def side_text(fault: Fault) -> str:
    """Says which edge "left" is, to someone standing at the belt."""
    if fault.belt.towards is None:
        return tr("Left is the left of the camera's picture.")
    if fault.belt.towards:
        return tr("Left is your left when the belt runs towards you, as at the camera.")
    return tr("Left is your left when the belt runs away from you, as at the camera.")

"""Faults in words, for the window and for paper alike. `tr` translates each phrase."""

from collections.abc import Callable
from datetime import datetime

from app.storage.records import Fault
from inference.belt.grading import RIP_MM
from inference.types import Place

Translate = Callable[[str], str]


def term(word: str, tr: Translate = str) -> str:
    """A class, state, face or action as the log stores it. A site's own class stays as it is."""
    return {
        "tear": tr("Tear"),
        "hole": tr("Hole"),
        "puncture": tr("Puncture"),
        "impact": tr("Impact"),
        "wear": tr("Wear"),
        "splice": tr("Splice"),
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


def severity_text(severity: int, tr: Translate = str) -> str:
    return ("", tr("Minor"), tr("Major"), tr("Critical"))[severity]


def local_time(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M:%S}"


def mark_text(number: int | None, tr: Translate = str) -> str:
    return tr("the splice") if number is None else tr("no. {number}").format(number=number)


def short_position(position: Place | None, tr: Translate = str) -> str:
    if position is None:
        return tr("unknown")
    return f"{tr('Splice') if position.number is None else position.number} + {position.offset_m:.1f} m"


def _after(position: Place, tr: Translate) -> str:
    return tr("{metres:.1f} m after {mark}").format(metres=position.offset_m, mark=mark_text(position.number, tr))


def position_text(fault: Fault, tr: Translate = str) -> str:
    """Such as "12.4 m after no. 37 (7.6 m before no. 38), 310 mm from the left edge, ± 0.1 m"."""
    position = fault.position
    parts = [tr("Position along the belt unknown")]
    if position and fault.ends and (fault.length_mm or 0) >= RIP_MM:
        parts = [tr("From {start} to {end}").format(start=_after(fault.ends[0], tr), end=_after(fault.ends[1], tr))]
    elif position:
        parts = [_after(position, tr)]
        if following := fault.belt.next_number(position):
            parts[0] += " " + tr("({metres:.1f} m before {mark})").format(
                metres=following[1], mark=mark_text(following[0], tr)
            )
    if fault.from_left_mm is not None:
        parts.append(tr("{mm:.0f} mm from the left edge").format(mm=round(fault.from_left_mm, -1)))
    elif fault.from_left_share is not None:
        parts.append(tr("{share:.0%} of the width from the left edge").format(share=fault.from_left_share))
    if position:
        parts.append(f"± {max(0.1, position.uncertainty_m):.1f} m")
    return ", ".join(parts)


def size_text(fault: Fault, tr: Translate = str) -> str:
    if fault.offtrack_percent is not None:
        return f"{abs(fault.offtrack_mm):.0f} mm" if fault.offtrack_mm else f"{abs(fault.offtrack_percent):.1f} %"
    sizes = [f"{size:.0f}" for size in (fault.length_mm, fault.width_mm) if size]
    return " \N{MULTIPLICATION SIGN} ".join(sizes) + " mm" if sizes else tr("unknown")


def side_text(fault: Fault, tr: Translate = str) -> str:
    """Says which edge "left" is, to someone standing at the belt."""
    if fault.belt.towards is None:
        return tr("Left is the left of the camera's picture.")
    if fault.belt.towards:
        return tr("Left is your left when the belt runs towards you, as at the camera.")
    return tr("Left is your left when the belt runs away from you, as at the camera.")

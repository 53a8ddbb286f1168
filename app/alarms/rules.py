"""Every alarm: how urgent it is, when it comes and goes, what hides it, and what to do."""

from dataclasses import dataclass
from enum import IntEnum

from inference.words import tr_later

EVENT_HOLD_S = 10.0
"""An event, such as a rip, counts as present for this long, so that a PLC cannot poll past it."""


class Priority(IntEnum):
    LOW = 1
    HIGH = 2
    URGENT = 3


@dataclass(frozen=True)
class Rule:
    name: str
    priority: Priority
    title: str
    action: str
    on_delay_s: float = 0.0
    off_delay_s: float = 3.0
    causes: tuple[str, ...] = ()
    """While one of these is present, this alarm would only be its consequence."""
    is_event: bool = False


def _event(name: str, priority: Priority, title: str, action: str) -> Rule:
    return Rule(name, priority, title, action, off_delay_s=EVENT_HOLD_S, is_event=True)


_NO_PICTURE = ("stalled", "no_frames", "frozen", "dark", "blinded")
_POOR_PICTURE = (*_NO_PICTURE, "blurred", "dirty")

# The order is that of the Modbus alarm bits, so new rules go at the end.
_TABLE = (
    Rule(
        "offtrack_warning",
        Priority.HIGH,
        tr_later("Off-track warning"),
        tr_later("Check the loading point and the idlers on that side."),
        on_delay_s=1.0,
        causes=("offtrack_trip",),
    ),
    Rule(
        "offtrack_trip",
        Priority.URGENT,
        tr_later("Off-track trip"),
        tr_later("Stop the belt before its edge meets the structure."),
        on_delay_s=0.5,
    ),
    _event(
        "new_damage",
        Priority.HIGH,
        tr_later("New damage"),
        tr_later("Look at its picture, then confirm it or mark it false."),
    ),
    _event(
        "growing_damage",
        Priority.HIGH,
        tr_later("Damage is growing"),
        tr_later("Compare its pictures, and plan the repair."),
    ),
    _event(
        "rip",
        Priority.URGENT,
        tr_later("Rip"),
        tr_later("Stop the belt, and look for what is cutting it at the loading point."),
    ),
    _event(
        "foreign",
        Priority.URGENT,
        tr_later("Foreign object"),
        tr_later("Stop the belt or divert the load before the discharge."),
    ),
    Rule(
        "no_frames",
        Priority.HIGH,
        tr_later("No pictures"),
        tr_later("Check the camera's power and cable. It is reconnected by itself."),
        on_delay_s=2.0,
        causes=("stalled",),
    ),
    Rule(
        "frozen",
        Priority.HIGH,
        tr_later("The picture is frozen"),
        tr_later("Restart the camera or its recorder."),
        on_delay_s=1.0,
        causes=_NO_PICTURE[:2],
    ),
    Rule(
        "dark",
        Priority.HIGH,
        tr_later("The picture is dark"),
        tr_later("Check the lamp, and that nothing covers the lens."),
        on_delay_s=2.0,
        causes=_NO_PICTURE[:3],
    ),
    Rule(
        "blinded",
        Priority.HIGH,
        tr_later("The camera is blinded"),
        tr_later("Shade the lens from glare, or uncover it."),
        on_delay_s=2.0,
        causes=_NO_PICTURE[:4],
    ),
    Rule(
        "blurred",
        Priority.LOW,
        tr_later("The picture is blurred"),
        tr_later("Wipe the lens, and check the focus."),
        on_delay_s=4.0,
        off_delay_s=10.0,
        causes=_NO_PICTURE,
    ),
    Rule(
        "dirty",
        Priority.LOW,
        tr_later("The lens is dirty"),
        tr_later("Clean the lens."),
        on_delay_s=10.0,
        off_delay_s=10.0,
        causes=_POOR_PICTURE[:-1],
    ),
    Rule(
        "edges_lost",
        Priority.HIGH,
        tr_later("The belt's edges are lost"),
        tr_later("Look at the picture. If the belt shows, teach its edges under Set up."),
        on_delay_s=5.0,
        off_delay_s=10.0,
        causes=(*_POOR_PICTURE, "camera_moved"),
    ),
    Rule(
        "position_lost",
        Priority.LOW,
        tr_later("The belt's position is lost"),
        tr_later("Check that the numbers can be read, and that the numbers table is right."),
        on_delay_s=30.0,
        off_delay_s=30.0,
        causes=(*_POOR_PICTURE, "camera_moved", "edges_lost"),
    ),
    Rule(
        "camera_moved",
        Priority.HIGH,
        tr_later("The camera has moved"),
        tr_later("Off-track is withheld. Centre the camera again under Set up."),
        on_delay_s=1.0,
        causes=_POOR_PICTURE,
    ),
    Rule(
        "stalled",
        Priority.HIGH,
        tr_later("The analysis has stalled"),
        tr_later("Restart Beltwatch, and keep the file that beltwatch doctor writes."),
    ),
    Rule(
        "behind",
        Priority.LOW,
        tr_later("Some of the belt is going by uninspected"),
        tr_later("Close other programs, or lower the camera's resolution."),
        on_delay_s=10.0,
        off_delay_s=30.0,
        causes=(*_POOR_PICTURE, "edges_lost"),
    ),
    Rule(
        "disk_low",
        Priority.LOW,
        tr_later("The disk is nearly full"),
        tr_later("Free some space. Old pictures are being removed."),
        off_delay_s=30.0,
        causes=("log_unwritable",),
    ),
    Rule(
        "log_unwritable",
        Priority.HIGH,
        tr_later("The log cannot be written"),
        tr_later("Free some disk space. Inspection goes on, and its findings wait in memory."),
    ),
    _event(
        "log_damaged",
        Priority.HIGH,
        tr_later("The log was damaged"),
        tr_later("It was set aside and a new one begun. Restore the latest backup."),
    ),
    Rule(
        "link_down",
        Priority.LOW,
        tr_later("The plant link is down"),
        tr_later("Check the network and the broker. Events are kept until it returns."),
        on_delay_s=10.0,
    ),
)
RULES = {rule.name: rule for rule in _TABLE}

"""The alarms of all belts, local and remote, in one list."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtGui import QColor

from app.alarms.board import Alarm
from app.alarms.rules import Priority
from app.station.post import Post
from app.station.workstation import Workstation
from widgets import theme


@dataclass(frozen=True)
class Listed:
    belt: str
    alarm: Alarm
    post: Post | None
    """None for another station's belt."""
    acknowledge: Callable[[], None] = field(compare=False)

    @property
    def shape(self) -> str:
        return theme.SEVERITY_SHAPES[self.alarm.priority]

    @property
    def colour(self) -> QColor:
        return priority_colour(self.alarm.priority) if self.alarm.is_standing else theme.QUIET


def priority_colour(priority: Priority) -> QColor:
    return theme.SEVERITY_COLOURS[priority]


def listed_alarms(workstation: Workstation) -> list[Listed]:
    """The most urgent first."""
    listed = [
        Listed(post.name, alarm, post, partial(post.acknowledge, alarm.rule, alarm.since))
        for post in workstation.posts
        for alarm in post.alarms.alarms
    ]
    listed += [
        Listed(readings.belt, alarm, None, partial(remote.acknowledge, readings.belt, alarm.rule, alarm.since))
        for remote, readings in workstation.remote_belts()
        for alarm in readings.alarms
    ]
    return sorted(listed, key=lambda entry: entry.alarm.urgency, reverse=True)

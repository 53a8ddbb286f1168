"""What a belt tells the plant, and the overview."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from app.alarms.board import Alarm
from app.site import SiteFile
from inference.belt.arrival import Cue
from inference.types import Motion


class Readings(BaseModel):
    """Unknown is None. The defaults describe a station that is gone."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    belt: str = Field(max_length=200)
    is_strip: bool = False
    online: bool = False
    replay: bool = False
    heartbeat: int = 0
    valid: bool = False
    offtrack_mm: float | None = None
    offtrack_percent: float | None = None
    motion: Motion = Motion.UNKNOWN
    speed_m_s: float | None = None
    number: int | None = None
    """The last belt number, or the coil's."""
    offset_m: float | None = None
    coverage: float | None = None
    cue: Cue | None = None
    metres_to_go: float | None = None
    seconds_to_discharge: float | None = None
    alarms: tuple[Alarm, ...] = Field(default=(), max_length=100)

    def gone(self) -> Readings:
        """What still holds once the station has fallen silent."""
        return Readings(belt=self.belt, is_strip=self.is_strip, alarms=self.alarms)

    @property
    def urgency(self) -> tuple[int, bool, bool]:
        """Sorts the worst belt last. One that is not being watched is worse than one with a minor alarm."""
        standing = [alarm for alarm in self.alarms if alarm.is_standing]
        worst = max((2 * alarm.priority for alarm in standing), default=0)
        return max(worst, 3 * (not self.valid)), any(alarm.awaits_acknowledging for alarm in standing), not self.online


@dataclass(frozen=True)
class Outlet:
    """One local belt, as the links see it."""

    site_file: SiteFile
    replay: bool
    read: Callable[[], Readings]
    acknowledge: Callable[[str, datetime, str], None]
    """Takes the rule, the time it was raised, and who did it."""

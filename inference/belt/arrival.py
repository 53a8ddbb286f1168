"""When a spot of belt reaches the repair station."""

from dataclasses import dataclass
from enum import StrEnum

from inference.belt.layout import Layout
from inference.types import Place

REACTION_S = 0.7
_READY_S = 5.0


class Cue(StrEnum):
    WAIT = "wait"
    READY = "ready"
    STOP = "stop"
    THERE = "there"


@dataclass(frozen=True)
class Countdown:
    metres: float
    """Until the spot is at the station; negative when it has just gone past."""
    seconds_to_stop: float | None
    cue: Cue


def metres_to_go(
    layout: Layout, rising: bool, camera: Place, target: Place, station_m: float, reversing: bool = False
) -> float:
    """The station lies `station_m` after the camera, the way the belt normally runs."""
    to_camera_m = (layout.loop_m(target) - layout.loop_m(camera)) * (1 if rising else -1)
    return ((to_camera_m + station_m) * (-1 if reversing else 1)) % layout.length_m


class Approach:
    """One attempt to stop a spot at the station. Once given, the stop cue holds while the belt slows."""

    def __init__(self, length_m: float, stopping_time_s: float) -> None:
        self._length_m, self._stopping_time_s = length_m, stopping_time_s
        self._cued_speed: float | None = None

    def update(self, metres: float, speed_m_s: float | None, uncertainty_m: float) -> Countdown:
        just_past = metres > self._length_m - min(self._length_m / 4, 10)
        signed_m = metres - self._length_m if just_past else metres
        if not speed_m_s:
            self._cued_speed = None
            there = speed_m_s == 0 and abs(signed_m) <= max(1.0, uncertainty_m)
            return Countdown(signed_m, None, Cue.THERE if there else Cue.WAIT)
        # The belt runs on while the person reacts, and then slows evenly.
        coasting_m = speed_m_s * (REACTION_S + self._stopping_time_s / 2)
        if self._cued_speed is not None:
            if (
                signed_m > self._cued_speed * self._stopping_time_s / 2 - 1.5 * self._cued_speed
                or speed_m_s < 0.92 * self._cued_speed
            ):
                return Countdown(signed_m, 0.0, Cue.STOP)
            self._cued_speed = None  # nobody stopped it, so it must come round again
        spare_m = (metres - coasting_m + 0.3 * speed_m_s) % self._length_m - 0.3 * speed_m_s
        if spare_m <= 0:
            self._cued_speed = speed_m_s
            return Countdown(metres, 0.0, Cue.STOP)
        seconds = spare_m / speed_m_s
        return Countdown(spare_m + coasting_m, seconds, Cue.READY if seconds < _READY_S else Cue.WAIT)

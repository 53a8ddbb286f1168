"""Adds up the belt's travel, in belt widths, and keeps count of how much of it was only assumed."""

import math
from collections import deque
from dataclasses import dataclass, replace

from inference.types import Motion

BLIND_SHARE = 0.12
"""How wrong blind travel can be, at about 95% confidence."""
_SPEED_WINDOW_S = 0.3
_COASTING_S = 1.0
_FASTEST = 8.0
"""Belt widths a second that a belt of unknown speed is taken to be capable of."""
_STILL = 0.02
_REMEMBERED_TRAVEL = 200.0
_HARDEST_BRAKING = 12.0


@dataclass(frozen=True)
class Spot:
    """A piece of rubber, and the odometer's state when it passed."""

    along: float = 0.0
    """Fixed to the rubber, and growing towards the far end of the picture."""
    moved: float = 0.0
    """All travel so far, either way."""
    blind: float = 0.0
    """The part of that travel which was not measured."""
    time_s: float = 0.0

    def ahead(self, distance: float) -> Spot:
        return replace(self, along=self.along + distance)


class Odometer:
    """Velocities are positive towards the camera."""

    def __init__(self, direction: int | None, towards: bool | None = None) -> None:
        self.foot = Spot()
        """The rubber below the camera."""
        self.motion = Motion.UNKNOWN
        self.velocity: float | None = None
        """None when nothing has been measured for a while."""
        self._given_direction = direction
        self._last_velocity = self._acceleration = 0.0
        self._measured_s = float("-inf")
        self._steps: deque[tuple[float, float]] = deque()
        # Remembered, so that a start during a reversal does not turn the belt's normal direction round.
        self._net = 0.0 if towards is None else _REMEMBERED_TRAVEL if towards else -_REMEMBERED_TRAVEL

    @property
    def direction(self) -> int | None:
        """The way the belt normally runs: the site's word, or else where it has gone on balance."""
        return self._given_direction or (None if abs(self._net) < 0.5 else 1 if self._net > 0 else -1)

    def jump(self, time_s: float) -> None:
        """Takes up a new time without assuming any travel."""
        self.foot, self.velocity, self.motion = replace(self.foot, time_s=time_s), None, Motion.UNKNOWN
        self._measured_s = float("-inf")
        self._steps.clear()

    @property
    def could_be_still(self) -> bool:
        """Ever since the last frame. A running belt cannot stop at once; it has only lost its texture."""
        braking_s = self.foot.time_s - self._measured_s + 0.65 * _SPEED_WINDOW_S
        return self.velocity is None or abs(self.velocity) < _HARDEST_BRAKING * braking_s

    def measured(self, step: float, time_s: float) -> None:
        elapsed_s = time_s - self.foot.time_s
        self._steps.append((step, elapsed_s))
        while (
            sum(seconds for _, seconds in self._steps) - self._steps[0][1] >= _SPEED_WINDOW_S and len(self._steps) > 1
        ):
            self._steps.popleft()
        velocity = sum(distance for distance, _ in self._steps) / max(sum(seconds for _, seconds in self._steps), 1e-6)
        if abs(velocity) < _STILL and abs(step) < 0.002:
            step = velocity = 0.0  # or a night's noise would add up to metres
        if self.velocity is not None:
            change = (velocity - self.velocity) / max(elapsed_s, 1e-3)
            self._acceleration += (change - self._acceleration) * min(1.0, elapsed_s / _SPEED_WINDOW_S)
        self.velocity = self._last_velocity = velocity
        self.motion = Motion.RUNNING if velocity else Motion.STOPPED
        self._measured_s, self._net = time_s, self._net + step
        self.foot = Spot(self.foot.along + step, self.foot.moved + abs(step), self.foot.blind, time_s)

    def unmeasured(self, time_s: float, usual_speed: float | None) -> None:
        """Carries on at the last speed for a moment, and then at the usual one, if there is one."""
        elapsed_s = time_s - self.foot.time_s
        if time_s - self._measured_s <= _COASTING_S:
            # In so short a time the speed changes little, unless the belt was braking or starting.
            drift = abs(self._acceleration) * (time_s - self._measured_s + _SPEED_WINDOW_S)
            step, blind = (
                self._last_velocity * elapsed_s,
                (0.25 * abs(self._last_velocity) + 0.1 + drift / BLIND_SHARE) * elapsed_s,
            )
        else:
            self.velocity, self.motion = None, Motion.UNKNOWN
            self._steps.clear()
            heading = math.copysign(1, self._last_velocity) if self._last_velocity else self.direction or 0
            speed = usual_speed or abs(self._last_velocity)
            step, blind = heading * speed * elapsed_s, (speed if speed * heading else _FASTEST) * elapsed_s
        self.foot = Spot(
            self.foot.along + step, self.foot.moved + (abs(step) or blind), self.foot.blind + blind, time_s
        )

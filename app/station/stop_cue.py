"""The countdown that brings one fault to the repair station, for the screen and the PLC alike."""

from app.station.snapshot import Snapshot
from app.storage.records import Fault
from inference.belt.arrival import Approach, Countdown, metres_to_go
from inference.settings import BeltFacts


class StopCue:
    def __init__(self, fault: Fault, facts: BeltFacts) -> None:
        self.fault, self.facts = fault, facts
        self.countdown: Countdown | None = None
        """None while the belt's position is unknown."""
        self._approach = Approach(fault.belt.layout.length_m, facts.stopping_time_s)

    def update(self, snapshot: Snapshot) -> None:
        target, result = self.fault.place, snapshot.result
        if not target or not result.place or result.speed_m_s is None or snapshot.layout != self.fault.belt.layout:
            self.countdown = None
            return
        station_m = self.facts.repair_station_m or 0
        metres = metres_to_go(snapshot.layout, snapshot.rising, result.place, target, station_m, result.reversing)
        self.countdown = self._approach.update(
            metres, result.speed_m_s, result.place.uncertainty_m + target.uncertainty_m
        )

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.alarms.board import AlarmBoard, AlarmState, Detail
from app.alarms.conditions import Conditions
from app.alarms.rules import RULES
from inference.errors import InputError
from inference.settings import Settings
from inference.types import Edges, FrameResult, Line, OffTrack, Sight

START = datetime(2030, 1, 1, tzinfo=UTC)
EDGES = Edges(Line((0, 0), (0, 1)), Line((9, 0), (9, 1)))


class Plant:
    def __init__(self, **options):
        self.board, self.clock_s, self.journal = AlarmBoard(START, **options), 0.0, []

    @property
    def now(self):
        return START + timedelta(seconds=self.clock_s)

    def run(self, seconds, *holding, percent=None):
        for _ in range(round(10 * seconds)):
            self.clock_s += 0.1
            conditions = dict.fromkeys(holding, Detail()), ()
            if percent is not None:
                result = FrameResult(EDGES, OffTrack(0, percent, None, 0, 0, 0, 0))
                conditions = Conditions(Settings()).of(result, 1, {a.rule for a in self.board.alarms if a.present})
            self.board.update(*conditions, self.clock_s, self.now)
        self.journal += [(change.alarm.rule, change.action) for change in self.board.take_changes() if change.action]
        return {alarm.rule: alarm.state for alarm in self.board.alarms if alarm.state is not AlarmState.NORMAL}

    def raised(self):
        return [rule for rule, action in self.journal if action == "raised"]


def test_the_table_is_complete():
    assert {*Sight, "no_frames", "edges_lost", "position_lost", "camera_moved", "stalled", "behind", "disk_low"} < set(
        RULES
    )
    assert all(rule.title and rule.action.endswith(".") and set(rule.causes) < set(RULES) for rule in RULES.values())
    assert len(RULES) <= 32, "Modbus has 32 alarm bits"


def test_an_alarm_comes_is_silenced_acknowledged_and_goes():
    plant = Plant()
    assert plant.run(0.9, percent=6) == {}
    assert plant.run(0.4, percent=6) == {"offtrack_warning": AlarmState.UNACKNOWLEDGED}
    assert (plant.board.alarms[0].detail.side, plant.board.alarms[0].sounds) == ("right", True)
    plant.board.silence(plant.now)
    assert (plant.board.alarms[0].state, plant.board.alarms[0].sounds) == (AlarmState.UNACKNOWLEDGED, False)
    plant.board.acknowledge("offtrack_warning", plant.now)
    assert plant.run(20, percent=4.2) == {"offtrack_warning": AlarmState.ACKNOWLEDGED}
    assert plant.run(4, percent=3.9) == {}
    assert [action for _, action in plant.journal] == ["raised", "silenced", "acknowledged", "returned"]


def test_a_trip_hides_its_warning_and_names_its_side():
    plant = Plant()
    plant.run(2, percent=-6)
    assert plant.run(1, percent=-11) == {
        "offtrack_trip": AlarmState.UNACKNOWLEDGED,
        "offtrack_warning": AlarmState.SUPPRESSED,
    }
    assert plant.board.alarms[0].detail.side == "left"
    assert plant.run(9, percent=0) == {"offtrack_trip": AlarmState.RETURNED, "offtrack_warning": AlarmState.RETURNED}


def test_a_sudden_trip_is_one_alarm_and_its_warning_is_announced_when_it_is_left():
    plant = Plant()
    plant.run(5, percent=12)
    assert plant.raised() == ["offtrack_trip"]
    assert plant.run(5, percent=6)["offtrack_warning"] is AlarmState.UNACKNOWLEDGED


@given(st.lists(st.floats(4.05, 9.5), min_size=1, max_size=60))
def test_a_belt_that_wavers_in_the_dead_band_never_chatters(percents):
    plant = Plant()
    for percent in [6, 6, 6, *percents]:
        plant.run(0.5, percent=percent)
    assert plant.journal == [("offtrack_warning", "raised")]


@given(st.sets(st.sampled_from(["no_frames", *Sight, "camera_moved", "edges_lost", "position_lost"]), min_size=1))
def test_troubles_that_come_together_are_one_alarm(troubles):
    plant = Plant()
    plant.run(35, *troubles)
    assert len(plant.raised()) == 1


def test_an_off_track_alarm_does_not_go_just_because_the_camera_did():
    plant = Plant()
    plant.run(2, percent=7)
    plant.board.update(*Conditions(Settings()).of(FrameResult(sight=Sight.DARK), None, set()), 100, plant.now)
    assert plant.board.alarms[0].present


def test_shelving_is_timed_and_needs_a_reason():
    plant = Plant()
    plant.run(3, "dark")
    for hours, reason in (1, " "), (25, "lamp"):
        with pytest.raises(InputError):
            plant.board.shelve("dark", hours, reason, plant.now)
    plant.board.shelve("dark", 0.01, "lamp on order", plant.now)
    assert plant.run(30, "dark") == {"dark": AlarmState.SHELVED}
    assert plant.run(10, "dark") == {"dark": AlarmState.UNACKNOWLEDGED}


def test_events_join_one_alarm_and_a_stale_acknowledgement_does_not_take_the_newer():
    plant = Plant(out_of_service=["foreign"])
    for rule in "new_damage", "foreign", "new_damage":
        plant.run(1)
        plant.board.occur(rule, Detail(), plant.clock_s, plant.now)
    plant.board.acknowledge("new_damage", plant.now, since=START + timedelta(seconds=1))
    assert plant.run(60) == {"new_damage": AlarmState.RETURNED, "foreign": AlarmState.OUT_OF_SERVICE}
    assert (plant.board.alarms[0].count, plant.board.alarms[0].sounds) == (2, True)

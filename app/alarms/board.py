"""The state of each alarm of one belt."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from pydantic import AwareDatetime, BaseModel, ConfigDict, field_validator

from app.alarms.rules import RULES, Priority, Rule
from inference.errors import InputError
from inference.words import tr

LONGEST_SHELVING_H = 24
_LONGEST_REASON = 500


class AlarmState(StrEnum):
    NORMAL = "normal"
    UNACKNOWLEDGED = "unacknowledged"
    ACKNOWLEDGED = "acknowledged"
    RETURNED = "returned"
    """Gone, but nobody has acknowledged that it came."""
    SHELVED = "shelved"
    SUPPRESSED = "suppressed"
    OUT_OF_SERVICE = "out of service"


class Detail(BaseModel):
    """What an alarm is about; only what applies is given."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    side: str | None = None
    cause: str | None = None
    fault: int | None = None
    label: str | None = None
    number: int | None = None
    offset_m: float | None = None
    size_mm: float | None = None
    discharge_at: AwareDatetime | None = None


class Alarm(BaseModel, frozen=True):
    rule: str
    since: AwareDatetime
    """When it was last raised."""
    detail: Detail = Detail()
    count: int = 0
    """How often it was raised since it was last acknowledged."""
    present: bool = False
    acknowledged: bool = True
    silenced: bool = False
    suppressed: bool = False
    out_of_service: bool = False
    shelved_until: AwareDatetime | None = None
    reason: str = ""

    @field_validator("rule")
    @classmethod
    def _is_known(cls, rule: str) -> str:
        if rule not in RULES:
            raise ValueError(tr("unknown rule"))
        return rule

    @property
    def priority(self) -> Priority:
        return RULES[self.rule].priority

    @property
    def state(self) -> AlarmState:
        if self.out_of_service or self.shelved_until:
            return AlarmState.OUT_OF_SERVICE if self.out_of_service else AlarmState.SHELVED
        if self.suppressed and (self.present or not self.acknowledged):
            return AlarmState.SUPPRESSED
        if not self.acknowledged:
            return AlarmState.UNACKNOWLEDGED if self.present else AlarmState.RETURNED
        return AlarmState.ACKNOWLEDGED if self.present and not RULES[self.rule].is_event else AlarmState.NORMAL

    @property
    def awaits_acknowledging(self) -> bool:
        return self.state in (AlarmState.UNACKNOWLEDGED, AlarmState.RETURNED)

    @property
    def is_standing(self) -> bool:
        """Whether it belongs on the banner."""
        return self.awaits_acknowledging or self.state is AlarmState.ACKNOWLEDGED

    @property
    def sounds(self) -> bool:
        return self.awaits_acknowledging and not self.silenced and (self.present or RULES[self.rule].is_event)

    @property
    def urgency(self) -> tuple[bool, bool, int, bool, datetime]:
        """Sorts the one to look at first last."""
        live = self.present or RULES[self.rule].is_event
        return self.is_standing, self.is_standing and live, self.priority, self.awaits_acknowledging, self.since


@dataclass(frozen=True)
class Change:
    """A line of the journal."""

    time: datetime
    alarm: Alarm
    action: str
    text: str = ""


class AlarmBoard:
    """Delays run on `clock_s`, which for a recording is the recording's. Dates are for people."""

    def __init__(self, now: datetime, remembered: Iterable[Alarm] = (), out_of_service: Collection[str] = ()) -> None:
        alarms = {name: Alarm(rule=name, since=now) for name in RULES} | {alarm.rule: alarm for alarm in remembered}
        # Whether a remembered condition still holds must be seen afresh.
        self._alarms = {
            name: alarm.model_copy(
                update={
                    "present": False,
                    "suppressed": False,
                    "silenced": False,
                    "out_of_service": name in out_of_service,
                }
            )
            for name, alarm in alarms.items()
        }
        self._holds_since_s: dict[str, float] = {}
        self._held_s: dict[str, float] = {}
        self._changes: list[Change] = []

    @property
    def alarms(self) -> tuple[Alarm, ...]:
        """Those that are not normal, the most urgent first."""
        abnormal = (alarm for alarm in self._alarms.values() if alarm.present or alarm.state is not AlarmState.NORMAL)
        return tuple(sorted(abnormal, key=lambda alarm: alarm.urgency, reverse=True))

    def take_changes(self) -> list[Change]:
        changes, self._changes = self._changes, []
        return changes

    def update(self, holding: Mapping[str, Detail], unknown: Collection[str], clock_s: float, now: datetime) -> None:
        """`holding` are the conditions that are true. One that is `unknown` neither comes nor goes."""
        for name, rule in RULES.items():
            alarm = self._alarms[name]
            if alarm.shelved_until and now >= alarm.shelved_until:
                self.unshelve(name, now)
            if name in holding or name in self._holds_since_s or alarm.present or not alarm.acknowledged:
                self._follow(rule, holding, name in unknown, clock_s, now)

    def occur(self, name: str, detail: Detail, clock_s: float, now: datetime) -> None:
        self._held_s[name] = clock_s
        self._raise(name, detail, now)

    def acknowledge(self, name: str, now: datetime, since: datetime | None = None, by: str = "") -> None:
        """With `since`, only if nothing newer has been raised than what the person saw."""
        alarm = self._alarms[name]
        if not alarm.acknowledged and since in (None, alarm.since):
            self._change(name, now, "acknowledged", by, acknowledged=True, count=0)

    def silence(self, now: datetime) -> None:
        for alarm in self.alarms:
            if alarm.sounds:
                self._change(alarm.rule, now, "silenced", silenced=True)

    def shelve(self, name: str, hours: float, reason: str, now: datetime) -> None:
        if not 0 < len(reason := reason.strip()) <= _LONGEST_REASON:
            raise InputError(
                tr("give a reason for shelving, of up to {longest_reason} characters").format(
                    longest_reason=_LONGEST_REASON
                )
            )
        if not 0 < hours <= LONGEST_SHELVING_H:
            raise InputError(
                tr("an alarm can be shelved for up to {longest_shelving_h} hours").format(
                    longest_shelving_h=LONGEST_SHELVING_H
                )
            )
        until = now + timedelta(hours=hours)
        self._change(name, now, "shelved", reason, shelved_until=until, reason=reason, acknowledged=True, count=0)

    def unshelve(self, name: str, now: datetime) -> None:
        if (alarm := self._alarms[name]).shelved_until:
            self._change(name, now, "unshelved", shelved_until=None, reason="")
            if alarm.present and not RULES[name].is_event:
                self._raise(name, alarm.detail, now)

    def _follow(self, rule: Rule, holding: Mapping[str, Detail], unknown: bool, clock_s: float, now: datetime) -> None:
        name, alarm, detail = rule.name, self._alarms[rule.name], holding.get(rule.name)
        causes = [self._alarms[cause] for cause in rule.causes]
        suppressed = any(cause.present and not cause.out_of_service and not cause.shelved_until for cause in causes)
        if suppressed != alarm.suppressed:
            self._change(
                name, now, ("suppressed" if suppressed else "unsuppressed") * alarm.present, suppressed=suppressed
            )
            if not suppressed and detail is not None and alarm.present and alarm.acknowledged and alarm.count:
                self._alarms[name] = self._alarms[name].model_copy(update={"count": 0})
                self._raise(name, detail, now)  # it came while it was hidden
        # A cause holds its consequences back from its first moment, but a PLC may rely on the warning during a trip.
        held_back = any(
            cause.rule in holding and not (cause.out_of_service or cause.shelved_until) and name != "offtrack_warning"
            for cause in causes
        )
        if detail is None or held_back:
            self._holds_since_s.pop(name, None)
        if detail is not None or unknown:
            self._held_s[name] = clock_s
        if detail is not None and not held_back:
            lasted_s = clock_s - self._holds_since_s.setdefault(name, clock_s)
            if lasted_s >= rule.on_delay_s and (not alarm.present or detail.side != alarm.detail.side):
                self._raise(name, detail, now)
        elif alarm.present and clock_s - self._held_s.get(name, clock_s) >= rule.off_delay_s:
            self._change(name, now, "" if rule.is_event else "returned", present=False)

    def _raise(self, name: str, detail: Detail, now: datetime) -> None:
        alarm = self._alarms[name]
        if alarm.shelved_until or alarm.out_of_service or alarm.suppressed:
            self._change(name, now, "raised unannounced", present=True, detail=detail, since=now, count=1)
            return
        # What keeps coming joins the alarm that already waits, and only what is urgent sounds anew.
        silenced = alarm.silenced and not alarm.acknowledged and alarm.priority < Priority.URGENT
        self._change(
            name,
            now,
            "raised",
            present=True,
            acknowledged=False,
            silenced=silenced,
            detail=detail,
            since=now,
            count=alarm.count + 1,
        )

    def _change(self, name: str, now: datetime, action: str, text: str = "", **values: Any) -> None:
        """Without an action it is not worth a line of the journal."""
        self._alarms[name] = self._alarms[name].model_copy(update=values)
        self._changes.append(Change(now, self._alarms[name], action, text))

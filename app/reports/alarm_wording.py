"""Alarms and the journal in words."""

from datetime import UTC, datetime

from app.alarms.board import Alarm, AlarmState, Detail
from app.alarms.rules import RULES, Priority
from app.reports.wording import local_time, short_position, term
from app.storage.records import SETTINGS, JournalLine
from inference.types import Place
from inference.words import tr


def alarm_text(rule: str, detail: Detail, now: datetime | None = None) -> str:
    """With `now`, a foreign object's time to the discharge is counted down."""
    facts = [
        detail.side and {"left": tr("left"), "right": tr("right")}.get(detail.side),
        detail.label and term(detail.label),
        detail.size_mm and f"{detail.size_mm:.0f} mm",
        detail.offset_m is not None and short_position(Place(detail.number, detail.offset_m)),
        detail.cause,
    ]
    if now and detail.discharge_at:
        left_s = (detail.discharge_at - now).total_seconds()
        facts.append(
            tr("discharge in {seconds:.0f} s").format(seconds=left_s) if left_s > 0 else tr("past the discharge")
        )
    about = ", ".join(fact for fact in facts if isinstance(fact, str) and fact)
    return tr(RULES[rule].title) + (f": {about}" if about else "")


def standing_text(alarm: Alarm) -> str:
    more = tr(" (and {count} earlier)").format(count=alarm.count - 1) if alarm.count > 1 else ""
    return alarm_text(alarm.rule, alarm.detail, datetime.now(UTC)) + more


def priority_text(priority: Priority) -> str:
    return {Priority.LOW: tr("Low"), Priority.HIGH: tr("High"), Priority.URGENT: tr("Urgent")}[priority]


def state_text(alarm: Alarm) -> str:
    if alarm.state is AlarmState.SHELVED and alarm.shelved_until:
        return tr("Shelved until {time}: {reason}").format(
            time=local_time(alarm.shelved_until)[11:16], reason=alarm.reason
        )
    return {
        AlarmState.UNACKNOWLEDGED: tr("Unacknowledged"),
        AlarmState.ACKNOWLEDGED: tr("Acknowledged"),
        AlarmState.RETURNED: tr("Unacknowledged") if RULES[alarm.rule].is_event else tr("Gone, unacknowledged"),
        AlarmState.SUPPRESSED: tr("Suppressed by its cause"),
        AlarmState.OUT_OF_SERVICE: tr("Out of service"),
    }.get(alarm.state, tr("Normal"))


def action_text(action: str) -> str:
    return {
        "raised": tr("Raised"),
        "raised unannounced": tr("Raised, not announced"),
        "returned": tr("Gone"),
        "acknowledged": tr("Acknowledged"),
        "silenced": tr("Silenced"),
        "shelved": tr("Shelved"),
        "unshelved": tr("Unshelved"),
        "suppressed": tr("Suppressed"),
        "unsuppressed": tr("No longer suppressed"),
        "changed": tr("Setting changed"),
    }.get(action, action)


def line_text(line: JournalLine) -> str:
    return (
        line.text
        if line.subject == SETTINGS
        else alarm_text(line.subject, line.detail) + f" ({line.text})" * bool(line.text)
    )

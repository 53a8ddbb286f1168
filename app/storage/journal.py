"""Writes the journal, the alarms' states, and how well each minute was watched."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.alarms.board import Change
from app.storage.news import News
from app.storage.records import FAULT, SETTINGS, Minute
from app.storage.tables import AlarmRow, BeltRow, CoilRow, JournalRow, MinuteRow, OutboxRow


def note_alarms(session: Session, belt: str, replay: bool, changes: Iterable[Change]) -> None:
    for change in changes:
        alarm = change.alarm
        session.merge(AlarmRow(belt=belt, replay=replay, rule=alarm.rule, state=alarm.model_dump(mode="json")))
        if change.action:
            detail = alarm.detail.model_dump(mode="json", exclude_none=True)
            _note(session, belt, replay, alarm.rule, change.action, detail, change.text, change.time)


def note_fault(session: Session, belt: str, replay: bool, news: News) -> None:
    detail = news.detail.model_dump(mode="json", exclude_none=True)
    _note(session, belt, replay, FAULT, news.action, detail, news.kind, datetime.now(UTC))


def note_settings(session: Session, belt: str, replay: bool, settings: dict[str, str]) -> None:
    """Journals whatever differs from the belt's last run."""
    row = session.scalars(select(BeltRow).where(BeltRow.name == belt)).one()
    before = settings if row.settings is None else row.settings
    for key in sorted(before.keys() | settings.keys()):
        if before.get(key) != settings.get(key):
            text = f"{key}: {before.get(key, '—')} > {settings.get(key, '—')}"
            _note(session, belt, replay, SETTINGS, "changed", {}, text, datetime.now(UTC))
    row.settings = settings


def note_published(session: Session, belt: str, journal_id: int) -> None:
    session.merge(OutboxRow(belt=belt, journal_id=journal_id))


def note_minute(session: Session, belt: str, part: Minute) -> None:
    row = session.get(MinuteRow, (belt, part.start))
    whole = part.joined(Minute(*(getattr(row, name) for name in vars(part)))) if row else part
    session.merge(MinuteRow(belt=belt, **vars(whole)))


def note_coil(session: Session, belt: str, number: int, started: datetime, length_m: float | None) -> None:
    session.merge(CoilRow(belt=belt, number=number, started=started, length_m=length_m))


def _note(
    session: Session,
    belt: str,
    replay: bool,
    subject: str,
    action: str,
    detail: dict[str, Any],
    text: str,
    time: datetime,
) -> None:
    session.add(
        JournalRow(belt=belt, time=time, subject=subject, action=action, detail=detail, text=text, replay=replay)
    )

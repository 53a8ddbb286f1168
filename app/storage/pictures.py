"""Evidence pictures, and which of them are worth keeping."""

from pathlib import Path
from uuid import uuid4

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.files import write_whole
from app.storage.tables import FaultRow, PassRow

_MOST_KEPT = 12


def store_picture(folder: Path, jpeg: bytes) -> str:
    """Returns its name within the data folder."""
    token = uuid4().hex
    name = f"pictures/{token[:2]}/{token}.jpg"
    write_whole(folder / name, jpeg)
    return name


def attach_frame(session: Session, fault_id: int, name: str, box_xyxy: list[float]) -> str | None:
    """Returns the name of the frame that it replaces."""
    fault = session.get_one(FaultRow, fault_id)
    earlier, fault.frame, fault.frame_box = fault.frame, name, box_xyxy
    return earlier


def thin_pictures(session: Session, fault_id: int) -> list[str]:
    """Keeps the first, the best, the latest and an even spread between. Returns the names to delete."""
    pictured = (PassRow.fault_id == fault_id, PassRow.picture > "")
    if (session.scalar(select(func.count()).where(*pictured)) or 0) <= _MOST_KEPT:
        return []
    rows = sorted(session.scalars(select(PassRow).where(*pictured)), key=lambda row: row.started)
    best, dropped = max(rows, key=lambda row: row.score), []
    while len(rows) > _MOST_KEPT:
        crowded = min(
            (index for index in range(1, len(rows) - 1) if rows[index] is not best),
            key=lambda index: rows[index + 1].started - rows[index - 1].started,
        )
        row = rows.pop(crowded)
        dropped.append(row.picture or "")
        row.picture = None
    return dropped

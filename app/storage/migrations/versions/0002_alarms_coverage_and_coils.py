"""Alarms and their journal, coverage, coils, and clean frames to teach from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("belts", sa.Column("settings", sa.JSON(), nullable=True))
    op.add_column("faults", sa.Column("announced", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("faults", sa.Column("coil", sa.Integer(), nullable=True))
    op.add_column("faults", sa.Column("discharge_s", sa.Double(), nullable=True))
    op.add_column("faults", sa.Column("frame", sa.String(), nullable=True))
    op.add_column("faults", sa.Column("frame_box", sa.JSON(), nullable=True))
    # What is already in the log is known, and must not alarm as new.
    op.execute("UPDATE faults SET announced = CASE WHEN label = 'tear' AND length_mm >= 1000 THEN 2 ELSE 1 END")
    op.create_index("faults_by_coil", "faults", ["belt_id", "coil"])
    op.create_index("passes_by_age", "passes", ["started"], sqlite_where=sa.text("picture IS NOT NULL"))
    op.create_table(
        "journal",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("belt", sa.String(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False, index=True),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("detail", sa.JSON(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("replay", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "alarms",
        sa.Column("belt", sa.String(), primary_key=True),
        sa.Column("replay", sa.Boolean(), primary_key=True),
        sa.Column("rule", sa.String(), primary_key=True),
        sa.Column("state", sa.JSON(), nullable=False),
    )
    op.create_table(
        "outboxes",
        sa.Column("belt", sa.String(), primary_key=True),
        sa.Column("journal_id", sa.Integer(), nullable=False),
    )
    op.create_table(
        "minutes",
        sa.Column("belt", sa.String(), primary_key=True),
        sa.Column("start", sa.DateTime(), primary_key=True),
        sa.Column("seeing_s", sa.Double(), nullable=False),
        sa.Column("travel", sa.Double(), nullable=False),
        sa.Column("missed", sa.Double(), nullable=False),
        sa.Column("leftmost_percent", sa.Double(), nullable=True),
        sa.Column("rightmost_percent", sa.Double(), nullable=True),
    )
    op.create_table(
        "coils",
        sa.Column("belt", sa.String(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("length_m", sa.Double(), nullable=True),
    )

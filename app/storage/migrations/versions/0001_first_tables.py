"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "belts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("demo", sa.Boolean(), nullable=False),
        sa.Column("gaps", sa.JSON(), nullable=False),
        sa.Column("site_gaps", sa.JSON(), nullable=False),
        sa.Column("rising", sa.Boolean(), nullable=True),
        sa.Column("towards", sa.Boolean(), nullable=True),
        sa.Column("width_mm", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "faults",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("belt_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("face", sa.String(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("state_since", sa.DateTime(), nullable=False),
        sa.Column("severity", sa.Integer(), nullable=False),
        sa.Column("first_seen", sa.DateTime(), nullable=False),
        sa.Column("last_seen", sa.DateTime(), nullable=False),
        sa.Column("passes", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("loop_m", sa.Double(), nullable=True),
        sa.Column("correction_m", sa.Double(), nullable=False),
        sa.Column("reach_m", sa.Double(), nullable=False),
        sa.Column("baseline_mm", sa.Double(), nullable=True),
        sa.Column("grown", sa.Boolean(), nullable=False),
        sa.Column("offtrack_mm", sa.Double(), nullable=True),
        sa.Column("offtrack_percent", sa.Double(), nullable=True),
        sa.Column("by_hand", sa.Boolean(), nullable=False),
        sa.Column("merged_into", sa.Integer(), nullable=True),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=True),
        sa.Column("calibration", sa.Integer(), nullable=True),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("offset_m", sa.Double(), nullable=True),
        sa.Column("uncertainty_m", sa.Double(), nullable=True),
        sa.Column("from_left_share", sa.Double(), nullable=True),
        sa.Column("length_mm", sa.Double(), nullable=True),
        sa.Column("width_mm", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["belt_id"],
            ["belts.id"],
        ),
        sa.ForeignKeyConstraint(
            ["merged_into"],
            ["faults.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("faults_by_number", "faults", ["belt_id", "number"], unique=False)
    op.create_index("faults_by_reach", "faults", ["belt_id", "reach_m"], unique=False)
    op.create_index(
        "faults_on_map",
        "faults",
        ["belt_id", "loop_m", "state", "kind", "severity", "label", "last_seen"],
        unique=False,
    )
    op.create_index(op.f("ix_faults_merged_into"), "faults", ["merged_into"], unique=False)
    op.create_table(
        "tracking",
        sa.Column("belt_id", sa.Integer(), nullable=False),
        sa.Column("loop_m", sa.Double(), nullable=False),
        sa.Column("percent", sa.Double(), nullable=False),
        sa.Column("visits", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["belt_id"],
            ["belts.id"],
        ),
        sa.PrimaryKeyConstraint("belt_id", "loop_m"),
    )
    op.create_table(
        "history",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fault_id", sa.Integer(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["fault_id"],
            ["faults.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_history_fault_id"), "history", ["fault_id"], unique=False)
    op.create_table(
        "passes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fault_id", sa.Integer(), nullable=False),
        sa.Column("run", sa.String(), nullable=False),
        sa.Column("key", sa.Integer(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("start_s", sa.Double(), nullable=False),
        sa.Column("end_s", sa.Double(), nullable=False),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("ended", sa.DateTime(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.Column("own", sa.Boolean(), nullable=False),
        sa.Column("picture", sa.String(), nullable=True),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("calibration", sa.Integer(), nullable=True),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("offset_m", sa.Double(), nullable=True),
        sa.Column("uncertainty_m", sa.Double(), nullable=True),
        sa.Column("from_left_share", sa.Double(), nullable=True),
        sa.Column("length_mm", sa.Double(), nullable=True),
        sa.Column("width_mm", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["fault_id"],
            ["faults.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("passes_by_fault", "passes", ["fault_id", "started", "counted"], unique=False)
    op.create_index("passes_by_key", "passes", ["run", "key"], unique=True)
    op.create_index("passes_by_picture", "passes", ["fault_id", "picture"], unique=False)

"""Leases and messages belong to a job's shares, so that several workers can run one job."""

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"


def upgrade() -> None:
    counts = ("number", "count", "turn", "attempt", "reported", "lost_messages")
    op.create_table(
        "shares",
        sa.Column("id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("job_id", "state", "engine")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in counts),
        sa.Column("lane", sa.String, nullable=False),
        sa.Column("queued_at", sa.DateTime, nullable=False),
        sa.Column("worker_id", sa.String),
        sa.Column("published_at", sa.DateTime),
        sa.Column("lease_expires_at", sa.DateTime),
        sa.Column("progress", sa.JSON),
        sa.Column("result", sa.JSON),
        sa.PrimaryKeyConstraint("id", name="pk_shares"),
        sa.UniqueConstraint("job_id", "number", name="uq_shares_job_id_number"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], "fk_shares_job_id", ondelete="CASCADE"),
        sa.Index("ix_shares_state_engine_turn_id", "state", "engine", "turn", "id"),
        sa.Index("ix_shares_lane_turn", "lane", "turn"),
    )
    op.execute(
        "INSERT INTO shares (job_id, state, engine, number, count, turn, attempt, reported,"
        " lost_messages, lane, queued_at, worker_id, lease_expires_at)"
        " SELECT id, CASE state WHEN 'running' THEN state ELSE 'waiting' END, engine, 0, 1, 0,"
        " attempt, reported, 0, owner_id, created_at, worker_id, lease_expires_at"
        " FROM jobs WHERE state IN ('queued', 'running') ORDER BY number"
    )
    for name in ("published_at", "lost_messages", "reported", "worker_id", "lease_expires_at"):
        op.drop_column("jobs", name)
    op.create_index("ix_files_owner_id", "files", ["owner_id"])

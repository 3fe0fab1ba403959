"""Users, tokens, workers, files, jobs, and jobs' events and points."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def _reference(table: str, column: str, target: str, ondelete: str | None = None) -> sa.Constraint:
    return sa.ForeignKeyConstraint([column], [target], f"fk_{table}_{column}", ondelete=ondelete)


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_users"),
        sa.UniqueConstraint("name", name="uq_users_name"),
    )
    op.create_table(
        "tokens",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("user_id", sa.String, nullable=False),
        sa.Column("parent_id", sa.String),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_tokens"),
        sa.UniqueConstraint("digest", name="uq_tokens_digest"),
        _reference("tokens", "user_id", "users.id"),
        _reference("tokens", "parent_id", "tokens.id", "CASCADE"),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("token_id", sa.String, nullable=False),
        sa.Column("registration", sa.JSON, nullable=False),
        sa.Column("registered_at", sa.DateTime, nullable=False),
        sa.Column("seen_at", sa.DateTime, nullable=False),
        sa.Column("worked_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
        _reference("workers", "token_id", "tokens.id", "CASCADE"),
    )
    op.create_table(
        "files",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("owner_id", sa.String, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_files"),
        sa.Index("ix_files_expires_at", "expires_at"),
        _reference("files", "owner_id", "users.id"),
    )
    op.create_table(
        "jobs",
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("owner_id", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("private", sa.Boolean, nullable=False),
        sa.Column("spec", sa.JSON, nullable=False),
        sa.Column("seal", sa.LargeBinary),
        sa.Column("idempotency_digest", sa.String),
        sa.Column("request_digest", sa.String),
        sa.Column("input_id", sa.String),
        sa.Column("output_id", sa.String),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("engine", sa.String, nullable=False),
        sa.Column("device", sa.JSON),
        sa.Column("progress", sa.JSON),
        sa.Column("result", sa.JSON),
        sa.Column("error", sa.String),
        sa.Column("last_event", sa.Integer, nullable=False),
        sa.Column("published_at", sa.DateTime),
        sa.Column("lost_messages", sa.Integer, nullable=False),
        sa.Column("attempt", sa.Integer, nullable=False),
        sa.Column("reported", sa.Integer, nullable=False),
        sa.Column("worker_id", sa.String),
        sa.Column("worker_name", sa.String),
        sa.Column("lease_expires_at", sa.DateTime),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("started_at", sa.DateTime),
        sa.Column("finished_at", sa.DateTime),
        sa.PrimaryKeyConstraint("number", name="pk_jobs"),
        sa.UniqueConstraint("id", name="uq_jobs_id"),
        sa.UniqueConstraint(
            "owner_id", "idempotency_digest", name="uq_jobs_owner_id_idempotency_digest"
        ),
        sa.Index("ix_jobs_state_number", "state", "number"),
        sa.Index("ix_jobs_input_id", "input_id"),
        sa.Index("ix_jobs_output_id", "output_id"),
        _reference("jobs", "owner_id", "users.id"),
        _reference("jobs", "input_id", "files.id", "SET NULL"),
        _reference("jobs", "output_id", "files.id", "SET NULL"),
    )
    op.create_table(
        "events",
        sa.Column("job_id", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("document", sa.JSON),
        sa.PrimaryKeyConstraint("job_id", "number", name="pk_events"),
        _reference("events", "job_id", "jobs.id", "CASCADE"),
    )
    op.create_table(
        "points",
        sa.Column("job_id", sa.String, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("event_number", sa.Integer, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("document", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("job_id", "position", name="pk_points"),
        sa.UniqueConstraint("job_id", "event_number", name="uq_points_job_id_event_number"),
        _reference("points", "job_id", "jobs.id", "CASCADE"),
    )

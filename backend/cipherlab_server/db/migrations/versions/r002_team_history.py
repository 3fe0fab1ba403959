"""Passwords and permissions; jobs' origins, notes and search terms; series and their runs."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _reference(table: str, column: str, target: str) -> sa.Constraint:
    return sa.ForeignKeyConstraint([column], [target], f"fk_{table}_{column}", ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("users", sa.Column("password_hash", sa.String))
    op.add_column("users", _flag("disabled"))
    op.add_column("users", _flag("custom_kernels"))
    op.add_column("tokens", _flag("custom_kernels"))
    op.create_table(
        "password_attempts",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("name_digest", sa.String, nullable=False),
        sa.Column("address", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_password_attempts"),
    )

    op.add_column(
        "jobs", sa.Column("origin", sa.String, nullable=False, server_default="submitted")
    )
    op.add_column("jobs", sa.Column("note", sa.String, nullable=False, server_default=""))
    op.add_column("jobs", _flag("pinned"))
    op.add_column("jobs", sa.Column("accepted_branch", sa.String))
    op.add_column("jobs", sa.Column("accepted_by", sa.String))
    op.create_index("ix_jobs_pinned_number", "jobs", ["pinned", "number"])
    op.create_index("ix_jobs_accepted_branch", "jobs", ["accepted_branch"])
    op.create_table(
        "job_terms",
        sa.Column("job_number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("terms", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("job_number", name="pk_job_terms"),
        _reference("job_terms", "job_number", "jobs.number"),
    )

    texts = ("id", "name", "cipher", "variant", "mode", "operation", "scope", "device")
    op.create_table(
        "series",
        *(sa.Column(name, sa.String, nullable=False) for name in texts),
        sa.Column("configuration", sa.JSON, nullable=False),
        sa.Column("min_effect", sa.Double),
        sa.Column("runs", sa.Integer, nullable=False),
        sa.Column("best_gbps", sa.Double, nullable=False),
        sa.Column("best_job_id", sa.String, nullable=False),
        sa.Column("last_gbps", sa.Double, nullable=False),
        sa.Column("last_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_series"),
    )
    op.create_table(
        "measurements",
        sa.Column("job_number", sa.Integer, nullable=False),
        sa.Column("series_id", sa.String, nullable=False),
        sa.Column("branch", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("gbps", sa.Double, nullable=False),
        sa.Column("spread", sa.Double, nullable=False),
        sa.Column("samples", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("job_number", "series_id", name="pk_measurements"),
        sa.Index("ix_measurements_series_id_branch_at", "series_id", "branch", "at"),
        _reference("measurements", "job_number", "jobs.number"),
        _reference("measurements", "series_id", "series.id"),
    )

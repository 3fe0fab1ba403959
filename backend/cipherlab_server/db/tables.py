"""The stored shapes. A change here needs a migration."""

from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    MetaData,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Document = dict[str, Any]


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return uuid4().hex


class UtcTime(TypeDecorator[datetime]):
    """Stored as UTC without a zone, which SQLite cannot hold."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, _: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, _: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {datetime: UtcTime, Document: JSON(none_as_null=True)}  # noqa: RUF012


class UserRow(Base):
    __tablename__ = "users"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    password_hash: Mapped[str | None]
    disabled: Mapped[bool] = mapped_column(default=False, server_default=false())
    custom_kernels: Mapped[bool] = mapped_column(default=False, server_default=false())
    created_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def has_password(self) -> bool:
        return self.password_hash is not None


class PasswordAttemptRow(Base):
    """A recent guess that was wrong, or is still being checked."""

    __tablename__ = "password_attempts"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name_digest: Mapped[str]
    address: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)


class TokenRow(Base):
    __tablename__ = "tokens"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    kind: Mapped[str]
    name: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    parent_id: Mapped[str | None] = mapped_column(ForeignKey("tokens.id", ondelete="CASCADE"))
    """The API token a session was opened with; revoking it ends the session."""
    custom_kernels: Mapped[bool] = mapped_column(default=False, server_default=false())
    created_at: Mapped[datetime] = mapped_column(default=now)
    expires_at: Mapped[datetime | None]

    user: Mapped[UserRow] = relationship(lazy="joined")
    parent: Mapped["TokenRow | None"] = relationship(
        remote_side="TokenRow.id", lazy="joined", join_depth=1
    )


class WorkerRow(Base):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    token_id: Mapped[str] = mapped_column(ForeignKey("tokens.id", ondelete="CASCADE"))
    registration: Mapped[Document]
    registered_at: Mapped[datetime] = mapped_column(default=now)
    seen_at: Mapped[datetime] = mapped_column(default=now)
    worked_at: Mapped[datetime] = mapped_column(default=now)
    """When it last showed that it had a job."""


class FileRow(Base):
    __tablename__ = "files"

    id: Mapped[str] = mapped_column(primary_key=True)
    owner_id: Mapped[str] = mapped_column(ForeignKey("users.id"), index=True)
    size: Mapped[int] = mapped_column(BigInteger)
    created_at: Mapped[datetime] = mapped_column(default=now)
    expires_at: Mapped[datetime] = mapped_column(index=True)


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        UniqueConstraint("owner_id", "idempotency_digest"),
        Index(None, "state", "number"),
        Index(None, "pinned", "number"),
    )

    number: Mapped[int] = mapped_column(primary_key=True)
    """The order of submission."""
    id: Mapped[str] = mapped_column(unique=True)
    owner_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    kind: Mapped[str]
    private: Mapped[bool]
    spec: Mapped[Document]
    seal: Mapped[bytes | None]
    """Opens the job's sealed secrets; null once it has ended."""
    idempotency_digest: Mapped[str | None]
    request_digest: Mapped[str | None]
    input_id: Mapped[str | None] = mapped_column(
        ForeignKey("files.id", ondelete="SET NULL"), index=True
    )
    output_id: Mapped[str | None] = mapped_column(
        ForeignKey("files.id", ondelete="SET NULL"), index=True
    )

    state: Mapped[str]
    engine: Mapped[str]
    device: Mapped[Document | None]
    progress: Mapped[Document | None]
    result: Mapped[Document | None]
    error: Mapped[str | None]
    last_event: Mapped[int] = mapped_column(default=0)

    attempt: Mapped[int] = mapped_column(default=0)
    """The highest of its shares'."""
    worker_name: Mapped[str | None]

    created_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    origin: Mapped[str] = mapped_column(default="submitted", server_default="submitted")
    note: Mapped[str] = mapped_column(default="", server_default="")
    pinned: Mapped[bool] = mapped_column(default=False, server_default=false())
    accepted_branch: Mapped[str | None] = mapped_column(index=True)
    """The branch whose baseline starts afresh at this run."""
    accepted_by: Mapped[str | None]

    owner: Mapped[UserRow] = relationship()
    output: Mapped[FileRow | None] = relationship(foreign_keys=[output_id])


class ShareRow(Base):
    """The part of an active job that one worker runs, as `jobs.shares` describes."""

    __tablename__ = "shares"
    __table_args__ = (
        UniqueConstraint("job_id", "number"),
        Index(None, "state", "engine", "turn", "id"),
        Index(None, "lane", "turn"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"))
    number: Mapped[int] = mapped_column(default=0)
    count: Mapped[int] = mapped_column(default=1)
    """How many shares the job has."""
    state: Mapped[str] = mapped_column(default="waiting")
    engine: Mapped[str]
    lane: Mapped[str]
    turn: Mapped[int]
    queued_at: Mapped[datetime] = mapped_column(default=now)

    worker_id: Mapped[str | None]
    """The worker that it is offered to, or that runs it."""
    published_at: Mapped[datetime | None]
    lost_messages: Mapped[int] = mapped_column(default=0)
    attempt: Mapped[int] = mapped_column(default=0)
    reported: Mapped[int] = mapped_column(default=0)
    """Events received from the current attempt."""
    lease_expires_at: Mapped[datetime | None]
    progress: Mapped[Document | None]
    result: Mapped[Document | None]


class EventRow(Base):
    __tablename__ = "events"

    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    type: Mapped[str]
    document: Mapped[Document | None]
    """Null for a point, which is stored once, in its own table."""


class PointRow(Base):
    __tablename__ = "points"
    __table_args__ = (UniqueConstraint("job_id", "event_number"),)

    job_id: Mapped[str] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    """The point's index in its job's plan."""
    event_number: Mapped[int]
    status: Mapped[str]
    document: Mapped[Document]


class KernelRow(Base):
    __tablename__ = "kernels"

    sha256: Mapped[str] = mapped_column(primary_key=True)
    source: Mapped[str]


class TermsRow(Base):
    """What a job can be found by, as `jobs.search` writes it."""

    __tablename__ = "job_terms"

    job_number: Mapped[int] = mapped_column(
        ForeignKey("jobs.number", ondelete="CASCADE"), primary_key=True, autoincrement=False
    )
    terms: Mapped[str]


class SeriesRow(Base):
    """One configuration on one device model, with a running summary of its measurements."""

    __tablename__ = "series"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    cipher: Mapped[str]
    variant: Mapped[str]
    mode: Mapped[str]
    operation: Mapped[str]
    scope: Mapped[str]
    device: Mapped[str]
    configuration: Mapped[Document]
    min_effect: Mapped[float | None] = mapped_column(Double)
    runs: Mapped[int]
    best_gbps: Mapped[float] = mapped_column(Double)
    best_job_id: Mapped[str]
    last_gbps: Mapped[float] = mapped_column(Double)
    last_at: Mapped[datetime]


class MeasurementRow(Base):
    """A point's speed, narrow enough that a series' history is quick to read."""

    __tablename__ = "measurements"
    __table_args__ = (Index(None, "series_id", "branch", "at"),)

    job_number: Mapped[int] = mapped_column(
        ForeignKey("jobs.number", ondelete="CASCADE"), primary_key=True
    )
    series_id: Mapped[str] = mapped_column(
        ForeignKey("series.id", ondelete="CASCADE"), primary_key=True
    )
    branch: Mapped[str]
    """Empty if the job has no such label."""
    at: Mapped[datetime]
    gbps: Mapped[float] = mapped_column(Double)
    spread: Mapped[float] = mapped_column(Double)
    samples: Mapped[int]

"""The tables of jobs and their history."""

from datetime import datetime

from sqlalchemy import (
    Double,
    ForeignKey,
    Index,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import Mapped, mapped_column, relationship

from cipherlab_server.db.account_tables import FileRow, UserRow
from cipherlab_server.db.base import Base, Document, now


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        UniqueConstraint("owner_id", "idempotency_digest"),
        Index(None, "state", "number"),
        Index(None, "pinned", "number"),
        Index(None, "review_due", "number"),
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
    excluded: Mapped[bool] = mapped_column(default=False, server_default=false())
    gate: Mapped[Document | None]
    """As if the run were not accepted; `jobs.shown` allows for that."""
    review_due: Mapped[bool] = mapped_column(default=False, server_default=false())
    """`series.gates` has yet to judge it, and to renew its search terms."""

    owner: Mapped[UserRow] = relationship()
    output: Mapped[FileRow | None] = relationship(foreign_keys=[output_id])
    acceptances: Mapped[list["AcceptanceRow"]] = relationship(
        order_by="AcceptanceRow.at", cascade="all, delete-orphan", passive_deletes=True
    )


class AcceptanceRow(Base):
    """A branch whose baseline starts afresh at a run."""

    __tablename__ = "acceptances"

    job_number: Mapped[int] = mapped_column(
        ForeignKey("jobs.number", ondelete="CASCADE"), primary_key=True
    )
    branch: Mapped[str] = mapped_column(primary_key=True, index=True)
    author: Mapped[str]
    """A name, and no reference to an account: an imported run's author may have none here."""
    at: Mapped[datetime] = mapped_column(default=now)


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
    blocked_at: Mapped[datetime | None]
    """Since when its worker has waited for the device's lock."""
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


class GraphRow(Base):
    """A described cipher."""

    __tablename__ = "graphs"

    name: Mapped[str] = mapped_column(primary_key=True)
    """NAME@HASH."""
    sha256: Mapped[str]
    """The whole of that hash."""
    document: Mapped[str]
    entry: Mapped[Document | None]
    """Its part of the catalogue, which takes seconds to work out."""
    release: Mapped[str | None]
    """The one that worked it out."""


class SavedCipherRow(Base):
    __tablename__ = "saved_ciphers"

    name: Mapped[str] = mapped_column(ForeignKey("graphs.name"), primary_key=True)
    owner_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    saved_at: Mapped[datetime]
    source: Mapped[str] = mapped_column(deferred=True)

    owner: Mapped[UserRow] = relationship(lazy="joined")


class SearchTermsRow(Base):
    """What a job can be found by, as `jobs.search` writes it."""

    __tablename__ = "job_terms"

    job_number: Mapped[int] = mapped_column(
        ForeignKey("jobs.number", ondelete="CASCADE"), primary_key=True, autoincrement=False
    )
    terms: Mapped[str]
    words: Mapped[str] = mapped_column(server_default="")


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
    """At 0 the series is hidden, and keeps its minimum effect for a later run."""
    best_gbps: Mapped[float] = mapped_column(Double)
    best_job_id: Mapped[str]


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


class SettingRow(Base):
    """A setting of the team's, which can change while the server runs."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Document]

"""Reads a series' runs on one branch."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from cipherlab.analysis.levels import Run
from cipherlab_server.context import Transaction
from cipherlab_server.db.tables import JobRow, MeasurementRow


class Entry(NamedTuple):
    at: datetime
    job_number: int
    run: Run


def accepted_jobs(db: Transaction, branch: str) -> Sequence[int]:
    return db.scalars(select(JobRow.number).where(JobRow.accepted_branch == branch)).all()


def latest(
    db: Transaction,
    series_id: str,
    branch: str,
    accepted: Sequence[int],
    *,
    limit: int,
    before: datetime | None = None,
) -> list[Entry]:
    """Oldest first. A run accepted for the branch counts as one of its own, wherever it ran."""
    row = MeasurementRow
    query = (
        select(row.at, row.job_number, row.gbps, row.spread, row.samples)
        .where(row.series_id == series_id)
        .limit(limit)
    )
    if before:
        query = query.where(row.at < before)
    rows = set(db.execute(query.where(row.branch == branch).order_by(row.at.desc())))
    if accepted:
        rows.update(db.execute(query.where(row.job_number.in_(accepted)).limit(None)))
    return [
        Entry(at, number, Run(gbps, spread, samples, number in accepted))
        for at, number, gbps, spread, samples in sorted(map(tuple, rows))[-limit:]
    ]

"""Changes of state, and the event log that records them.

A job is changed only in the transaction that `lock` returned it in. That orders its events, and
gives it exactly one final state however requests race.
"""

import logging
from datetime import timedelta
from functools import partial

from fastapi import HTTPException
from sqlalchemy import ColumnElement, exists, select, update

from cipherlab.events import Event, PointEvent
from cipherlab_server import files
from cipherlab_server.context import Transaction
from cipherlab_server.db.tables import EventRow, JobRow, PointRow, WorkerRow, now
from cipherlab_server.jobs import search
from cipherlab_server.schemas import ACTIVE_STATES, JobState, StateEvent
from cipherlab_server.series import recording

log = logging.getLogger(__name__)


def lock(db: Transaction, job_id: str, *conditions: ColumnElement[bool]) -> JobRow | None:
    """The job as it is now, if it meets the conditions. An update locks on every database."""
    query = update(JobRow).where(JobRow.id == job_id, *conditions).values(state=JobRow.state)
    options = {"populate_existing": True, "synchronize_session": False}
    return db.scalar(query.returning(JobRow).execution_options(**options))


def append(db: Transaction, job: JobRow, event: Event | StateEvent) -> None:
    job.last_event += 1
    row = EventRow(job_id=job.id, number=job.last_event, type=event.type)
    db.add(row)
    if isinstance(event, PointEvent):
        db.add(
            PointRow(
                job_id=job.id,
                position=event.point.index,
                event_number=row.number,
                status=event.point.status,
                document=event.point.model_dump(mode="json"),
            )
        )
    else:
        row.document = event.model_dump(mode="json")
    db.after_commit.append(partial(db.context.signals.changed, job.id))


def has_plan(db: Transaction, job: JobRow) -> bool:
    planned = exists().where(EventRow.job_id == job.id, EventRow.type == "plan")
    return bool(db.scalar(select(planned)))


def enter(db: Transaction, job: JobRow, state: JobState, error: str | None = None) -> None:
    """Move to a state. Entering a final one erases the job's keys."""
    job.state = state
    if state != "running":
        job.lease_expires_at = None
    if state != "succeeded":
        discard_output(db, job)
    if state == "queued":
        job.published_at = None
        db.after_commit.append(db.context.signals.queued.set)
    elif state not in ACTIVE_STATES:
        job.error, job.finished_at = error, now()
        if job.seal:
            job.seal = None
            db.after_commit.append(partial(db.context.vault.erase, job.id))
        if job.input_id:
            files.erase_if_secret(db, job.input_id)
    event = StateEvent(
        state=state, attempt=job.attempt, worker=job.worker_name, error=error, at=now()
    )
    append(db, job, event)
    if state in ACTIVE_STATES:
        search.index(db, job)
    else:
        recording.record(db, job)
    suffix = f": {error}" if error else ""
    db.after_commit.append(partial(log.info, "job %s %s%s", job.id, state, suffix))


def discard_output(db: Transaction, job: JobRow) -> None:
    if job.output:
        files.discard(db, job.output)
        job.output = None


def cancel(db: Transaction, job: JobRow) -> JobRow:
    job = lock(db, job.id) or job
    if job.state in ACTIVE_STATES:
        enter(db, job, "cancelled")
    elif job.state != "cancelled":
        raise HTTPException(409, f"The job has already {job.state}.")
    return job


def retry(db: Transaction, job: JobRow, cause: str) -> None:
    """Queue an interrupted job again, unless it has had all its attempts."""
    if job.attempt >= db.settings.max_attempts:
        enter(db, job, "failed", f"{cause} That was attempt {job.attempt}, the last.")
        return
    if not has_plan(db, job):  # a sweep must go on on the same kind of device; the rest restart
        job.device = job.progress = None
    enter(db, job, "queued", cause)


def reclaim(db: Transaction, *, expired_too: bool) -> None:
    """Take back the jobs whose worker has signed off, or whose lease has run out."""
    causes: dict[str, ColumnElement[bool]] = {
        "The worker stopped.": ~exists().where(WorkerRow.id == JobRow.worker_id)
    }
    if expired_too:
        causes["The worker stopped answering."] = JobRow.lease_expires_at < now()
    for cause, condition in causes.items():
        for job in _lock_all(db, JobRow.state == "running", condition):
            retry(db, job, cause)


def fail_unclaimed(db: Transaction) -> None:
    """End the jobs that have waited too long, so that no key is held for ever."""
    limit = db.settings.max_queue_seconds
    overdue = JobRow.created_at < now() - timedelta(seconds=limit)
    for job in _lock_all(db, JobRow.state == "queued", overdue):
        enter(db, job, "failed", f"No worker took the job within {limit:g} seconds.")


def _lock_all(db: Transaction, *conditions: ColumnElement[bool]) -> list[JobRow]:
    ids = db.scalars(select(JobRow.id).where(*conditions).order_by(JobRow.number)).all()
    return [job for job_id in ids if (job := lock(db, job_id, *conditions))]

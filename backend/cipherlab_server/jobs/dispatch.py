"""Sends queued jobs to the broker, and again when a message was lost."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select, update

from cipherlab.errors import InputError
from cipherlab.protocol import engine_queue
from cipherlab_server import workers
from cipherlab_server.broker import BrokerError
from cipherlab_server.context import Context, Transaction
from cipherlab_server.db.tables import JobRow, now
from cipherlab_server.jobs import routing, states

log = logging.getLogger(__name__)

_QUEUED = JobRow.state == "queued"
_UNSENT = (_QUEUED, JobRow.published_at.is_(None))
_SUSPECTS_PER_PASS = 20


def publish_unsent(context: Context) -> None:
    """Raises BrokerError at the first failure, leaving the rest unsent."""
    with context.begin() as db:
        ids = db.scalars(select(JobRow.id).where(*_UNSENT).order_by(JobRow.number)).all()
    for job_id in ids:
        with context.begin() as db:
            job = states.lock(db, job_id, *_UNSENT)
            if job is None:
                continue
            route = _route(db, job)
            if job.state != "queued":
                continue
            job.published_at = now()
        try:
            # With no worker for it now, the message waits in its engine's queue for one.
            context.broker.publish(job.id, route.queue if route else engine_queue(job.engine))
        except BrokerError:
            with context.begin() as db:
                db.execute(update(JobRow).filter_by(id=job_id).values(published_at=None))
            raise


def recover_lost(context: Context) -> None:
    """A message is lost if a worker that should have had it has long been idle.

    Jobs that merely wait behind others are left alone, however long the queue.
    """
    cutoff = now() - timedelta(seconds=context.settings.republish_seconds)
    suspect = (_QUEUED, JobRow.published_at < cutoff)
    with context.begin() as db:
        busy = workers.running_jobs(db)
        idle = {w.id for w in workers.online(db) if w.id not in busy and w.worked_at < cutoff}
        if not idle:
            return
        query = select(JobRow.id).where(*suspect).order_by(JobRow.published_at)
        ids = db.scalars(query.limit(_SUSPECTS_PER_PASS)).all()
    for job_id in ids:
        with context.begin() as db:
            if job := states.lock(db, job_id, *suspect):
                route = _route(db, job)
                job.published_at = now()  # so that the next pass looks at other jobs
                if route and route.worker_ids & idle:
                    _resend(db, job, cutoff)


def _resend(db: Transaction, job: JobRow, cutoff: datetime) -> None:
    job.lost_messages += 1
    if job.lost_messages > db.settings.max_lost_messages:
        error = "No worker received the job. Check that workers and server use the same broker."
        states.enter(db, job, "failed", error)
        return
    log.warning("job %s: its message was lost; publishing it again", job.id)
    job.published_at = None
    # A broker that restarts loses its whole queue, and a duplicate only loses its claim.
    alike = update(JobRow).where(_QUEUED, JobRow.engine == job.engine, JobRow.published_at < cutoff)
    db.execute(alike.values(published_at=None).execution_options(synchronize_session=False))
    db.after_commit.append(db.context.signals.queued.set)


def _route(db: Transaction, job: JobRow) -> routing.Route | None:
    """Aim the job at the workers online now. One that can never run again is failed."""
    try:
        spec = routing.whole_spec(db, job)
    except InputError as error:
        states.enter(db, job, "failed", str(error))
        return None
    try:
        route = routing.route(job, spec, workers.online(db))
    except InputError:
        return None
    job.engine = route.engine
    return route

"""A worker's attempt at a job: the claim, and everything reported under its lease."""

from dataclasses import dataclass
from datetime import timedelta

from fastapi import HTTPException
from sqlalchemy import exists, func, select, update

from cipherlab.events import Event, PlanEvent, PointEvent, ProgressEvent, ResultEvent
from cipherlab.protocol import Claim, Heartbeat, Outcome, Report
from cipherlab_server import files, workers
from cipherlab_server.context import Context, Transaction
from cipherlab_server.db.tables import FileRow, JobRow, PointRow, WorkerRow, now
from cipherlab_server.jobs import routing, states
from cipherlab_server.schemas import File

_MAX_ERROR_CHARACTERS = 4000


@dataclass(frozen=True)
class Lease:
    """What a report says about itself. It counts only while all three parts are current."""

    job_id: str
    attempt: int
    token_id: str


def claim(db: Transaction, job_id: str, worker: WorkerRow) -> Claim:
    job = states.lock(db, job_id, JobRow.state == "queued")
    if job is None:
        raise HTTPException(409, "The job is not waiting for a worker.")
    spec = routing.whole_spec(db, job)
    device = next((d for d in workers.devices(worker) if d.engine == job.engine), None)
    if device is None or not routing.can_run(job, spec, device):
        raise HTTPException(409, "This worker cannot run the job.")

    job.attempt += 1
    job.reported = 0
    job.worker_id, job.worker_name = worker.id, worker.registration["name"]
    job.device = device.model_dump(mode="json")
    job.started_at = job.started_at or now()
    _renew(db, job)
    states.enter(db, job, "running")
    return Claim(
        job_id=job.id,
        attempt=job.attempt,
        engine=device.engine,
        spec=job.spec,
        secrets=spec.secrets(),
        skip=tuple(db.scalars(select(PointRow.position).filter_by(job_id=job.id))),
        has_input=job.input_id is not None,
        lease_seconds=db.settings.lease_seconds,
        deadline_seconds=db.settings.max_run_seconds,
    )


def heartbeat(db: Transaction, lease: Lease) -> Heartbeat:
    return Heartbeat(cancelled=_hold(db, lease, "cancelled").state == "cancelled")


def record(db: Transaction, lease: Lease, report: Report) -> None:
    job = _hold(db, lease)
    if report.first > job.reported:
        raise HTTPException(409, f"The next event is {job.reported}, not {report.first}.")
    for event in report.events[job.reported - report.first :]:
        job.reported += 1
        if isinstance(event, ProgressEvent):
            job.progress = event.model_dump(mode="json")
        if _is_news(db, job, event):
            states.append(db, job, event)


def input_of(db: Transaction, lease: Lease) -> File:
    job = _hold(db, lease)
    file = db.get(FileRow, job.input_id) if job.input_id else None
    if file is None:
        raise HTTPException(404, "The job has no input file.")
    return files.describe(file)


def owner_of(context: Context, lease: Lease) -> str:
    with context.begin() as db:
        return _hold(db, lease).owner_id


def attach_output(db: Transaction, lease: Lease, file: FileRow) -> None:
    job = _hold(db, lease)
    states.discard_output(db, job)
    job.output = file


def conclude(db: Transaction, lease: Lease, outcome: Outcome) -> None:
    job = _hold(db, lease)
    error = (outcome.error or "The worker gave no reason.")[:_MAX_ERROR_CHARACTERS]
    error = error.replace("\0", "")  # PostgreSQL cannot store it
    if outcome.status == "interrupted":
        states.retry(db, job, error)
    elif outcome.status == "failed":
        states.enter(db, job, "failed", error)
    elif wrong := db.scalar(
        select(func.count()).where(PointRow.job_id == job.id, PointRow.status == "wrong")
    ):
        error = f"The output was wrong at {wrong} of the benchmark's points."
        states.enter(db, job, "failed", error)
    else:
        if outcome.result:
            job.result = outcome.result.model_dump(mode="json")
            if device := job.result.get("device"):  # `auto` may have found a better engine
                job.device, job.engine = device, device["engine"]
            states.append(db, job, ResultEvent(result=outcome.result))
        failure = getattr(outcome.result, "failure", None)  # a vector file's tests can fail
        states.enter(db, job, "failed" if failure else "succeeded", failure)


def _is_news(db: Transaction, job: JobRow, event: Event) -> bool:
    if isinstance(event, PlanEvent):
        return not states.has_plan(db, job)
    if isinstance(event, PointEvent):
        return db.get(PointRow, (job.id, event.point.index)) is None
    # A result describes one attempt's output, such as its IV, so it comes with the outcome.
    return not isinstance(event, ResultEvent)


def _hold(db: Transaction, lease: Lease, *other_states: str) -> JobRow:
    """Lock the job and renew its lease, or refuse a report from a stale attempt."""
    job = states.lock(
        db,
        lease.job_id,
        JobRow.attempt == lease.attempt,
        JobRow.state.in_(("running", *other_states)),
        exists().where(WorkerRow.id == JobRow.worker_id, WorkerRow.token_id == lease.token_id),
    )
    if job is None:
        raise HTTPException(409, "This attempt no longer holds the job.")
    if job.state == "running":
        _renew(db, job)
    return job


def _renew(db: Transaction, job: JobRow) -> None:
    job.lease_expires_at = now() + timedelta(seconds=db.settings.lease_seconds)
    db.execute(update(WorkerRow).filter_by(id=job.worker_id).values(worked_at=now()))

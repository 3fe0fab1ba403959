"""Compares a run with a branch's history, or with another run."""

from dataclasses import replace

from fastapi import HTTPException
from sqlalchemy import select

from cipherlab.analysis.comparison import Baseline, Comparison, baseline_of, compare
from cipherlab.analysis.levels import DEFAULT_MIN_EFFECT, History
from cipherlab.analysis.series import pair, series_id
from cipherlab.errors import InputError
from cipherlab.results import Point
from cipherlab_server.context import Transaction
from cipherlab_server.db.tables import JobRow, MeasurementRow, SeriesRow
from cipherlab_server.jobs import history
from cipherlab_server.schemas import ACTIVE_STATES
from cipherlab_server.series import reading
from cipherlab_server.series.recording import branch_of

HISTORY_RUNS = 100


def against_branch(db: Transaction, job: JobRow, branch: str) -> Comparison:
    """A run on the branch itself is judged by the runs before it, and answers for their drops."""
    points = _points(db, job, "job")
    accepted = [number for number in reading.accepted_jobs(db, branch) if number != job.number]
    own = branch_of(job) == branch or job.accepted_branch == branch
    mine = select(MeasurementRow.series_id, MeasurementRow.at).filter_by(job_number=job.number)
    times = {row.series_id: row.at for row in db.execute(mine)}

    def baseline(point: Point) -> Baseline:
        key = series_id(point)
        before = times.get(key, job.finished_at) if own else None
        entries = reading.latest(db, key, branch, accepted, limit=HISTORY_RUNS, before=before)
        min_effect = _min_effect(db, key)
        past = History([entry.run for entry in entries], min_effect)
        absence = f"{branch} has no {'earlier ' * own}run of it on {point.device.model}"
        return Baseline(past.baseline(hold=own), past.noise(), min_effect, absence=absence)

    comparison = compare(points, [baseline(point) for point in points])
    return _about(job, comparison, branch=branch, accepted=job.accepted_branch == branch)


def against_run(db: Transaction, job: JobRow, other: JobRow) -> Comparison:
    """The noise between runs is that of the other run's series, on its branch."""
    points = _points(db, job, "job")
    counterparts, differences = pair(_points(db, other, "baseline"), points)
    branch = branch_of(other)
    accepted = reading.accepted_jobs(db, branch)

    def baseline(counterpart: Point | None) -> Baseline:
        if counterpart is None:
            return baseline_of(None)
        key = series_id(counterpart)
        entries = reading.latest(db, key, branch, accepted, limit=HISTORY_RUNS)
        min_effect = _min_effect(db, key)
        past = History([e.run for e in entries if e.job_number != job.number], min_effect)
        return replace(baseline_of(counterpart), noise=past.noise(), min_effect=min_effect)

    comparison = compare(points, [baseline(counterpart) for counterpart in counterparts])
    return _about(job, comparison, baseline_job_id=other.id, differences=tuple(differences))


def accept(db: Transaction, job: JobRow, branch: str | None, by: str) -> None:
    """Start the branch's baseline afresh at this run, in every series that it measured."""
    if not db.scalar(select(MeasurementRow.series_id).filter_by(job_number=job.number).limit(1)):
        reason = "Only a benchmark that succeeded on real hardware, and is no example, can be one."
        raise HTTPException(409, f"This run cannot be a baseline. {reason}")
    branch = branch or branch_of(job)
    if not branch:
        raise InputError("branch", "the run has no branch label, so name the baseline's branch")
    job.accepted_branch, job.accepted_by = branch, by


def _points(db: Transaction, job: JobRow, field: str) -> list[Point]:
    if job.kind != "benchmark":
        raise InputError(field, f"only benchmarks can be compared, and its kind is {job.kind}")
    if job.state in ACTIVE_STATES:
        raise HTTPException(409, f"Job {job.id} is still {job.state}; wait for it to end.")
    return history.points(db, job)


def _min_effect(db: Transaction, key: str) -> float:
    return db.scalar(select(SeriesRow.min_effect).filter_by(id=key)) or DEFAULT_MIN_EFFECT


def _about(job: JobRow, comparison: Comparison, **facts: object) -> Comparison:
    if job.state != "succeeded":
        cause = job.error or "The job was cancelled."
        facts |= {"verdict": "failed", "summary": f"{cause} {comparison.summary}"}
    return comparison.model_copy(update={"job_id": job.id, **facts})

"""Reading jobs, as the user who asks may see them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import joinedload, selectinload

from cipherlab.engines.points import Point
from cipherlab.wire.jobs import Accepted, Job, JobList, Waiting
from cipherlab_server import files
from cipherlab_server.context import Transaction
from cipherlab_server.db.account_tables import UserRow
from cipherlab_server.db.base import now
from cipherlab_server.db.tables import JobRow, PointRow, SavedCipherRow
from cipherlab_server.errors import ForbiddenError, NotFoundError
from cipherlab_server.jobs import search, shown, states, waiting


def may_see(user: UserRow, job: Any) -> Any:
    """A truth value for a job's row, or a query's condition for the class JobRow."""
    whole = (job.state != "importing") & (job.state != "recording")  # see `exchange.imports`
    shared = job.private == False  # noqa: E712 - `not` makes no SQL
    return whole & (shared | (job.owner_id == user.id))


def _visible(user: UserRow) -> Select[JobRow]:
    return (
        select(JobRow)
        .where(may_see(user, JobRow))
        .options(joinedload(JobRow.owner), joinedload(JobRow.output))
        .options(selectinload(JobRow.acceptances))
    )


def no_such_job() -> NotFoundError:
    """Also the answer about another user's private job."""
    return NotFoundError("There is no such job.")


def find(db: Transaction, job_id: str, user: UserRow) -> JobRow:
    job = db.scalar(_visible(user).where(JobRow.id == job_id))
    if job is None:
        raise no_such_job()
    return job


def find_locked(db: Transaction, job_id: str, user: UserRow) -> JobRow:
    job = states.lock(db, find(db, job_id, user).id)
    if job is None:
        raise no_such_job()
    return job


def require_owner(row: JobRow | SavedCipherRow, user: UserRow, action: str) -> None:
    if row.owner_id != user.id and user.role != "admin":
        raise ForbiddenError(f"Only its owner or an admin can {action}.")


def page(db: Transaction, user: UserRow, wanted: search.JobFilter) -> JobList:
    limit = wanted.limit
    jobs = db.scalars(search.narrow(_visible(user), wanted).limit(limit + 1)).all()
    return JobList(
        items=describe_with_waits(db, jobs[:limit]),
        next_cursor=str(jobs[limit - 1].number) if len(jobs) > limit else None,
    )


def points(db: Transaction, job: JobRow) -> list[Point]:
    query = select(PointRow.document).where(PointRow.job_id == job.id).order_by(PointRow.position)
    return [Point.model_validate(document) for document in db.scalars(query)]


def describe_with_waits(db: Transaction, jobs: Sequence[JobRow]) -> list[Job]:
    waits = waiting.explain(db, jobs)
    return [describe(job, waits.get(job.id)) for job in jobs]


def describe(job: JobRow, wait: Waiting | None = None) -> Job:
    output = job.output if job.state == "succeeded" else None
    rows = job.acceptances if job.state == "succeeded" else []  # spares a new job the query
    accepted = [Accepted.model_validate(row, from_attributes=True) for row in rows]
    derived = {
        "acceptances": accepted,
        "accepted_branch": accepted[-1].branch if accepted else None,
        "accepted_by": accepted[-1].author if accepted else None,
        "gate": shown.gate_of(job),
        "waiting": wait,
        "owner": job.owner.name,
        "worker": job.worker_name,
        "output": files.describe(output) if output and output.expires_at > now() else None,
    }
    stored = {name: getattr(job, name) for name in Job.model_fields if name not in derived}
    return Job.model_validate(stored | derived)

"""Inside a variant: its source, and what trace and inspect jobs found."""

from functools import partial
from typing import Literal

from fastapi import APIRouter
from sqlalchemy import select

from cipherlab.core.documents import Record
from cipherlab.engines.catalogue import variants_of
from cipherlab.measure.tracing.cpu_sources import cpu_sources
from cipherlab.measure.tracing.records import Listing, Trace
from cipherlab.wire.jobs import JobList
from cipherlab_server import compiler_process, graphs
from cipherlab_server.context import Context
from cipherlab_server.db.account_tables import UserRow
from cipherlab_server.db.tables import EventRow, JobRow
from cipherlab_server.errors import NotFoundError
from cipherlab_server.exchange.runs import last_event
from cipherlab_server.jobs import history
from cipherlab_server.routes.dependencies import CurrentUser, Server

router = APIRouter(tags=["traces"])

_MOST_OF_A_KIND = 20
_OPTIONAL_PARTS = {"inspect": ("listing", ["assembly", "ptx"]), "trace": ("trace", ["profile"])}
"""By kind of job: its event, and the parts of it that need a tool which a worker may lack."""


class Source(Record):
    files: dict[str, str]
    """By name, the variant's own first."""


def _found(server: Context, job_id: str, user: UserRow, name: str) -> object:
    with server.begin() as db:
        job = history.find(db, job_id, user)
        if event := last_event(db, job, name):
            return event[name]
    raise NotFoundError(f"The job has no {name}: it is of kind {job.kind}, and {job.state}.")


@router.get("/jobs/{job_id}/trace")
def get_trace(job_id: str, user: CurrentUser, server: Server) -> Trace:
    return Trace.model_validate(_found(server, job_id, user, "trace"))


@router.get("/jobs/{job_id}/listing")
def get_listing(job_id: str, user: CurrentUser, server: Server) -> Listing:
    return Listing.model_validate(_found(server, job_id, user, "listing"))


@router.get("/variants/cuda/{cipher}/{variant}/jobs")
def list_variant_jobs(cipher: str, variant: str, _: CurrentUser, server: Server) -> JobList:
    """The inspections that succeeded, and then the traces, examples included.

    Of each, the fullest come first (with machine code, PTX or a profile), and of those the newest.
    """
    names = list(variants_of("cuda", graphs.known_cipher(server, cipher)))
    if variant not in names:
        raise NotFoundError(f"{cipher} has no such CUDA variant.")
    chosen = JobRow.spec["variant"].as_string()
    query = (
        select(JobRow)
        .where(JobRow.state == "succeeded", JobRow.spec["cipher"].as_string() == cipher)
        .where((chosen == variant) | chosen.is_(None) if variant == names[0] else chosen == variant)
        .limit(_MOST_OF_A_KIND)
    )
    jobs: list[JobRow] = []
    with server.begin() as db:
        for kind, (event, parts) in _OPTIONAL_PARTS.items():
            own = select(EventRow.number).where(
                EventRow.job_id == JobRow.id, EventRow.type == event
            )
            values = (EventRow.document[event][part].as_string() for part in parts)
            fullest = [own.where(value.is_not(None)).exists().desc() for value in values]
            ordered = query.filter_by(kind=kind).order_by(*fullest, JobRow.created_at.desc())
            jobs += db.scalars(ordered)
        return JobList(items=[history.describe(job) for job in jobs], next_cursor=None)


@router.get("/variants/{engine}/{cipher}/{variant}/source")
def get_source(
    engine: Literal["x86", "neon", "reference"], cipher: str, variant: str, server: Server
) -> Source:
    """Of a CPU variant. A CUDA variant's depends on its build, so an inspect job gives that."""
    name = graphs.known_cipher(server, cipher)
    if variant not in variants_of(engine, name):
        raise NotFoundError(f"{cipher} has no such variant on {engine}.")
    sources = partial(cpu_sources, engine, variant=variant)
    return Source(files=compiler_process.run(name, sources))

"""Submitting jobs and following them."""

from typing import Annotated

from fastapi import APIRouter, Body, Header, HTTPException, Query, Response
from fastapi.responses import StreamingResponse

from cipherlab.specs import Spec
from cipherlab_server import accounts, files, kernels
from cipherlab_server.jobs import history, search, states
from cipherlab_server.routes.dependencies import (
    Caller,
    CurrentUser,
    EventStreams,
    JobIntake,
    Server,
)
from cipherlab_server.routes.files import RAW_BYTES
from cipherlab_server.schemas import Job, JobChange, JobEvent, JobList, PointList

router = APIRouter(prefix="/jobs", tags=["jobs"])

_MAX_NUMBER = 2**31 - 1


class EventStream(StreamingResponse):
    """FastAPI's EventSourceResponse makes its route a generator, which cannot answer 204."""

    media_type = "text/event-stream"


@router.post("", status_code=202)
async def submit_job(
    spec: Annotated[Spec, Body()],
    user: CurrentUser,
    caller: Caller,
    intake: JobIntake,
    idempotency_key: Annotated[str | None, Header(min_length=1, max_length=255)] = None,
) -> Job:
    """Queue a job. Repeated with the same `Idempotency-Key`, it returns the first call's job."""
    if kernels.carried_by(spec) and not accounts.may_run_custom_kernels(caller):
        reason = "Custom kernels need a permission of their own, for the user and for the token"
        raise HTTPException(403, f"{reason}. An admin gives it.")
    return await intake.submit(spec, user, idempotency_key)


@router.get("")
def list_jobs(
    wanted: Annotated[search.JobFilter, Query()], user: CurrentUser, server: Server
) -> JobList:
    """Newest first. Pass `next_cursor` as `cursor` for the next page."""
    with server.begin() as db:
        return history.page(db, user, wanted)


@router.get("/{job_id}")
def get_job(job_id: str, user: CurrentUser, server: Server) -> Job:
    with server.begin() as db:
        return history.describe(history.find(db, job_id, user))


@router.patch("/{job_id}")
def change_job(job_id: str, change: JobChange, user: CurrentUser, server: Server) -> Job:
    """Set the note or the pin. Both are the team's, on any job that the team can see."""
    with server.begin() as db:
        job = history.find(db, job_id, user)
        job = states.lock(db, job.id) or job
        for name, value in change.model_dump(exclude_none=True).items():
            setattr(job, name, value)
        search.index(db, job)
        return history.describe(job)


@router.get("/{job_id}/points")
def list_points(job_id: str, user: CurrentUser, server: Server) -> PointList:
    """Every point measured so far, in the order of the plan."""
    with server.begin() as db:
        return PointList(items=history.points(db, history.find(db, job_id, user)))


@router.get(
    "/{job_id}/events",
    response_class=EventStream,
    responses={200: {"model": JobEvent}, 204: {"description": "No event is left, or will come."}},
)
async def stream_events(
    job_id: str,
    user: CurrentUser,
    streams: EventStreams,
    last_event_id: Annotated[int | None, Header(ge=0, le=_MAX_NUMBER)] = None,
    after: Annotated[int, Query(ge=0, le=_MAX_NUMBER)] = 0,
    wait: Annotated[bool, Query(description="False ends with the events so far.")] = True,
) -> Response:
    """The job's events, numbered from 1, until it ends. `Last-Event-ID` overrides `after`."""
    if last_event_id is not None:
        after = last_event_id
    head = await streams.head(job_id)
    if head is None or not history.may_see(user, head):
        raise history.no_such_job()
    if head.is_over(after):
        return Response(status_code=204)  # the only reply that stops EventSource reconnecting
    frames = streams.follow(job_id, after, wait=wait)
    return EventStream(frames, headers={"X-Accel-Buffering": "no"})


@router.get("/{job_id}/output", response_class=StreamingResponse, responses={200: RAW_BYTES})
def download_output(job_id: str, user: CurrentUser, server: Server) -> Response:
    with server.begin() as db:
        job = history.find(db, job_id, user)
        if job.state != "succeeded":
            raise HTTPException(409, f"The job's state is {job.state}, so it has no output.")
        output = history.describe(job).output
    if output is None:
        raise HTTPException(404, "The job wrote no output, or it has expired or been deleted.")
    return files.send(server, output)


@router.post("/{job_id}/cancel")
def cancel_job(job_id: str, user: CurrentUser, server: Server) -> Job:
    """End a queued or running job. Points already measured are kept."""
    with server.begin() as db:
        job = history.find(db, job_id, user)
        if job.owner_id != user.id and user.role != "admin":
            raise HTTPException(403, "Only its owner or an admin can cancel a job.")
        return history.describe(states.cancel(db, job))

"""A job's event log as Server-Sent Events."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool
from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from sqlalchemy import and_, select
from sqlalchemy.exc import OperationalError

from cipherlab_server.context import Context
from cipherlab_server.db.tables import EventRow, JobRow, PointRow
from cipherlab_server.schemas import ACTIVE_STATES

_PAGE = 500
_OUTAGE_SECONDS = 1
_KEEPALIVE_SECONDS = 15  # well inside the usual idle timeout of proxies


async def follow(context: Context, job_id: str, after: int, *, wait: bool) -> AsyncIterator[bytes]:
    sent_at = time.monotonic()
    with context.signals.watch(job_id) as changed:
        while not context.signals.closing:
            changed.clear()
            try:
                frames, ended = await run_in_threadpool(_read, context, job_id, after)
            except OperationalError:  # the stream outlasts a database that restarts
                yield KEEPALIVE_COMMENT
                await asyncio.sleep(_OUTAGE_SECONDS)
                continue
            after += len(frames)
            if frames or time.monotonic() - sent_at >= _KEEPALIVE_SECONDS:
                yield b"".join(frames) or KEEPALIVE_COMMENT
                sent_at = time.monotonic()
            if len(frames) == _PAGE:
                continue
            if ended or not wait:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _KEEPALIVE_SECONDS)


def _read(context: Context, job_id: str, after: int) -> tuple[list[bytes], bool]:
    its_point = and_(PointRow.job_id == EventRow.job_id, PointRow.event_number == EventRow.number)
    query = (
        select(EventRow.number, EventRow.type, EventRow.document, PointRow.document)
        .outerjoin(PointRow, its_point)
        .where(EventRow.job_id == job_id, EventRow.number > after)
        .order_by(EventRow.number)
        .limit(_PAGE)
    )
    with context.begin() as db:
        # The state is read first: if it is final, the log that follows is whole.
        ended = db.scalar(select(JobRow.state).filter_by(id=job_id)) not in ACTIVE_STATES
        rows = db.execute(query).all()
    frames = [
        format_sse_event(
            id=str(number), event=name, data_str=json.dumps(event or {"type": name, "point": point})
        )
        for number, name, event, point in rows
    ]
    return frames, ended

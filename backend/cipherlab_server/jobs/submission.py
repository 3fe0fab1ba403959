"""Accepting jobs. The dispatcher publishes them later, so a slow broker never delays the reply."""

import hmac
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import func, insert, select
from sqlalchemy.exc import OperationalError

from cipherlab.core.errors import InputError
from cipherlab.jobs.specs import Spec
from cipherlab.wire.jobs import ACTIVE_STATES, Job
from cipherlab.wire.protocol import KEYLESS_KINDS
from cipherlab_server import accounts, files, graphs, kernels, workers
from cipherlab_server.batching import Batcher
from cipherlab_server.context import Context, Transaction
from cipherlab_server.db.account_tables import UserRow
from cipherlab_server.db.base import Document, new_id, now
from cipherlab_server.db.tables import EventRow, JobRow, SearchTermsRow, ShareRow
from cipherlab_server.errors import ServiceError, TooOftenError
from cipherlab_server.jobs import fair_queue, fan_out, history, routing, search, states
from cipherlab_server.storage import StorageError

Reply = Job | Exception


@dataclass(frozen=True)
class _Request:
    spec: Spec
    owner: UserRow
    columns: Document


class Intake:
    """Stores the jobs that arrive during one transaction together in the next.

    A commit waits for the disk, and SQLite has one writer, so a crowd would otherwise queue.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._batcher: Batcher[_Request, Job] = Batcher(self._store)

    async def submit(self, spec: Spec, owner: UserRow, idempotency_key: str | None) -> Job:
        spec.require_graphs()
        if spec.graphs:
            await run_in_threadpool(graphs.analyse, self._context, spec.graphs)
        job_id, vault = new_id(), self._context.vault
        columns = {"id": job_id, "spec": spec.public(), **_digests(spec, idempotency_key)}
        if secrets := spec.secrets():
            columns["seal"] = await run_in_threadpool(vault.seal, job_id, secrets)
        job = None
        try:
            job = await self._batcher.ask(_Request(spec, owner, columns))
        finally:
            if secrets and (job is None or job.id != job_id):
                with suppress(StorageError):  # then the sweep erases it
                    await run_in_threadpool(vault.erase, job_id)
        return job

    def _store(self, batch: list[_Request], *, again: bool = True) -> list[Reply]:
        try:
            with self._context.begin() as db:
                return _Batch(db, batch).store()
        except Exception as error:
            if not again or isinstance(error, OperationalError):
                return [error] * len(batch)
        # An equal request may have won a race, and one request's fault must not fail the rest.
        return [self._store([request], again=False)[0] for request in batch]


def _digests(spec: Spec, idempotency_key: str | None) -> Document:
    if not idempotency_key:
        return {}
    # Keyed by a value that is not stored, so the digest cannot confirm a guess at a key.
    request = json.dumps([spec.public(), spec.secrets()], sort_keys=True).encode()
    return {
        "request_digest": hmac.new(idempotency_key.encode(), request, "sha256").hexdigest(),
        "idempotency_digest": accounts.digest(idempotency_key),
    }


class _Batch:
    """All reading comes first, and then one statement for each table."""

    def __init__(self, db: Transaction, requests: list[_Request]) -> None:
        self._db, self._requests = db, requests
        self._offers = workers.offers(workers.online(db))
        self._jobs: list[JobRow] = []
        self._shares: list[Document] = []
        owners = {request.owner.id: request.owner for request in requests}
        self._owners = {key: db.merge(owner, load=False) for key, owner in owners.items()}
        theirs = JobRow.owner_id.in_(owners)
        counts = select(JobRow.owner_id, func.count()).where(JobRow.state.in_(ACTIVE_STATES))
        self._active = {row[0]: row[1] for row in db.execute(counts.group_by(JobRow.owner_id))}
        digests = {request.columns.get("idempotency_digest") for request in requests} - {None}
        repeats = select(JobRow).where(theirs, JobRow.idempotency_digest.in_(digests))
        found = db.scalars(repeats) if digests else ()
        self._earlier = {(job.owner_id, job.idempotency_digest): job for job in found}

    def store(self) -> list[Reply]:
        outcomes: list[JobRow | Exception] = []
        for request in self._requests:
            try:
                outcomes.append(self._accept(request))
            except (InputError, ServiceError) as refusal:
                outcomes.append(refusal)
        if self._jobs:
            self._insert()
        return [o if isinstance(o, Exception) else history.describe(o) for o in outcomes]

    def _accept(self, request: _Request) -> JobRow:
        spec, owner_id = request.spec, request.owner.id
        job = JobRow(**request.columns, owner_id=owner_id, kind=spec.kind, state="queued")
        if earlier := self._earlier.get((owner_id, job.idempotency_digest)):
            if earlier.request_digest != job.request_digest:
                raise InputError("Idempotency-Key", "it was already used for a different job")
            return earlier
        if self._active.get(owner_id, 0) >= (limit := self._db.settings.max_active_jobs):
            reason = f"You have {limit} jobs queued or running, which is the limit."
            raise TooOftenError(f"{reason} Wait, or cancel some.", wait_seconds=10)
        job.private, job.last_event = spec.kind not in KEYLESS_KINDS, 1
        job.input_id, source = getattr(spec, "input", None), None
        if job.input_id is not None:
            source = files.find_owned(self._db, job.input_id, owner_id)
            if source is None:
                cause = "an upload expires, and is erased when its jobs have ended"
                raise InputError(
                    "input", f"you have no file with this id; {cause}: upload it again"
                )
        self._deal(job, spec, source.size if source else 0)
        kernels.store(self._db, spec)
        graphs.store(self._db, spec.graphs)
        self._jobs.append(job)
        self._active[owner_id] = self._active.get(owner_id, 0) + 1
        if job.idempotency_digest:
            self._earlier[owner_id, job.idempotency_digest] = job
        return job

    def _deal(self, job: JobRow, spec: Spec, input_bytes: int) -> None:
        route = routing.route(job, spec, self._offers)
        device, count = route.device, 1
        job.engine = engine = device.engine
        if fan_out.wanted(spec):
            alike = sum(other.model == device.model for other in route.devices.values())
            if (count := min(alike, fan_out.units(spec, device))) > 1:
                job.device = device.model_dump(mode="json")
        length = "short" if fair_queue.is_short(spec, device, input_bytes) else "long"
        lane = f"{job.owner_id} {engine} {length}"
        common = {"job_id": job.id, "engine": engine, "lane": lane, "count": count}
        self._shares += [common | {"number": number} for number in range(count)]

    def _insert(self) -> None:
        db = self._db
        fair_queue.assign_turns(db, self._shares)
        db.add_all(self._jobs)
        db.flush()
        events, terms = [], []
        for job in self._jobs:
            event = states.state_event(job).model_dump(mode="json")
            events.append({"job_id": job.id, "number": 1, "type": "state", "document": event})
            author = self._owners[job.owner_id].name
            terms.append({"job_number": job.number, **search.terms_of(job, author, ())})
            db.after_commit.append(partial(states.announce, db.context, job, None))
        db.execute(insert(EventRow), events)
        db.execute(insert(SearchTermsRow), terms)
        db.execute(insert(ShareRow).values(queued_at=now()), self._shares)
        db.after_commit.append(db.context.signals.queued.set)

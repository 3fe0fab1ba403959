"""Accepting a job."""

import hmac
import json

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from cipherlab.errors import InputError
from cipherlab.specs import Spec
from cipherlab_server import accounts, files, workers
from cipherlab_server.context import Context, Transaction
from cipherlab_server.db.tables import JobRow, UserRow, new_id
from cipherlab_server.jobs import history, routing, states
from cipherlab_server.schemas import Job

_SHARED_KINDS = frozenset({"benchmark", "trace", "inspect"})
"""Every user sees these. Other jobs handle their owner's data."""


def submit(context: Context, spec: Spec, owner: UserRow, idempotency_key: str | None) -> Job:
    """Store the job; the dispatcher publishes it, so a slow broker never delays the reply."""
    job = JobRow(
        id=new_id(),
        owner_id=owner.id,
        kind=spec.kind,
        private=spec.kind not in _SHARED_KINDS,
        spec=spec.public(),
        state="queued",
    )
    if idempotency_key:
        # Keyed by a value that is not stored, so the digest cannot confirm a guess at a key.
        request = json.dumps([job.spec, spec.secrets()], sort_keys=True)
        job.request_digest = hmac.new(
            idempotency_key.encode(), request.encode(), "sha256"
        ).hexdigest()
        job.idempotency_digest = accounts.digest(idempotency_key)
    try:
        with context.begin() as db:
            return history.describe(_earlier(db, job) or _store(db, job, spec))
    except Exception as error:
        context.vault.erase(job.id)
        if isinstance(error, IntegrityError):  # the same request may have won a race
            with context.begin() as db:
                if earlier := _earlier(db, job):
                    return history.describe(earlier)
        raise


def _earlier(db: Transaction, job: JobRow) -> JobRow | None:
    if job.idempotency_digest is None:
        return None
    earlier = db.scalar(
        select(JobRow).filter_by(owner_id=job.owner_id, idempotency_digest=job.idempotency_digest)
    )
    if earlier and earlier.request_digest != job.request_digest:
        raise InputError("Idempotency-Key", "it was already used for a different job")
    return earlier


def _store(db: Transaction, job: JobRow, spec: Spec) -> JobRow:
    job.input_id = getattr(spec, "input", None)
    if job.input_id is not None and not files.find_owned(db, job.input_id, job.owner_id):
        raise InputError("input", "you have no file with this id; it may have expired")
    job.engine = routing.route(job, spec, workers.online(db)).engine
    if secrets := spec.secrets():
        job.seal = db.context.vault.seal(job.id, secrets)
    db.add(job)
    db.flush()
    states.enter(db, job, "queued")
    return job

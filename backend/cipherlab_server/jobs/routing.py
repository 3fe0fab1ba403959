"""Which workers can run a job, and the queue that reaches them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from cipherlab import planning
from cipherlab.catalogue import Device, EngineName
from cipherlab.errors import InputError
from cipherlab.protocol import engine_queue, worker_queue
from cipherlab.specs import Spec, parse_spec
from cipherlab_server import workers
from cipherlab_server.context import Transaction
from cipherlab_server.db.tables import JobRow, WorkerRow
from cipherlab_server.problems import NoWorkerError


@dataclass(frozen=True)
class Route:
    engine: EngineName
    queue: str
    worker_ids: frozenset[str]


def whole_spec(db: Transaction, job: JobRow) -> Spec:
    """The spec as submitted, secrets included. InputError if it can no longer be had."""
    try:
        secrets = db.context.vault.unseal(job.id, job.seal) if job.seal else {}
    except FileNotFoundError:
        raise InputError("key", "it is no longer in the server's storage; submit again") from None
    return parse_spec(job.spec | secrets)


def route(job: JobRow, spec: Spec, online: Sequence[WorkerRow]) -> Route:
    """Raises InputError, with the field and the reason, if none of the workers can run it."""
    offers = [(worker.id, device) for worker in online for device in workers.devices(worker)]
    devices = dict.fromkeys(device for _, device in offers if _continues(job, device))
    engines = dict.fromkeys(device.engine for device in devices)
    if not engines:
        raise NoWorkerError("engine", "no worker is online; start one with `cipherlab worker`")
    if spec.engine != "auto" and spec.engine not in engines:
        reason = f"no online worker has the {spec.engine} engine; available: {', '.join(engines)}"
        raise NoWorkerError("engine", reason)

    best = planning.choose_device(spec, devices)
    peers = (d for d in devices if (d.engine, d.emulated) == (best.engine, best.emulated))
    fit = {device for device in peers if device == best or can_run(job, spec, device)}
    able = frozenset(worker_id for worker_id, device in offers if device in fit)
    listening = {worker_id for worker_id, device in offers if device.engine == best.engine}
    shared = able == listening
    queue = engine_queue(best.engine) if shared else worker_queue(random.choice(sorted(able)))
    return Route(best.engine, queue, able)


def can_run(job: JobRow, spec: Spec, device: Device) -> bool:
    try:
        planning.check(spec, device)
    except InputError:
        return False
    return _continues(job, device)


def _continues(job: JobRow, device: Device) -> bool:
    """A sweep that has begun must not mix in points from other hardware."""
    begun = job.device
    return begun is None or (begun["engine"], begun["model"]) == (device.engine, device.model)

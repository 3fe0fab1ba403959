"""Which workers can run a job, and the queue that reaches them."""

from collections import Counter
from dataclasses import dataclass

from cipherlab.core.engine import Device
from cipherlab.core.errors import InputError, UnsupportedError
from cipherlab.jobs import planning
from cipherlab.jobs.specs import BenchmarkSpec, Spec, parse_spec
from cipherlab.wire.protocol import CUSTOM_KERNELS, KEYLESS_KINDS, engine_queue, worker_queue
from cipherlab_server import graphs, kernels
from cipherlab_server.context import Transaction
from cipherlab_server.db.tables import JobRow
from cipherlab_server.errors import EngineOfflineError
from cipherlab_server.workers import Offers


@dataclass(frozen=True)
class Route:
    devices: dict[str, Device]
    """Each worker that can run the job, with its device. All have one engine."""
    everyone: bool
    """Whether those are all the workers that listen on the engine's queue."""

    @property
    def worker_ids(self) -> frozenset[str]:
        return frozenset(self.devices)

    @property
    def device(self) -> Device:
        """One of the model that most of the workers have."""
        counts = Counter(device.model for device in self.devices.values())
        return max(self.devices.values(), key=lambda device: counts[device.model])

    def queue_for(self, worker_id: str) -> str:
        return engine_queue(self.device.engine) if self.everyone else worker_queue(worker_id)


def whole_spec(db: Transaction, job: JobRow) -> Spec:
    """The spec as submitted, secrets included. InputError if it can no longer be had."""
    try:
        secrets = db.context.vault.unseal(job.id, job.seal) if job.seal else {}
    except FileNotFoundError:
        raise InputError("key", "it is no longer in the server's storage; submit again") from None
    spec = parse_spec(graphs.with_graphs(db, job.spec) | secrets)
    graphs.recall(db, spec.graphs)
    return spec


def route(job: JobRow, spec: Spec, offers: Offers) -> Route:
    """Raises InputError, with the field and the reason, if none of the workers can run it."""
    devices = dict.fromkeys(device for _, device in offers if continues(job, device))
    engines = dict.fromkeys(device.engine for device in devices)
    if not engines:
        raise EngineOfflineError("engine", "no worker is online; start one with `cipherlab worker`")
    if spec.engine != "auto" and spec.engine not in engines:
        reason = f"no online worker has the {spec.engine} engine; available: {', '.join(engines)}"
        raise EngineOfflineError("engine", reason)
    allowed = [d for d in planning.candidates(spec.engine, devices) if _admits(spec, d)]
    if not allowed and kernels.carried_by(spec):
        raise EngineOfflineError(
            "kernels", "no online worker was started with --allow-custom-kernels"
        )
    if not allowed:
        reason = "the online workers allow custom kernels, so they take no keys or files"
        raise EngineOfflineError("engine", reason)
    roomy = [device for device in allowed if _has_room(spec, device)]
    if not roomy:
        most = max(device.memory_bytes or 0 for device in allowed) >> 20
        reason = f"even the smallest size is more than any online device's memory ({most} MiB)"
        raise UnsupportedError("axes.bytes", reason)

    best = planning.choose_device(spec, roomy)
    peers = (d for d in roomy if (d.engine, d.emulated) == (best.engine, best.emulated))
    fit = {device for device in peers if device == best or can_run(job, spec, device)}
    able = {worker_id: device for worker_id, device in offers if device in fit}
    listening = {worker_id for worker_id, device in offers if device.engine == best.engine}
    return Route(able, everyone=listening == set(able))


def can_run(job: JobRow, spec: Spec, device: Device) -> bool:
    try:
        planning.check(spec, device)
    except InputError:
        return False
    return continues(job, device) and _admits(spec, device) and _has_room(spec, device)


def _admits(spec: Spec, device: Device) -> bool:
    """Users' code and users' keys never meet on one worker."""
    if CUSTOM_KERNELS in device.features:
        return spec.kind in KEYLESS_KINDS
    return not kernels.carried_by(spec)


def continues(job: JobRow, device: Device) -> bool:
    """A sweep that has begun, or fans out, must not mix in points from other hardware."""
    begun = job.device
    return begun is None or (begun["engine"], begun["model"]) == (device.engine, device.model)


def _has_room(spec: Spec, device: Device) -> bool:
    """False only if no cell can fit. A sweep's larger cells become points with a reason."""
    if not isinstance(spec, BenchmarkSpec) or not spec.axes.bytes or not device.memory_bytes:
        return True
    streamed = device.engine == "cuda" and spec.scope == "end-to-end"
    return streamed or min(spec.axes.bytes) <= device.memory_bytes

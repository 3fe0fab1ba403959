"""Measuring one configuration."""

import os
from datetime import UTC, datetime
from statistics import median
from time import perf_counter

from cipherlab.catalogue import CIPHERS
from cipherlab.engines import gcm
from cipherlab.engines.base import Calibrated, Engine, Task, Trial
from cipherlab.errors import LaunchError
from cipherlab.measure import stopping
from cipherlab.measure.statistics import gbps, spread
from cipherlab.measure.verification import find_fault, oracle_for
from cipherlab.planning import obstacle
from cipherlab.results import Configuration, Point
from cipherlab.specs import Sampling

Findings = dict[str, object]
"""The fields that a Point adds to its Configuration."""


def measure(cell: Configuration, engine: Engine, sampling: Sampling) -> Point:
    """A cell that cannot run or gives wrong output is a point with a reason, not an exception."""
    findings = _attempt(cell, engine, sampling)
    if isinstance(speed := findings.get("gbps"), float) and isinstance(engine, Calibrated):
        findings["limit"] = engine.limit(cell, speed)
    return Point.model_validate(
        {**dict(cell), **findings, "device": engine.device, "measured_at": datetime.now(UTC)}
    )


def _random_task(cell: Configuration) -> Task:
    cipher = CIPHERS[cell.cipher]
    iv = os.urandom({"ecb": 0, "gcm": gcm.USUAL_IV_BYTES}.get(cell.mode, cipher.block_bytes))
    task = Task(cipher, cell.mode, cell.operation, os.urandom(cipher.key_bytes), iv)
    return gcm.started(task) if cell.mode == "gcm" else task


def _attempt(cell: Configuration, engine: Engine, sampling: Sampling) -> Findings:
    if reason := obstacle(cell, engine.device):
        return {"status": "not-run", "reason": reason}
    task = _random_task(cell)
    try:
        with engine.trial(cell, task) as trial:
            findings = _check(cell, task, trial)
            if findings["status"] == "ok" and not engine.device.emulated:
                findings = _time_and_check(cell, task, trial, sampling)
            return {**findings, "launch": trial.launch}
    except LaunchError as error:
        return {"status": "not-run", "reason": str(error)}


def _check(cell: Configuration, task: Task, trial: Trial) -> Findings:
    trial.poison()
    trial.sample()
    if fault := find_fault(task, trial, cell.bytes, oracle_for(cell.engine)):
        return {"status": "wrong", "reason": f"in the warm-up's output, {fault}"}
    return {"status": "ok", "verified": True}


def _time_and_check(cell: Configuration, task: Task, trial: Trial, sampling: Sampling) -> Findings:
    trial.poison()
    samples = _sample(trial, sampling)
    clocks = trial.clocks()
    if fault := find_fault(task, trial, cell.bytes, oracle_for(cell.engine)):
        return {"status": "wrong", "reason": f"in the timed output, {fault}"}

    seconds = median(samples)
    cycles = seconds * clocks.core_mhz * 1e6 if clocks and cell.engine != "cuda" else None
    return {
        "status": "ok",
        "verified": True,
        "gbps": gbps(cell.bytes, seconds),
        "cycles_per_byte": cycles and cycles / cell.bytes,
        "median_seconds": seconds,
        "spread": spread(samples),
        "samples_seconds": samples,
        "converged": stopping.converged(samples, sampling),
        "clocks": clocks,
        "throttled": bool(clocks and clocks.throttle_reasons),
    }


def _sample(trial: Trial, sampling: Sampling) -> list[float]:
    samples: list[float] = []
    start = perf_counter()
    while not stopping.enough(samples, perf_counter() - start, sampling):
        samples.append(trial.sample())
    return samples

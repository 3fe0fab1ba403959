"""What the list of jobs shows of one, so that a search can find it.

The wording follows the UI's, and a browser test searches for every word of each kind's row.
"""

import re
from collections.abc import Iterator

from cipherlab.api.sealed.layout import SEALED
from cipherlab.wire.jobs import GateResult
from cipherlab_server.db.base import Document
from cipherlab_server.db.tables import JobRow


def gate_of(job: JobRow) -> GateResult | None:
    """Accepting a run passes it, unless it failed outright or had no baseline."""
    if job.gate is None:
        return None
    gate = GateResult.model_validate(job.gate)
    accepted = any(row.branch == gate.branch for row in job.acceptances)
    excused = accepted and gate.verdict not in {"failed", "no-baseline"}
    return gate.model_copy(update={"passed": gate.passed or excused})


def phrases(job: JobRow) -> Iterator[str]:
    yield from (
        _title(job.kind, job.spec),
        _settings(job.kind, job.spec),
        job.spec.get("name") or "",
        job.note,
    )
    yield from (job.engine, job.device["model"] if job.device else "not assigned")
    yield "succeeded" if job.state == "recording" else job.state
    for name, value in job.spec.get("labels", {}).items():
        yield f"{name}: {_short(value) if name == 'commit' else value}"
    marks = {"pinned": job.pinned, "excluded": job.excluded, job.origin: job.origin != "submitted"}
    yield from (mark for mark, present in marks.items() if present)
    if job.finished_at:  # spares an active job the query
        yield from (f"baseline of {row.branch}" for row in job.acceptances)
    if gate := gate_of(job):
        yield f"gate {'passed' if gate.passed else 'failed'}: {gate.verdict.replace('-', ' ')}"


def _short(commit: str) -> str:
    return commit[:8] if re.fullmatch("[0-9a-f]{40,}", commit) else commit


def _title(kind: str, spec: Document) -> str:
    cipher, verb = spec.get("cipher") or "", spec.get("operation", "")
    if verb == "mac":
        verb = "check" if spec.get("verify") else "tag"
    sweep = "gate" if spec.get("against") else "autotune" if spec.get("autotune") else "benchmark"
    of = "of" if spec.get("name") else ""
    titles = {
        "benchmark": f"{sweep} of {', '.join(spec.get('ciphers') or ())}",
        "trace": f"trace of {cipher} {spec.get('variant') or ''}",
        "inspect": f"listing of {cipher} {spec.get('variant') or ''}",
        "search": f"key search of {cipher}",
        "verify": f"vectors of {spec.get('name') or 'a file'}",
        "random": f"random data from {cipher}",
        "mac": f"{'tag check' if spec.get('tag') else 'tag'} {of} with {cipher}",
        "batch": f"batch to {verb} {cipher and 'with'} {cipher}",
    }
    means = "a file" if cipher == "auto" else f"with {cipher}"
    return titles.get(kind, f"{kind} {means}")


def _settings(kind: str, spec: Document) -> str:
    match kind:
        case "search":
            return f"{spec['bits']} unknown bits from bit {spec['offset']}"
        case "random":
            return f"CTR_DRBG, {_rough_size(spec['bytes'])}"
        case "benchmark" | "trace":
            return f"{spec.get('mode')} {spec.get('operation')}, {spec.get('scope')} scope"
    if spec.get("mode") == SEALED:
        return "sealed file"
    return f"{spec['mode']} mode" if spec.get("mode") else "as the file says"


def _rough_size(count: int) -> str:
    power = (count.bit_length() - 1) // 10
    if power < 1:
        return f"{count} B"
    value = count / 1024**power
    return f"{value:,.{(value < 9.995) + (value < 99.95)}f} {' KMGT'[power]}iB"

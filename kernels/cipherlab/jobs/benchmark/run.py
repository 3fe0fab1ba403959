"""Running a benchmark job."""

from collections.abc import Container, Iterator, Sequence

from cipherlab.engines.base import OpenDevice
from cipherlab.engines.points import Configuration
from cipherlab.jobs.benchmark.events import sweep_events
from cipherlab.jobs.benchmark.plan import plan
from cipherlab.jobs.events import Event
from cipherlab.jobs.specs import BenchmarkSpec
from cipherlab.measure.point import measure


def run_benchmark(
    spec: BenchmarkSpec,
    engine: OpenDevice,
    skip: Container[int] = (),
    cells: Sequence[Configuration] = (),
) -> Iterator[Event]:
    yield from sweep_events(
        cells or plan(spec, engine.device),
        skip,
        lambda remaining: (measure(cell, engine, spec.sampling) for cell in remaining),
    )

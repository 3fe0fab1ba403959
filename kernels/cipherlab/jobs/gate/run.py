"""Running a gate. A change that does not compile, faults or never ends raises KernelError."""

from collections.abc import Container, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial

from cipherlab.core.errors import LaunchError
from cipherlab.engines.base import OpenDevice
from cipherlab.engines.points import Configuration, Point
from cipherlab.jobs.benchmark.events import sweep_events
from cipherlab.jobs.benchmark.plan import plan
from cipherlab.jobs.custom.building import load_kernel
from cipherlab.jobs.custom.processor import EMULATED_ARM, as_planned_here
from cipherlab.jobs.custom.spec import CustomKernel
from cipherlab.jobs.events import Event
from cipherlab.jobs.gate import processor
from cipherlab.jobs.gate.pairs import (
    BaselineError,
    MismatchError,
    Opener,
    Side,
    check_alone,
    measure_pair,
    of_baseline,
)
from cipherlab.jobs.gate.spec import Against
from cipherlab.jobs.local import engine_for
from cipherlab.jobs.specs import BenchmarkSpec
from cipherlab.measure.analysis.paired import RISK
from cipherlab.measure.cells import obstacle, unfit_message
from cipherlab.measure.point import Findings, as_point
from cipherlab.measure.sampling import Sampling


def run_gate(
    spec: BenchmarkSpec,
    against: Against,
    device: int = 0,
    skip: Container[int] = (),
    cells: Sequence[Configuration] = (),
) -> Iterator[Event]:
    """Of the spec's own kernels."""
    spec = as_planned_here(spec)
    engine = engine_for(spec, device)
    ours = {kernel.variant: kernel for kernel in spec.kernels}
    baselines = {kernel.variant: kernel for kernel in against.kernels}

    def opener(cell: Configuration, paired: bool) -> AbstractContextManager[list[Side]]:
        kernel, baseline = ours[cell.variant], baselines.get(cell.variant) if paired else None
        if paired and baseline is None:
            raise BaselineError(against.absence)
        if kernel.is_cuda:
            return _on_gpu(cell, device, kernel, baseline)
        like = kernel.model_copy(update={"architecture": spec.architecture})
        old = baseline and baseline.model_copy(update={"name": of_baseline(baseline.name)})
        return processor.open_sides(cell, like, _loader(kernel), _loader(old) if old else None)

    cells = cells or plan(spec, engine.device)
    yield from paired_events(cells, engine, opener, against, spec.sampling, skip)


def _loader(kernel: CustomKernel) -> processor.Loader:
    return lambda process, defines: load_kernel(process, kernel, defines)


def _on_gpu(
    cell: Configuration, device: int, kernel: CustomKernel, baseline: CustomKernel | None
) -> AbstractContextManager[list[Side]]:
    from cipherlab.engines.opening import open_gpu
    from cipherlab.jobs.custom.recipe import custom_recipe
    from cipherlab.jobs.gate.gpu import open_sides

    engine = open_gpu(device)
    stand_in = {"variant": kernel.based_on or "tuned", "parameters": {}}
    if reason := obstacle(cell.model_copy(update=stand_in), engine.device):
        raise LaunchError(reason)
    ours = partial(custom_recipe, kernel, cell, engine=engine)
    old = partial(custom_recipe, baseline, cell, engine=engine) if baseline else None
    return open_sides(cell, engine, kernel.timeout_seconds, ours, old)


def paired_events(
    cells: Sequence[Configuration],
    engine: OpenDevice,
    opener: Opener,
    against: Against,
    sampling: Sampling,
    skip: Container[int] = (),
) -> Iterator[Event]:
    """The cells share the risk of a wrong verdict."""

    def point(cell: Configuration) -> Point:
        device = engine.device if cell.engine == engine.device.engine else EMULATED_ARM
        found: Findings
        try:
            if reason := unfit_message(cell):
                raise LaunchError(reason)
            if device.emulated:
                found = check_alone(cell, opener)
            else:
                found = measure_pair(cell, opener, against, sampling, RISK / len(cells))
        except LaunchError as error:
            found = {"status": "not-run", "reason": str(error)}
        except MismatchError as error:
            found = {"status": "wrong", "reason": str(error)}
        return as_point(cell, engine, found | {"device": device})

    return sweep_events(cells, skip, partial(map, point))

"""The cuda engine."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from cipherlab.catalogue import Device, ParameterValue, variants_of
from cipherlab.ceilings import Limit, limit_of
from cipherlab.engines.base import ByteArray, Task, Trial
from cipherlab.engines.cuda.calibration import calibrate
from cipherlab.engines.cuda.clocks import Monitor
from cipherlab.engines.cuda.gpu import Gpu
from cipherlab.engines.cuda.launcher import Launcher
from cipherlab.engines.cuda.pipeline import Pipeline
from cipherlab.engines.cuda.recipes import Order, Recipe, recipe_for
from cipherlab.engines.cuda.trials import EndToEndTrial, KernelTrial
from cipherlab.engines.cuda.work import bounds_of
from cipherlab.errors import LaunchError
from cipherlab.results import Configuration


class CudaEngine:
    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.monitor = Monitor(gpu.bus_id)
        version = self.monitor.driver_version
        self.device = Device(
            engine="cuda",
            model=gpu.model,
            features=(f"sm_{gpu.limits.architecture}",),
            cores=gpu.limits.multiprocessors,
            memory_bytes=gpu.limits.memory_bytes,
            driver=f"{version} ({gpu.driver})" if version else gpu.driver,
        )

    def recipe(
        self, task: Task, variant: str, parameters: Mapping[str, ParameterValue] | None = None
    ) -> Recipe:
        declared = variants_of("cuda", task.cipher.name)[variant].parameters
        values = {parameter.name: parameter.default for parameter in declared}
        values.update(parameters or {})
        return recipe_for(
            Order(task.cipher, variant, task.mode, task.operation, values, self.gpu.limits)
        )

    def launcher(self, task: Task, variant: str) -> Launcher:
        """For encryption, as opposed to a benchmark."""
        return Launcher(self.gpu, self.recipe(task, variant))

    def crypt(self, task: Task, variant: str, source: ByteArray, target: ByteArray) -> None:
        if len(target):
            with self.gpu.current():
                launcher = self.launcher(task, variant)
                Pipeline(launcher, len(target)).run(task, source, target)

    def crypt_device(
        self, task: Task, variant: str, source: int, target: int, size: int, stream: int
    ) -> None:
        """Queue the work on device addresses, on the caller's stream (a cudaStream_t)."""
        with self.gpu.current():
            launcher = self.launcher(task, variant)
            launcher.run(task, source, target, size, self.gpu.borrow_stream(stream))

    @contextmanager
    def trial(self, cell: Configuration, task: Task) -> Iterator[Trial]:
        with self.gpu.current():
            recipe = self.recipe(task, cell.variant, cell.parameters)
            launcher = Launcher(self.gpu, recipe, cell.threads, cell.blocks)
            kind = KernelTrial if cell.scope == "kernel" else EndToEndTrial
            yield kind(launcher, self.monitor, cell, task)

    def limit(self, cell: Configuration, gbps: float) -> Limit | None:
        if cell.variant != "tuned" or cell.mode not in {"ctr", "ecb", "cbc"}:
            return None
        try:
            return limit_of(gbps, bounds_of(cell, calibrate(self.gpu)))
        except LaunchError:  # the point stands; `cipherlab calibrate` gives the reason
            return None

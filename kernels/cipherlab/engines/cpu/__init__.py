"""The engines that run in the C library."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from cipherlab import native
from cipherlab.catalogue import Device, EngineName
from cipherlab.engines.base import ByteArray, Engine, Task, Trial, UnusableError
from cipherlab.engines.cpu import host
from cipherlab.engines.cpu.emulation import is_emulated
from cipherlab.engines.cpu.gcm_trial import GcmTrial
from cipherlab.engines.cpu.trial import CpuTrial
from cipherlab.native.gcm import gcm_piece
from cipherlab.results import Configuration, Launch


class CpuEngine:
    def __init__(self, name: EngineName) -> None:
        self.device = Device(
            engine=name,
            model=host.processor_model(),
            cores=host.logical_processors(),
            memory_bytes=host.total_memory(),
            emulated=is_emulated(),
        )
        self._name = name

    def crypt(
        self, task: Task, variant: str, source: ByteArray, target: ByteArray, threads: int = 1
    ) -> None:
        native.crypt(
            task.cipher.name,
            task.mode,
            task.operation,
            task.key,
            task.iv or None,
            source,
            target,
            engine=self._name,
            variant=variant,
            threads=threads,
        )

    def crypt_gcm(
        self, task: Task, variant: str, source: ByteArray, target: ByteArray, threads: int = 1
    ) -> bytes:
        return gcm_piece(
            task.cipher.name,
            task.operation,
            task.key,
            task.iv,
            source,
            target,
            engine=self._name,
            variant=variant,
            threads=threads,
        )

    @contextmanager
    def trial(self, cell: Configuration, task: Task) -> Iterator[Trial]:
        launch = Launch(
            threads=cell.threads or 1, compiler=native.compiler(), source_hash=native.source_hash()
        )
        crypt = partial(self.crypt, task, cell.variant, threads=launch.threads)
        if cell.mode == "gcm":
            yield GcmTrial(cell, task, launch)
        else:
            yield CpuTrial(crypt, cell.bytes, launch)


def open_cpu(name: EngineName) -> Engine:
    try:
        native.compiler()
    except native.NativeLibraryError as error:
        raise UnusableError("The C library cannot be loaded.", str(error)) from None
    return CpuEngine(name)

"""Choosing the engine for one call. Choices are cached, so a short call does no planning."""

from functools import cache
from typing import Protocol, cast

from cipherlab.catalogue import (
    ENGINES,
    EngineChoice,
    EngineName,
    Mode,
    Operation,
    best_variant,
    variants_of,
)
from cipherlab.crypt.arrays.base import DeviceKind
from cipherlab.crypt.message import Flat, OnHost, Place
from cipherlab.engines import open_engine
from cipherlab.engines.base import Engine, Task
from cipherlab.errors import UnsupportedError
from cipherlab.planning import require_variant

GPU_MIN_BYTES = 4 << 20
"""`auto` keeps shorter host data on the processor: opening a GPU takes about a second."""


class _DeviceEngine(Protocol):
    def crypt_device(
        self, task: Task, variant: str, source: int, target: int, size: int, stream: int, /
    ) -> None: ...


class OnDevice:
    def __init__(self, kind: DeviceKind, engine: Engine, variant: str) -> None:
        self._kind = kind
        self._engine = cast("_DeviceEngine", engine)
        self._variant = variant

    def empty(self, size: int) -> Flat:
        return self._kind.empty(size)

    def read(self, data: Flat) -> bytes:
        return self._kind.download(data).tobytes()

    def crypt(self, task: Task, source: Flat, target: Flat) -> None:
        if size := len(source):
            kind = self._kind
            self._engine.crypt_device(
                task, self._variant, kind.address(source), kind.address(target), size, kind.stream()
            )


class ThroughHost(OnDevice):
    """For device data that only a processor's engine can transform."""

    def __init__(self, kind: DeviceKind, engine: Engine, variant: str) -> None:
        super().__init__(kind, engine, variant)
        self._host = OnHost(engine, variant)

    def crypt(self, task: Task, source: Flat, target: Flat) -> None:
        if len(source):
            data = self._kind.download(source)
            self._host.crypt(task, data, data)
            self._kind.upload(data, target)


def _able(name: EngineName, cipher: str, mode: Mode, operation: Operation, gpu: int) -> bool:
    """Asks the catalogue first, so that hardware is opened only if it may be of use."""
    if not any(variant.runs(mode, operation) for variant in variants_of(name, cipher).values()):
        return False
    try:
        return best_variant(open_engine(name, gpu).device, cipher, mode, operation) is not None
    except UnsupportedError:
        return False


@cache
def _route(
    choice: EngineChoice, cipher: str, mode: Mode, operation: Operation, gpu: int | None
) -> tuple[Engine, str]:
    """The engine and its variant. `auto` considers no GPU if `gpu` is None."""
    number = gpu or 0
    if choice == "auto":
        names = (name for name in ENGINES if name != "cuda" or gpu is not None)
        choice = next((n for n in names if _able(n, cipher, mode, operation, number)), "reference")
    engine = open_engine(choice, number)
    return engine, require_variant(engine.device, cipher, mode, operation).name


def host_place(choice: EngineChoice, task: Task, size: int) -> Place:
    gpu = 0 if size >= GPU_MIN_BYTES else None
    return OnHost(*_route(choice, task.cipher.name, task.mode, task.operation, gpu))


def device_place(choice: EngineChoice, task: Task, kind: DeviceKind) -> Place:
    engine, variant = _route(choice, task.cipher.name, task.mode, task.operation, kind.device)
    place = OnDevice if engine.device.engine == "cuda" else ThroughHost
    return place(kind, engine, variant)

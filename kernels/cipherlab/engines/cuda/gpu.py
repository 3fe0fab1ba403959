"""The only module that calls CuPy: a GPU as kernels, addresses, streams and events."""

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np

from cipherlab.core.arrays.base import ByteArray
from cipherlab.core.errors import CompileError, LaunchError
from cipherlab.core.kernel import Limits
from cipherlab.core.native.library import cast, ffi, new, pointer_to
from cipherlab.core.program import Program
from cipherlab.core.sizes import spell_size
from cipherlab.engines.cuda.offline import compile_program

_MEMORY_TYPE_HOST = 1
_POINTERS, _ADDRESS = ffi.typeof("void *[]"), ffi.typeof("uintptr_t")
_ALREADY_CURRENT = nullcontext()


@dataclass(frozen=True)
class Buffer:
    """Device memory, which lives as long as this object."""

    address: int
    size: int
    owner: object


class Kernel:
    """A loaded kernel. Arguments are passed by value, as their bytes."""

    def __init__(self, cupy: Any, function: Any, shared_bytes: int) -> None:
        self._cupy = cupy
        self._function, self._handle = function, function.kernel.ptr
        self._launch = cupy.cuda.driver.launchKernel
        self._dynamic_shared_bytes = shared_bytes
        if shared_bytes:
            function.max_dynamic_shared_size_bytes = shared_bytes
        self.registers: int = function.num_regs
        self.shared_bytes: int = function.shared_size_bytes + shared_bytes
        self.local_bytes: int = function.local_size_bytes
        self.max_threads: int = function.max_threads_per_block

    def resident_blocks(self, threads: int) -> int:
        """How many blocks of this size one multiprocessor holds at a time."""
        occupancy = self._cupy.cuda.driver.occupancyMaxActiveBlocksPerMultiprocessor
        return int(occupancy(self._handle, threads, self._dynamic_shared_bytes))

    def launch(self, blocks: int, threads: int, arguments: Sequence[bytes], stream: Any) -> None:
        """Straight to the driver: CuPy would take microseconds to convert the arguments."""
        pointers = list(map(pointer_to, arguments))
        table = new(_POINTERS, pointers)
        shape = blocks, 1, 1, threads, 1, 1, self._dynamic_shared_bytes
        self._launch(self._handle, *shape, stream.ptr, int(cast(_ADDRESS, table)), 0)


class Gpu:
    """Streams and events are CuPy's own. Every call belongs inside `with gpu.current():`."""

    def __init__(self, cupy: Any, number: int) -> None:
        self._cupy = cupy
        self._runtime = cupy.cuda.runtime
        self._number = number
        self.faults: tuple[type[Exception], ...] = (
            self._runtime.CUDARuntimeError,
            cupy.cuda.driver.CUDADriverError,
        )
        self._kernels: dict[tuple[Program, int], Kernel] = {}
        self.checked: set[Program] = set()
        """Generated programs that have given the right results here."""
        self._thread = threading.local()
        self._streams: list[Any] = []
        self.borrow_stream = lru_cache(maxsize=256)(self._wrap_stream)
        """Another library's stream, from its cudaStream_t."""
        properties = self._runtime.getDeviceProperties(number)
        self.model: str = properties["name"].decode()
        self.bus_id: str = cupy.cuda.Device(number).pci_bus_id
        self.limits = Limits(
            architecture=10 * properties["major"] + properties["minor"],
            multiprocessors=properties["multiProcessorCount"],
            threads_per_multiprocessor=properties["maxThreadsPerMultiProcessor"],
            shared_bytes_per_block=properties["sharedMemPerBlockOptin"],
            l2_bytes=properties["l2CacheSize"],
            memory_bytes=properties["totalGlobalMem"],
        )
        major, minor = divmod(self._runtime.driverGetVersion() // 10, 100)
        self.driver = f"CUDA {major}.{minor}"
        self.compiler = "NVRTC {}.{}".format(*cupy.cuda.nvrtc.getVersion())

    def current(self) -> AbstractContextManager[object]:
        # CuPy selects nothing if this is the default device, which leaves a new thread no context.
        if self._runtime.getDevice() == self._number:
            self._runtime.setDevice(self._number)
            return _ALREADY_CURRENT
        selection: AbstractContextManager[object] = self._cupy.cuda.Device(self._number)
        return selection

    def enter_thread(self) -> None:
        """In place of `current`, where an array's library has selected this GPU already."""
        if not self._thread.__dict__:
            self._runtime.setDevice(self._number)
            self._thread.has_context = True

    def load(self, program: Program, shared_bytes: int = 0) -> Kernel:
        if not (kernel := self._kernels.get((program, shared_bytes))):
            self.limits.require_shared(shared_bytes)
            kernel = Kernel(self._cupy, self._compile(program), shared_bytes)
            self._kernels[program, shared_bytes] = kernel
        return kernel

    def _compile(self, program: Program) -> Any:
        if program.one_architecture:  # CuPy cannot name such a target
            with NamedTemporaryFile(suffix=".cubin") as file:
                file.write(compile_program(program, self.limits.architecture).cubin)
                file.flush()
                return self._cupy.RawModule(path=file.name).get_function(program.entry)
        module = self._cupy.RawModule(code=program.code(), options=program.options())
        try:
            return module.get_function(program.entry)
        except self._cupy.cuda.compiler.CompileException as error:
            raise CompileError(str(error)) from None

    def allocate(self, size: int, stream: Any) -> Buffer:
        """The pool hands freed memory only to later work on the same stream."""
        try:
            with stream:
                memory = self._cupy.cuda.alloc(size)
        except self._cupy.cuda.memory.OutOfMemoryError:
            raise LaunchError(f"{self.model} has no room for another {spell_size(size)}") from None
        return Buffer(memory.ptr, size, memory)

    def allocate_pinned(self, size: int) -> ByteArray:
        """Host memory that copies can overlap with, and that kernels can address."""
        try:
            memory = self._cupy.cuda.PinnedMemoryPointer(self._cupy.cuda.PinnedMemory(size), 0)
        except self._runtime.CUDARuntimeError:
            raise LaunchError(f"the host cannot pin {spell_size(size)}") from None
        return np.frombuffer(memory, np.uint8, size)

    def is_pinned(self, array: ByteArray) -> bool:
        """Whether copies can reach the array directly, whichever library pinned it."""
        ends = (array.ctypes.data, array.ctypes.data + len(array) - 1)
        kinds = (self._runtime.pointerGetAttributes(address).type for address in ends)
        return all(kind == _MEMORY_TYPE_HOST for kind in kinds)

    def copy(self, target: int, source: int, size: int, stream: Any) -> None:
        """Between any two addresses, host or device."""
        self._runtime.memcpyAsync(target, source, size, self._runtime.memcpyDefault, stream.ptr)

    def fill(self, target: int, value: int, size: int, stream: Any) -> None:
        self._runtime.memsetAsync(target, value, size, stream.ptr)

    def streams(self, count: int) -> list[Any]:
        """The library's own streams. They are kept, because the pool's memory is tied to them."""
        while len(self._streams) < count:
            self._streams.append(self._cupy.cuda.Stream(non_blocking=True))
        return self._streams[:count]

    def _wrap_stream(self, handle: int) -> Any:
        if not handle:
            return self._cupy.cuda.Stream.null
        return self._cupy.cuda.Stream.from_external(_ForeignStream(handle))

    def new_event(self) -> Any:
        return self._cupy.cuda.Event()

    def seconds_between(self, start: Any, stop: Any) -> float:
        stop.synchronize()
        return float(self._cupy.cuda.get_elapsed_time(start, stop)) / 1000


@dataclass(frozen=True)
class _ForeignStream:
    handle: int

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.handle

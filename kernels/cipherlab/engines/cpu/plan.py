"""Running a scheme in the C library."""

from functools import cache
from typing import Any

from cipherlab.core import native
from cipherlab.core.arrays.base import ByteArray
from cipherlab.core.engine import Device
from cipherlab.core.native.library import (
    MAX_THREADS,
    address_of,
    cast,
    declare,
    ffi,
    new,
    pointer_to,
)
from cipherlab.core.scheme import Scheme
from cipherlab.engines.base import Plan
from cipherlab.engines.batch import CheckedBatch, Column, batch_structure, mode_library
from cipherlab.engines.cpu.sharing import share, threads_for

WORTHWHILE_SHARE_BYTES = 512 << 10
"""The fastest cipher takes about as long over this as a sleeping core takes to wake."""

_PORTABLE = ffi.new("char[]", b"portable")


class CpuPlan(Plan):
    def __init__(
        self,
        scheme: Scheme,
        device: Device,
        variant: str,
        threads: int | None = None,
        share_bytes: int = WORTHWHILE_SHARE_BYTES,
    ) -> None:
        super().__init__(scheme, device, variant)
        self.library = mode_library()
        self._run = self.library.cipherlab_run
        mode, name = scheme.mode, scheme.cipher.name
        symbol = f"cipherlab_mode_{mode.name}"
        fields = {
            "cipher": native.find_cipher(name),
            "variant": native.find_variant(name, device.engine, variant),
            "mode": ffi.cast("void *", getattr(declare(f"extern const char {symbol}[];"), symbol)),
            "method": _PORTABLE if device.engine == "reference" else ffi.NULL,
            "argument": mode.argument(scheme),
            "tag_bytes": scheme.tag_bytes,
            "threads": min(threads or device.cores, MAX_THREADS),
            "share_bytes": max(1, share_bytes // mode.calls_per_block(scheme.cipher)),
            "decrypts": scheme.decrypts,
            "padded": scheme.padded,
        }
        self.message_pointer = ffi.typeof("message *")
        self.native_scheme = ffi.new("scheme *", fields)
        self._on_one_thread = ffi.new("scheme *", fields | {"threads": 1})

    def run(
        self,
        key: bytes,
        iv: bytes,
        aad: bytes,
        source: Any,
        size: int,
        target: Any,
        room: int,
        exposed: bool,
    ) -> int:
        if type(source) is not bytes:
            source = pointer_to(source)
        if type(target) is not bytes:
            target = pointer_to(target)
        used: int = self._run(
            self.native_scheme, key, iv, len(iv), aad, len(aad), source, size, target, room, exposed
        )
        return used

    def start(self, key: bytes, iv: bytes, aad: bytes, text_bytes: int) -> "CpuMessage":
        return CpuMessage(self, key, iv, aad, text_bytes)

    def run_batch(self, batch: CheckedBatch) -> None:
        count = len(batch.marks)
        threads = threads_for(count, batch.size())
        scheme = self.native_scheme if threads == 1 else self._on_one_thread

        def run(first: int, stop: int) -> None:
            addresses = [_addresses(column, first) for column in batch.columns]
            structure = batch_structure(
                batch.columns, addresses, address_of(batch.marks) + first, stop - first
            )
            self.library.cipherlab_batch(scheme, ffi.from_buffer("batch *", structure))

        share(run, count, threads)


def _addresses(column: Column, first: int) -> tuple[int, int]:
    if column.offsets is None:
        return address_of(column.data) + column.start(first), 0
    return address_of(column.data), address_of(column.offsets) + 8 * first


class CpuMessage:
    """A message's state in the C library, which is wiped when this is dropped."""

    def __init__(self, plan: CpuPlan, key: bytes, iv: bytes, aad: bytes, text_bytes: int) -> None:
        self._plan, self._library = plan, plan.library
        self._memory = new(_state_type())
        self.state = cast(plan.message_pointer, self._memory)
        inputs = key, iv, len(iv), aad, len(aad), text_bytes
        self._library.cipherlab_start(self.state, plan.native_scheme, *inputs)

    def __del__(self) -> None:
        self._library.cipherlab_wipe(self.state)

    def update(self, source: ByteArray, target: ByteArray) -> None:
        self._library.cipherlab_update(
            self.state, pointer_to(source), pointer_to(target), len(source)
        )

    def authenticate(self, source: ByteArray) -> None:
        """`update` without any output."""
        self._library.cipherlab_update(self.state, pointer_to(source), ffi.NULL, len(source))

    def absorb(self, text: ByteArray) -> None:
        """Take the text that the tag covers, for a message that is transformed elsewhere."""
        self._library.cipherlab_absorb(self.state, pointer_to(text), len(text))

    def peek(self, source: ByteArray, target: ByteArray) -> None:
        self._library.cipherlab_peek(
            self.state, pointer_to(source), pointer_to(target), len(source)
        )

    def tag(self) -> bytes:
        tag = bytearray(self._plan.scheme.cipher.block_bytes)
        self._library.cipherlab_tag(self.state, pointer_to(tag))
        return bytes(tag)

    def finish(self, source: ByteArray, target: ByteArray) -> int:
        buffers = pointer_to(source), len(source), pointer_to(target), len(target)
        return int(self._library.cipherlab_finish(self.state, *buffers, False))


@cache
def _state_type() -> Any:
    """Room for a message, at the strictest alignment."""
    count = -(-mode_library().cipherlab_message_bytes() // ffi.sizeof("long double"))
    return ffi.typeof(f"long double[{count}]")

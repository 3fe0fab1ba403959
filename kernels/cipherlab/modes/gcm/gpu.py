"""GCM on a GPU: counter mode, and GHASH by a kernel of its own."""

import struct
from functools import cache, reduce
from operator import xor
from pathlib import Path
from typing import Any

from cipherlab.core.gpu_code import Allocation, GpuCode, Kernels, MessagePart
from cipherlab.core.native.library import declare
from cipherlab.core.scheme import Scheme
from cipherlab.modes.gcm.ghash import BLOCK_BYTES, ZERO
from cipherlab.modes.gcm.gpu_ghash import ADD_SHARES, METHOD, HashLaunch, launches_for

_FOLDER = Path(__file__).parent
_TEXT = struct.Struct("<16sQQQQ")
_WEIGHTS_BYTES = 97 * BLOCK_BYTES
_COUNTER_PERIOD = 1 << 32
_HEADERS = _FOLDER.parent / "message.h", _FOLDER / "gcm.h"


@cache
def _library() -> Any:
    return declare(*_HEADERS)


class GcmOnGpu(GpuCode):
    one_kernel = False
    hashes = True
    parameters = (METHOD,)

    def __init__(self, scheme: Scheme, key: bytes, iv: bytes, host_state: Any) -> None:
        super().__init__(scheme, key, iv, host_state)
        self._library = _library()
        self._counter = bytes(BLOCK_BYTES)  # written in place before anyone else sees it
        self._library.cipherlab_gcm_counter(host_state, self._counter)
        self._shares: list[tuple[Allocation, int, Any]] = []
        """Of the hash: device memory, its length, and the stream that writes it."""

    def queue(self, kernels: Kernels, part: MessagePart) -> None:
        """In two runs where the 32-bit counter wraps, because CTR would carry."""
        source, target, size, offset, _, stream = part
        nonce, first = self._counter[:-4], int.from_bytes(self._counter[-4:])
        low = (first + offset // BLOCK_BYTES) % _COUNTER_PERIOD
        wrap = min(size, (_COUNTER_PERIOD - low) * BLOCK_BYTES)
        kernels.run(self.key, nonce + low.to_bytes(4), source, target, wrap, stream)
        if wrap < size:
            kernels.run(
                self.key, nonce + bytes(4), source + wrap, target + wrap, size - wrap, stream
            )

    def hash(
        self, kernels: Kernels, address: int, size: int, bytes_after: int, stream: Any
    ) -> None:
        launches = _launches(kernels, address, size, -(-bytes_after // BLOCK_BYTES))
        self._shares.append((*self._queue_shares(kernels, launches, address, stream), stream))

    def join_hashes(self, kernels: Kernels, size: int) -> None:
        shares = (kernels.download(at.address, length, on) for at, length, on in self._shares)
        words = memoryview(b"".join(shares)).cast("Q")
        total = struct.pack("<QQ", reduce(xor, words[::2], 0), reduce(xor, words[1::2], 0))
        self._library.cipherlab_gcm_join(self.host_state, total, size)
        self._shares.clear()

    def write_tag(self, kernels: Kernels, address: int, size: int, stream: Any) -> None:
        """The tag is linear in the text, so the host gives the rest of it beforehand."""
        rest = bytes(BLOCK_BYTES)
        self._library.cipherlab_gcm_tag_of_zeros(self.host_state, size, rest)
        tag = address + size, self.scheme.tag_bytes
        launches = _launches(kernels, address, size, 1)
        if len(launches) == 1 and launches[0].blocks == 1:
            self._queue_hash(kernels, launches[0], _TEXT.pack(rest, address, size, *tag), stream)
            return
        shares, length = self._queue_shares(kernels, launches, address, stream)
        text = _TEXT.pack(rest, shares.address, length, *tag)
        kernels.launch(ADD_SHARES, (1, 32), (text,), stream)

    def _queue_shares(
        self, kernels: Kernels, launches: tuple[HashLaunch, ...], address: int, stream: Any
    ) -> tuple[Allocation, int]:
        length = BLOCK_BYTES * sum(launch.blocks for launch in launches)
        shares = kernels.allocate(length, stream)
        place = shares.address
        for launch in launches:
            text = _TEXT.pack(ZERO, address + launch.start, launch.size, place, BLOCK_BYTES)
            self._queue_hash(kernels, launch, text, stream)
            place += BLOCK_BYTES * launch.blocks
        return shares, length

    def _queue_hash(self, kernels: Kernels, launch: HashLaunch, text: bytes, stream: Any) -> None:
        kernel, series, room = launch.kernel, launch.series, bytes(BLOCK_BYTES * launch.powers)
        self._library.cipherlab_gcm_powers(self.host_state, series, len(series) // 3, room)
        powers = (room[:_WEIGHTS_BYTES], room[_WEIGHTS_BYTES:]) if kernel.steps > 1 else (room,)
        grid = launch.blocks, kernel.threads
        kernels.launch(kernel.program, grid, (text, *powers), stream, kernel.shared_bytes)


def _launches(kernels: Kernels, address: int, size: int, after: int) -> tuple[HashLaunch, ...]:
    method, limits = kernels.parameters.get(METHOD.name, METHOD.default), kernels.limits
    device = limits.architecture, limits.multiprocessors
    return launches_for(method, *device, address % BLOCK_BYTES == 0, size, after)

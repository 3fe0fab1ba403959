"""Reading and writing files, pipes and sockets, which may move fewer bytes than asked."""

import errno
import os
from collections.abc import Iterator
from typing import BinaryIO


def remaining_bytes(source: BinaryIO) -> int | None:
    """How much is left to read, if the stream can tell. Files under /proc wrongly say nothing."""
    try:
        position = source.tell()
        end = source.seek(0, os.SEEK_END)
    except OSError:
        return None
    source.seek(position)
    return end - position if end > position else None


def _read(source: BinaryIO, size: int) -> bytes:
    """Exactly `size` bytes, or fewer only at the end."""
    parts = []
    while size:
        part: bytes | None = source.read(size)
        if part is None:
            raise BlockingIOError(errno.EAGAIN, "the input must be a blocking stream")
        if not part:
            break
        parts.append(part)
        size -= len(part)
    return b"".join(parts)


def pieces(source: BinaryIO, size: int) -> Iterator[tuple[bytes, bool]]:
    """Each piece, and whether it is the last. Only the last is short; only a sole one is empty."""
    piece = _read(source, size)
    while len(piece) == size and (following := _read(source, size)):
        yield piece, False
        piece = following
    yield piece, True


def write_all(sink: BinaryIO, data: memoryview) -> None:
    while data:
        written: int | None = sink.write(data)
        if written is None:
            raise BlockingIOError(errno.EAGAIN, "the output must be a blocking stream")
        data = data[written:]

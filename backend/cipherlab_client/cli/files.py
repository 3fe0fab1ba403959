"""A command's input and output files, where `-` is standard input or output."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cipherlab import InputError


@contextmanager
def reading(name: str, field: str = "input") -> Iterator[BinaryIO]:
    if name == "-":
        yield sys.stdin.buffer
        return
    try:
        file = Path(name).open("rb")  # noqa: SIM115 - only the opening is the user's fault
    except OSError as error:
        raise InputError(field, f"cannot read {name}: {error.strerror}") from None
    with file:
        yield file


@contextmanager
def writing(name: str, field: str = "output") -> Iterator[BinaryIO]:
    """A regular file appears, or is replaced, only once all of it is written."""
    if name == "-":
        yield sys.stdout.buffer
        return
    given = Path(name)
    try:
        existing = given.stat() if given.exists() else None
        special = existing and not stat.S_ISREG(existing.st_mode)
        path = given.resolve()
        partial = path.with_name(f".cipherlab-{os.urandom(8).hex()}.partial")
        file = given.open("wb") if special else partial.open("xb")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else "not a file's name"
        raise InputError(field, f"cannot write {name}: {cause}") from None
    if special:
        with file:
            yield file
        return
    try:
        with file:
            if existing:
                partial.chmod(stat.S_IMODE(existing.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

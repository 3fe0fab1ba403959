"""A command's input and output files, where `-` is standard input or output."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from cipherlab.crypt import paths


def reading(
    name: str, field: str = "input", *, secret: bool = False
) -> AbstractContextManager[BinaryIO]:
    if name == "-":
        return nullcontext(sys.stdin.buffer)
    return paths.reading(name, field, secret=secret)


def writing(name: str, field: str = "output") -> AbstractContextManager[BinaryIO]:
    """A regular file appears, or is replaced, only once all of it is written."""
    return nullcontext(sys.stdout.buffer) if name == "-" else paths.writing(name, field)

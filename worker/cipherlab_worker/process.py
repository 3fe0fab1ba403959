"""Starting a child, reading its messages, and ending it."""

import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Self, cast

from cipherlab_worker.messages import MESSAGE, Message, Order

_READ_BYTES = 1 << 20
_CREDENTIALS = ("_TOKEN", "_URL")


class Child:
    def __init__(self, order: Order, prefix: str) -> None:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not (name.startswith("CIPHERLAB_") and name.endswith(_CREDENTIALS))
        }
        self._process = subprocess.Popen(
            [*shlex.split(prefix), sys.executable, "-P", "-m", "cipherlab_worker.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            pass_fds=[fd for fd in (order.source_fd, order.sink_fd) if fd is not None],
            start_new_session=True,  # Ctrl-C is the parent's to handle
        )
        self._order = order

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._process.communicate()

    def batches(self) -> Iterator[list[Message]]:
        """Whatever has arrived since the last batch, until the child closes its output."""
        stdin, stdout = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with suppress(BrokenPipeError):  # the pipe stays open: the child exits when it closes
            stdin.write(self._order.model_dump_json().encode() + b"\n")
            stdin.flush()
        partial_line = b""
        while chunk := os.read(stdout.fileno(), _READ_BYTES):
            *lines, partial_line = (partial_line + chunk).split(b"\n")
            yield [MESSAGE.validate_json(line) for line in lines]

    def kill(self) -> None:
        self._process.kill()

    def ending(self) -> str:
        """How it ended, to follow "the process"."""
        code = self._process.wait()
        if code < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)})"
        return f"exited with code {code}"

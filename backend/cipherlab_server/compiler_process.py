"""Runs the cipher compiler on a user's graph, in a process of its own.

A large graph takes it many seconds and hundreds of megabytes, which would hold up other requests.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from threading import BoundedSemaphore
from typing import TypeVar, cast

from cipherlab.core.errors import InputError
from cipherlab.engines.catalogue.described import Described, admit
from cipherlab_server.errors import TooOftenError

MOST_AT_ONCE = 4
_RETRY_SECONDS = 5
_processes = BoundedSemaphore(MOST_AT_ONCE)

T = TypeVar("T")


def run(cipher: str, work: Callable[[str], T]) -> T:
    """`work(cipher)`, which must pickle. For a built-in cipher it runs in this process."""
    if not isinstance(cipher, Described):
        return work(cipher)
    if not _processes.acquire(blocking=False):
        reason = f"The server is compiling {MOST_AT_ONCE} described ciphers. Try again shortly."
        raise TooOftenError(reason, _RETRY_SECONDS)
    try:
        task, command = pickle.dumps((cipher.definition, work)), [sys.executable, "-Pm", __name__]
        answer = subprocess.run(command, input=task, stdout=subprocess.PIPE, check=True).stdout
    finally:
        _processes.release()
    if isinstance(result := pickle.loads(answer), InputError):
        raise result
    return cast("T", result)


def _answer() -> None:
    definition, work = pickle.load(sys.stdin.buffer)
    try:
        result = work(admit(definition))
    except InputError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _answer()

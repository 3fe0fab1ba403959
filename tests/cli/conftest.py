import subprocess
from contextlib import ExitStack

import pytest

from support.processes import CIPHERLAB, DEADLINE_SECONDS, environment


class Command:
    """The real command in a folder of its own, blind to any GPU."""

    def __init__(self, folder, stack, bytecode):
        self._stack = stack
        # Where Python is told to keep no bytecode, compiling would take most of each run.
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(bytecode)}
        self._options = {
            "cwd": folder,
            "env": environment() | cached | {"CUDA_VISIBLE_DEVICES": ""},
        }

    def start(self, *arguments, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([*CIPHERLAB, *arguments], **self._options, **pipes | streams)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def __call__(self, *arguments, given=b"", code=0):
        """Its standard output as bytes, and its standard error as text."""
        process = self.start(*arguments)
        output, errors = process.communicate(given, DEADLINE_SECONDS)
        assert (process.returncode, b"Traceback" in errors) == (code, False), errors
        return output, errors.decode()


@pytest.fixture
def cipherlab(tmp_path, tmp_path_factory):
    with ExitStack() as stack:
        yield Command(tmp_path, stack, tmp_path_factory.getbasetemp() / "bytecode")

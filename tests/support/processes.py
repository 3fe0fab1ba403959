"""Real processes for tests: started with a log, waited on by condition, and always stopped."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

DEADLINE_SECONDS = 120
CIPHERLAB = [sys.executable, "-c", "from cipherlab_client.cli import main; main()"]


def until(condition, seconds=DEADLINE_SECONDS):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {seconds} s"
        time.sleep(0.03)
    return value


def environment(**settings):
    """This process's environment, with CIPHERLAB_ settings and none of the developer's servers."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not (name.startswith("CIPHERLAB_") and name.endswith(("_URL", "_TOKEN", "_DATA_DIR")))
    }
    given = {f"CIPHERLAB_{k.upper()}": str(v) for k, v in settings.items() if v is not None}
    return kept | given | {"no_proxy": "127.0.0.1"}


def children(pid):
    found = []
    for task in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            found += map(int, (task / "children").read_text().split())
    return found


def descendants(pid):
    return [found for child in children(pid) for found in (child, *descendants(child))]


def job_process(worker):
    """The process in which the worker with this id runs its job, once there is one."""
    return until(lambda: descendants(worker)[1:])[0]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Process(subprocess.Popen):
    def __init__(self, command, log, env=None):
        self.log = log
        with log.open("w") as output:
            super().__init__(
                list(map(str, command)),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=env,
                start_new_session=True,
            )

    def __exit__(self, *_):
        self.send_signal(signal.SIGCONT)
        self.terminate()
        try:
            self.wait(30)
        finally:
            self.kill()

    def line_with(self, text):
        def find():
            running, output = self.poll() is None, self.log.read_text()
            line = next((s for s in output.split("\n")[:-1] if text in s), None)
            assert line or running, f"it ended without printing {text!r}:\n{output}"
            return line

        return until(find)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def redis_server(folder, port=None):
    """Yields the process, with its `url`. What it is sent stays in a file in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    port = port or free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", folder]
    with Process([*command, "--save", "", "--appendonly", "yes"], folder / "redis.log") as redis:
        redis.line_with("Ready to accept connections")
        redis.port, redis.url = port, f"redis://127.0.0.1:{port}/0"
        yield redis

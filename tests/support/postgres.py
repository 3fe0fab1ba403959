"""A real PostgreSQL server in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.processes import Process, free_port


def program(name):
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    assert found, "PostgreSQL is not installed; on Debian, install the package postgresql"
    # It refuses to run as root. setpriv executes it in place, so the process id is the server's.
    as_nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    return [*(as_nobody if os.geteuid() == 0 else []), str(found)]


class Postgres(Process):
    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.url = f"postgresql+psycopg://cipherlab@127.0.0.1:{port}/postgres"
        options = ["-D", folder / "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        super().__init__([*program("postgres"), *options], folder / "postgres.log")

    def terminate(self):
        self.send_signal(signal.SIGINT)  # SIGTERM would wait for clients to leave


@contextmanager
def postgres_server():
    """Yields the process, with its `url`. pytest's folders would be closed to its user."""
    with tempfile.TemporaryDirectory(prefix="cipherlab-postgres-") as name:
        folder = Path(name)
        if os.geteuid() == 0:
            os.chown(folder, 65534, 65534)
        options = ["-U", "cipherlab", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        initdb = [*program("initdb"), "-D", folder / "data", *options]
        subprocess.run(initdb, check=True, cwd=folder, stdout=subprocess.DEVNULL)
        with Postgres(folder, free_port()) as postgres:
            postgres.line_with("ready to accept connections")
            yield postgres

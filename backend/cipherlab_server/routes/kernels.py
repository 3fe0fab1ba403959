"""The sources that benchmarks carried, and a start for a new one."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path

from cipherlab.core.documents import Record
from cipherlab.core.variant import Operation
from cipherlab.jobs.custom.starts import start_of
from cipherlab.modes import DEFAULT_MODE, ModeName
from cipherlab_server import compiler_process, graphs
from cipherlab_server.db.tables import KernelRow
from cipherlab_server.errors import NotFoundError
from cipherlab_server.routes.dependencies import Server

router = APIRouter(prefix="/kernels", tags=["kernels"])


class KernelSource(Record):
    sha256: str
    source: str


class KernelStart(Record):
    source: str


@router.get("/start")
def get_start(
    server: Server, cipher: str, mode: ModeName = DEFAULT_MODE, operation: Operation | None = None
) -> KernelStart:
    """Portable C that passes as a kernel's `source`, to begin from."""
    name = graphs.known_cipher(server, cipher)
    start = partial(start_of, mode=mode, operation=operation)
    return KernelStart(source=compiler_process.run(name, start))


@router.get("/{sha256}")
def get_kernel(
    sha256: Annotated[str, Path(pattern="^[0-9a-f]{64}$")], server: Server
) -> KernelSource:
    """A kernel is part of its benchmark, so the whole team can read it."""
    with server.begin() as db:
        row = db.get(KernelRow, sha256)
        if row is None:
            raise NotFoundError("There is no such kernel.")
        return KernelSource(sha256=row.sha256, source=row.source)

"""`cipherlab serve` and `cipherlab worker`."""

from pathlib import Path
from typing import Annotated

import typer

from cipherlab_client.cli import options


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data_dir: Annotated[
        Path | None,
        typer.Option(help="[default: CIPHERLAB_DATA_DIR or ~/.local/share/cipherlab]"),
    ] = None,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Start no local worker.")] = False,
) -> None:
    """Start the API and the web UI, with a worker on this host."""
    from cipherlab_server.serve import serve as start

    raise typer.Exit(start(host=host, port=port, data_dir=data_dir, local_worker=not no_worker))


def worker(engine: options.Engine = "auto", device: options.Gpu = 0) -> None:
    """Run a server's jobs here. Reads CIPHERLAB_URL, CIPHERLAB_TOKEN and CIPHERLAB_BROKER_URL."""
    from cipherlab_worker.main import run_worker

    raise typer.Exit(run_worker(engine=engine, device=device))

"""`--kernel FILE`, for `bench` and `submit`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from cipherlab import InputError
from cipherlab_client.cli.files import reading

Files = Annotated[
    list[str] | None,
    typer.Option("--kernel", metavar="FILE", help="Your own CUDA kernel. Can be repeated."),
]
BasedOn = Annotated[
    str | None, typer.Option(metavar="VARIANT", help="The variant that the kernel is an edit of.")
]

_MOST_BYTES = 1 << 20


def read_kernels(
    files: list[str] | None, based_on: str | None, described: object = None
) -> list[object]:
    """The spec's `kernels`. A file gives its source to the described kernel that has its name."""
    if based_on and not files:
        raise InputError("based-on", "needs --kernel")
    kernels: list[object] = list(described) if isinstance(described, list) else []
    for file in files or ():
        with reading(file, "kernel") as source:
            try:
                text = source.read(_MOST_BYTES).decode("utf-8-sig")
            except UnicodeDecodeError:
                raise InputError("kernel", f"{file} is not UTF-8 text") from None
        name = re.sub(r"[^A-Za-z0-9_.-]", "_", Path(file).stem).lstrip("_.-")[:40] or "kernel"
        waiting = (k for k in kernels if isinstance(k, dict) and "source" not in k)
        kernel = next((k for k in waiting if k.get("name") == name), None)
        if kernel is None:
            kernels.append(kernel := {"name": name})
        kernel |= {"source": text} | ({"based_on": based_on} if based_on else {})
    return kernels

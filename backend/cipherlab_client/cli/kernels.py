"""`--kernel FILE` and the options that go with it."""

import base64
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from cipherlab import InputError
from cipherlab.core.cpu_code import LIBRARY_SUFFIX, SOURCE_SUFFIXES
from cipherlab_client.cli.source_trees import read_bytes, read_source, read_tree

Files = Annotated[
    list[str] | None,
    typer.Option(
        "--kernel", metavar="FILE", help="Your own code: .cu, .c, .cpp, .S or .so. Can be repeated."
    ),
]
Sources = Annotated[
    list[str] | None,
    typer.Option("--source", metavar="FILE", help="Compiled with the kernel. Can be repeated."),
]
Cflags = Annotated[
    str, typer.Option(metavar="FLAGS", help="For the C compiler, such as '-Iinclude -mavx2'.")
]
BasedOn = Annotated[
    str | None, typer.Option(metavar="VARIANT", help="The CUDA variant that it is an edit of.")
]

_LIBRARY = re.compile(r"\.so(\.\d+)*$")
_BASE = re.compile(r"\A// cipherlab: based on (\S+)")


def read_kernel(file: str, sources: Sequence[str] = (), cflags: str = "") -> dict[str, Any]:
    """One of a spec's `kernels`. The suffix tells the language, and any other than ours is CUDA."""
    stem = Path(_LIBRARY.sub(LIBRARY_SUFFIX, file)).stem
    name = re.sub(r"[^A-Za-z0-9_.-]", "_", stem).lstrip("_.-")[:40] or "kernel"
    if file.endswith(SOURCE_SUFFIXES):
        return {"name": name} | read_tree(file, sources, cflags)
    if sources or cflags:
        option = "source" if sources else "cflags"
        raise InputError(option, f"is for C, C++ and assembly, and {file} is none of those")
    if _LIBRARY.search(file):
        content = base64.b64encode(read_bytes(file, "kernel")).decode()
        return {"name": name, "file": name + LIBRARY_SUFFIX, "source": content}
    text = read_source(file, "kernel")
    base = _BASE.match(text)
    return {"name": name, "source": text} | ({"based_on": base[1]} if base else {})


def require_kernel(files: list[str] | None, options: Mapping[str, object]) -> None:
    """Refuses the first of the options that is given without `--kernel`."""
    for option, given in options.items():
        if given and not files:
            raise InputError(option, "needs --kernel")


def read_kernels(
    files: list[str] | None,
    based_on: str | None,
    described: object = None,
    sources: list[str] | None = None,
    cflags: str = "",
) -> list[object]:
    """The spec's `kernels`. A file gives its source to the described kernel that has its name."""
    require_kernel(files, {"based-on": based_on, "source": sources, "cflags": cflags})
    kernels: list[object] = list(described) if isinstance(described, list) else []
    for file in files or ():
        found = read_kernel(file, sources or (), cflags)
        waiting = (k for k in kernels if isinstance(k, dict) and "source" not in k)
        kernel = next((k for k in waiting if k.get("name") == found["name"]), None)
        if kernel is None:
            kernels.append(kernel := {})
        elif kernel.get("cflags") and not cflags:
            found = read_kernel(file, sources or (), str(kernel["cflags"]))
        kernel |= found | ({"based_on": based_on} if based_on else {})
    return kernels

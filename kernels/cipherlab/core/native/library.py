"""Loading the C library, whose own headers declare its functions to cffi."""

import os
import re
import sys
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

import _cffi_backend
from cffi import FFI

from cipherlab.core.program import include_folders

MAX_THREADS = 256

ffi = FFI()
_compiled = _cffi_backend.FFI()
"""What cffi gives to compiled modules. It has no declarations, and no Python in its methods."""
pointer_to = _compiled.from_buffer
new, cast = _compiled.new, _compiled.cast
"""For a type that `ffi.typeof` gave, and a third quicker than `ffi`'s own."""
_ADDRESS = _compiled.typeof("uintptr_t")
_declaring = RLock()
_declared: set[str] = set()
_NOT_FOR_CFFI = re.compile(
    r"/\*.*?\*/|#ifdef __cplusplus.*?#endif|^#(?!define \w+ \d+$)[^\n]*|\bCIPHERLAB_API\b",
    re.DOTALL | re.MULTILINE,
)


class NativeLibraryError(RuntimeError):
    """The C library is missing, or was built for another CPU or release."""


def library_path() -> Path:
    """The library beside this file, unless ``CIPHERLAB_NATIVE_LIBRARY`` names another build."""
    if override := os.environ.get("CIPHERLAB_NATIVE_LIBRARY"):
        return Path(override).absolute()
    suffix = "dylib" if sys.platform == "darwin" else "so"
    return Path(__file__).with_name(f"libcipherlab.{suffix}")


def _add(header: str) -> None:
    with _declaring:
        if header not in _declared:
            ffi.cdef(_NOT_FOR_CFFI.sub("", header))
            _declared.add(header)


def public_header(name: str) -> Path:
    return next(path for folder in include_folders() if (path := folder / name).is_file())


@cache
def load() -> Any:
    """The library, with cipherlab.h declared. Calls into it release the GIL."""
    _add(public_header("cipherlab.h").read_text(encoding="utf-8"))
    try:
        library: Any = ffi.dlopen(str(path := library_path()))
        if (version := library.cipherlab_abi_version()) != library.CIPHERLAB_ABI_VERSION:
            raise OSError(f"{path} has ABI version {version}, not {library.CIPHERLAB_ABI_VERSION}")
    except (OSError, AttributeError) as error:
        raise NativeLibraryError(
            f"cannot load cipherlab's C library: {error}. Run `make native` in a checkout, "
            "reinstall the package, or correct CIPHERLAB_NATIVE_LIBRARY if it is set."
        ) from error
    return library


@cache
def declare(*headers: str | Path) -> Any:
    """The library, with these C declarations or header files declared too."""
    library = load()
    for header in headers:
        _add(header.read_text(encoding="utf-8") if isinstance(header, Path) else header)
    return library


def address_of(buffer: Any) -> int:
    return int(cast(_ADDRESS, pointer_to(buffer)))

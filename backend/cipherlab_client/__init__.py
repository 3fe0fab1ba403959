"""The REST client and the `cipherlab` command."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cipherlab_client.client import Client
    from cipherlab_client.errors import (
        ApiError,
        ClientError,
        NoServerError,
        NoWorkerError,
        WaitTimeoutError,
    )

__all__ = [
    "ApiError",
    "Client",
    "ClientError",
    "NoServerError",
    "NoWorkerError",
    "WaitTimeoutError",
]


def __getattr__(name: str) -> object:
    """Loaded on first use, so that the commands that need no server start sooner."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{'client' if name == 'Client' else 'errors'}"), name)

"""The outcome of a key search."""

from typing import Literal

from cipherlab.catalogue import Device, EngineName
from cipherlab.model import Record


class SearchResult(Record):
    """A key that was found is the job's output, as hex. It is never part of the result."""

    kind: Literal["search"] = "search"
    engine: EngineName
    device: Device
    found: bool
    """Whether the reference confirmed a key on every pair. Only then is the rate a checked one."""
    planted: bool
    """Whether the key was generated, for a benchmark."""
    keys_tried: int
    seconds: float | None
    """Spent trying keys, without compilation. This and the next two are null under emulation."""
    keys_per_second: float | None
    full_space_seconds: float | None
    """Every key of the cipher at that rate: an extrapolation."""

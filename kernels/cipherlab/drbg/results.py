"""What a job of random data reports. It holds none of the data."""

from typing import Literal

from cipherlab.catalogue import Device, EngineName
from cipherlab.model import Record


class RandomResult(Record):
    kind: Literal["random"] = "random"
    engine: EngineName
    device: Device
    reproducible: bool
    """Whether the job's own inputs decided every byte, with no entropy from the OS."""
    requests: int
    output_bytes: int
    seconds: float
    """Wall time, with writing. The output is not checked, so this is no benchmark."""
    notes: tuple[str, ...] = ()

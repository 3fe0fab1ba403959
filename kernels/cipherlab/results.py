"""What jobs produce."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from cipherlab.catalogue import Device, EngineName, Mode, Operation, ParameterValue, Scope
from cipherlab.model import Record


class Configuration(Record):
    """One cell of a sweep. A launch setting is null where the choice was left to the engine."""

    index: int
    """The cell's place in its job's plan."""
    cipher: str
    engine: EngineName
    variant: str
    mode: Mode
    operation: Operation
    scope: Scope
    bytes: int
    threads: int | None = None
    blocks: int | None = None
    streams: int | None = None
    parameters: dict[str, ParameterValue] = Field(default_factory=dict)


class Launch(Record):
    """The settings a configuration really ran with, and the resources it took."""

    threads: int
    blocks: int | None = None
    streams: int | None = None
    registers: int | None = None
    shared_bytes: int | None = None
    local_bytes: int | None = None
    occupancy: float | None = None
    """Resident threads as a share of a multiprocessor's limit."""
    l2_flushed: bool = False
    compiler: str
    source_hash: str


class Clocks(Record):
    """Read while the samples were taken."""

    core_mhz: int
    """The lowest reading."""
    max_core_mhz: int | None = None
    memory_mhz: int | None = None
    throttle_reasons: tuple[str, ...] = ()
    source: str
    """Where the readings came from."""


class Point(Configuration):
    """One configuration's measurement. Only an `ok` point has times or a speed."""

    status: Literal["ok", "wrong", "not-run"]
    reason: str | None = None
    """Why the point is not `ok`."""
    verified: bool = False
    """Whether the timed launches' output matched the reference."""
    gbps: float | None = None
    """10^9 bits of payload a second, at the median time."""
    median_seconds: float | None = None
    spread: float | None = None
    """The samples' interquartile range over their median."""
    samples_seconds: tuple[float, ...] = ()
    converged: bool = False
    """Whether the spread reached its target before a limit ended the sampling."""
    throttled: bool = False
    launch: Launch | None = None
    clocks: Clocks | None = None
    device: Device
    measured_at: datetime


class CryptResult(Record):
    kind: Literal["crypt"] = "crypt"
    engine: EngineName
    variant: str
    device: Device
    iv: str | None
    """Hex. Decryption needs it."""
    input_bytes: int
    output_bytes: int
    seconds: float
    """Wall time, with reading and writing. The output is not checked, so this is no benchmark."""
    notes: tuple[str, ...] = ()
    """What the user should know, in plain sentences."""


Result = CryptResult
"""The outcome of a job that is not a benchmark; `kind` tells the shapes apart."""

"""The order in which shares are served: lanes take turns, and each lane is first in, first out.

A user has two lanes on each engine, for short jobs and for the rest. So a long queue delays
neither other users nor its owner's short jobs by more than one job at a time.
"""

from sqlalchemy import func, select

from cipherlab import planning
from cipherlab.catalogue import Device
from cipherlab.specs import BenchmarkSpec, RandomSpec, SearchSpec, Spec
from cipherlab_server.context import Transaction
from cipherlab_server.db.tables import ShareRow

SHORT_SAMPLING_SECONDS = 10
SHORT_FILE_BYTES = 256 << 20
SHORT_SEARCH_BITS = 16


def is_short(spec: Spec, device: Device, input_bytes: int) -> bool:
    if isinstance(spec, BenchmarkSpec):
        cells = planning.plan(spec, device)
        return (
            not spec.autotune and len(cells) * spec.sampling.max_seconds <= SHORT_SAMPLING_SECONDS
        )
    if isinstance(spec, SearchSpec):
        return spec.bits <= SHORT_SEARCH_BITS
    if isinstance(spec, RandomSpec):
        return spec.bytes <= SHORT_FILE_BYTES
    return input_bytes <= SHORT_FILE_BYTES


class Turns:
    """Hands out turns within one transaction. Equal turns are served oldest first."""

    def __init__(self, db: Transaction) -> None:
        self._db = db
        self._current: dict[str, int] = {}
        self._last: dict[str, int] = {}

    def take(self, lane: str, engine: str) -> int:
        if engine not in self._current:
            self._current[engine] = self._being_served(engine)
        if lane not in self._last:
            query = select(func.max(ShareRow.turn)).filter_by(lane=lane)
            self._last[lane] = self._db.scalar(query) or 0
        self._last[lane] = max(self._last[lane], self._current[engine]) + 1
        return self._last[lane]

    def _being_served(self, engine: str) -> int:
        turns = select(ShareRow.turn).filter_by(engine=engine).limit(1)
        started = turns.where(ShareRow.state.in_(("offered", "running")))
        if turn := self._db.scalar(started.order_by(ShareRow.turn.desc())):
            return turn
        return (self._db.scalar(turns.filter_by(state="waiting").order_by(ShareRow.turn)) or 1) - 1

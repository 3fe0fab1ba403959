"""The server's two threads: one talks to the broker, the other keeps house."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import select

from cipherlab_server import accounts, files, workers
from cipherlab_server.broker import BrokerError
from cipherlab_server.context import Context
from cipherlab_server.db.tables import FileRow, JobRow
from cipherlab_server.jobs import dispatch, states

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_SWEEP_SECONDS = 60
_ORPHAN_SECONDS = 600
"""A blob with no row may still be on its way in until it has been untouched for this long."""
_JOIN_SECONDS = 5


@contextmanager
def running(context: Context) -> Iterator[None]:
    stop = threading.Event()
    threads = [
        threading.Thread(target=loop, args=(context, stop), name=loop.__name__, daemon=True)
        for loop in (_dispatch, _keep_house)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        context.signals.queued.set()
        for thread in threads:
            thread.join(_JOIN_SECONDS)


def _dispatch(context: Context, stop: threading.Event) -> None:
    broker_down = False
    while not stop.is_set():
        context.signals.queued.clear()
        try:
            dispatch.publish_unsent(context)
            broker_down = False
        except BrokerError as error:
            if not broker_down:
                log.warning("jobs will wait until the broker answers: %s", error)
            broker_down = True
            stop.wait(_TICK_SECONDS)
        except Exception:
            log.exception("publishing failed")
        context.signals.queued.wait(_TICK_SECONDS)


def _keep_house(context: Context, stop: threading.Event) -> None:
    started = next_sweep = time.monotonic()

    def reclaim(context: Context) -> None:
        # No lease could be renewed while the server was down, so workers get one more period.
        settled = time.monotonic() - started > context.settings.lease_seconds
        with context.begin() as db:
            states.reclaim(db, expired_too=settled)

    while not stop.wait(_TICK_SECONDS):
        chores: list[Callable[[Context], None]] = [reclaim, dispatch.recover_lost]
        if time.monotonic() >= next_sweep:
            chores.append(sweep)
            next_sweep = time.monotonic() + _SWEEP_SECONDS
        for chore in chores:
            try:
                chore(context)
            except Exception:
                log.exception("%s failed", chore.__name__)


def sweep(context: Context) -> None:
    """Remove what has expired, and the blobs that a crash left without a row."""
    for chore in (
        states.fail_unclaimed,
        files.drop_expired,
        accounts.drop_expired,
        workers.forget_departed,
    ):
        with context.begin() as db:
            chore(db)
    for storage, wanted in (
        (context.files, select(FileRow.id)),
        (context.vault.storage, select(JobRow.id).where(JobRow.seal.is_not(None))),
    ):
        names = set(storage.names(written_before=time.time() - _ORPHAN_SECONDS))
        with context.begin() as db:
            orphans = names.difference(db.scalars(wanted)) if names else names
        for name in orphans:
            storage.delete(name)
    context.broker.tidy()

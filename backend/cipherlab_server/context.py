"""What the server's parts share, and the transaction they work in."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Engine
from sqlalchemy.orm import Session

from cipherlab_server.broker import Broker
from cipherlab_server.settings import Settings
from cipherlab_server.signals import Signals
from cipherlab_server.storage import Storage
from cipherlab_server.vault import Vault


@dataclass(frozen=True)
class Context:
    settings: Settings
    database: Engine
    broker: Broker
    files: Storage
    vault: Vault
    signals: Signals = field(default_factory=Signals)

    @contextmanager
    def begin(self) -> Iterator["Transaction"]:
        """Commits unless the block raises. Hold none across an upload or a stream."""
        with Transaction(self) as db, db.begin():
            yield db
        for action in db.after_commit:
            action()


class Transaction(Session):
    def __init__(self, context: Context) -> None:
        super().__init__(context.database, expire_on_commit=False)
        self.context = context
        self.settings = context.settings
        self.after_commit: list[Callable[[], object]] = []

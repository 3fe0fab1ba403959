"""The described ciphers that the team has saved. They join the catalogue."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from cipherlab.engines.catalogue import CATALOGUE, Catalogue
from cipherlab.engines.catalogue.described import Described
from cipherlab.wire.ciphers import SavedCipher
from cipherlab_server import graphs
from cipherlab_server.context import Context
from cipherlab_server.db.account_tables import UserRow
from cipherlab_server.db.base import now
from cipherlab_server.db.connection import insert_missing
from cipherlab_server.db.tables import SavedCipherRow
from cipherlab_server.errors import ConflictError, NotFoundError
from cipherlab_server.jobs.history import require_owner

MOST_PER_USER = 100


def describe(row: SavedCipherRow) -> SavedCipher:
    return SavedCipher(name=row.name, owner=row.owner.name, saved_at=row.saved_at)


def every(db: Session) -> list[SavedCipherRow]:
    return list(db.scalars(select(SavedCipherRow).order_by(SavedCipherRow.name)))


def find(db: Session, name: str) -> SavedCipherRow:
    if (row := db.get(SavedCipherRow, name)) is None:
        raise NotFoundError("There is no such saved cipher.")
    return row


def save(db: Session, graph: Described, source: str, user: UserRow) -> SavedCipherRow:
    """Its owner may save it again, with another source."""
    name = str(graph)
    others = select(func.count()).where(
        SavedCipherRow.owner_id == user.id, SavedCipherRow.name != name
    )
    if (db.scalar(others) or 0) >= MOST_PER_USER:
        raise ConflictError(f"You have saved {MOST_PER_USER} ciphers, the limit. Delete one.")
    graphs.store(db, [graph])
    fields = {"name": name, "owner_id": user.id, "source": source}
    insert_missing(db, SavedCipherRow, [fields | {"saved_at": now()}])
    row = find(db, name)
    if row.owner_id != user.id:
        raise ConflictError(f"{row.owner.name} has saved {name}. Use that, or rename yours.")
    row.source, row.saved_at = source, now()
    return row


def delete(db: Session, name: str, user: UserRow) -> None:
    row = find(db, name)
    require_owner(row, user, "delete a saved cipher")
    db.delete(row)


def catalogue(context: Context) -> Catalogue:
    with context.begin() as db:
        stored = {row.name: graphs.stored_entry(db, row.name) for row in every(db)}
    entries = [entry or graphs.entry_of(context, name) for name, entry in stored.items()]
    ciphers = (*CATALOGUE.ciphers, *(entry.cipher for entry in entries))
    variants = (*CATALOGUE.variants, *(each for entry in entries for each in entry.variants))
    return CATALOGUE.model_copy(update={"ciphers": ciphers, "variants": variants})

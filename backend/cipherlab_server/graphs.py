"""Described ciphers' graphs, stored once by their names."""

import json
from collections.abc import Iterable

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from cipherlab import __version__
from cipherlab.core.engine import ENGINES
from cipherlab.core.errors import InputError
from cipherlab.engines.catalogue import find_cipher, variants_by_engine
from cipherlab.engines.catalogue.described import Described, admit_document, is_described
from cipherlab.jobs.graphs import MOST_GRAPHS, names_in, with_graphs_apart
from cipherlab.wire.ciphers import DescribedCipher
from cipherlab_server import compiler_process
from cipherlab_server.context import Context
from cipherlab_server.db.base import Document
from cipherlab_server.db.connection import insert_missing
from cipherlab_server.db.tables import GraphRow
from cipherlab_server.errors import NotFoundError


def analyse(context: Context, graphs: Iterable[Described]) -> None:
    """Finds their variants. It can take seconds, so it comes before any transaction."""
    for graph in graphs:
        with context.begin() as db:
            recall(db, [graph])
        if not _is_analysed(graph):
            graph.variants = compiler_process.run(graph, variants_by_engine)


def recall(db: Session, graphs: Iterable[Described]) -> None:
    """Gives them the variants that this release has stored."""
    for graph in graphs:
        if not _is_analysed(graph) and (entry := stored_entry(db, graph)):
            graph.variants = {
                engine: {each.name: each for each in entry.variants if each.engine == engine}
                for engine in ENGINES
            }


def stored_entry(db: Session, name: str) -> DescribedCipher | None:
    entry = db.scalar(select(GraphRow.entry).filter_by(name=str(name), release=__version__))
    return DescribedCipher.model_validate(entry) if entry else None


def register(context: Context, graph: Described) -> DescribedCipher:
    """Analyses and stores it."""
    analyse(context, [graph])
    with context.begin() as db:
        store(db, [graph])
    return _entry_of(graph)


def _is_analysed(graph: Described) -> bool:
    return graph.variants.keys() == ENGINES.keys()


def _entry_of(graph: Described) -> DescribedCipher:
    variants = (each for engine in ENGINES for each in graph.variants[engine].values())
    return DescribedCipher(cipher=graph.cipher, variants=tuple(variants))


def store(db: Session, graphs: Iterable[Described]) -> None:
    """With the variants of those that have been analysed."""
    for graph in graphs:
        name, own = str(graph), graph.definition
        stored = db.execute(select(GraphRow.sha256, GraphRow.release).filter_by(name=name)).first()
        if stored is None:
            row = {"name": name, "sha256": own.hash, "document": own.to_json()}
            insert_missing(db, GraphRow, [row])
        elif stored.sha256 != own.hash:
            raise InputError("cipher", f"another graph is already called {name}; rename this one")
        if _is_analysed(graph) and not (stored and stored.release == __version__):
            entry = _entry_of(graph).model_dump(mode="json")
            change = update(GraphRow).values(entry=entry, release=__version__)
            db.execute(change.filter_by(name=name))


def document_of(db: Session, name: str) -> Document:
    if not is_described(name) or (row := db.get(GraphRow, name)) is None:
        raise NotFoundError("There is no such described cipher.")
    document: Document = json.loads(row.document)
    return document


def find(context: Context, name: str) -> Described:
    """With its variants. The catalogue knows it while the result is held."""
    with context.begin() as db:
        document = document_of(db, name)
    register(context, graph := admit_document(document))
    return graph


def entry_of(context: Context, name: str) -> DescribedCipher:
    with context.begin() as db:
        stored = stored_entry(db, name) if is_described(name) else None
    return stored or _entry_of(find(context, name))


def known_cipher(context: Context, cipher: str) -> str:
    """Its name, which holds on to a described cipher's stored graph."""
    return find(context, cipher) if is_described(cipher) else find_cipher(cipher).name


def mentioned_in(spec: Document) -> bool:
    return "graphs" in spec or any(not isinstance(n, str) or "@" in n for n in names_in(spec))


def admitted(context: Context, spec: Document) -> Document:
    """A submitted spec with its graphs checked, and with the stored ones that it only names."""
    spec = with_graphs_apart(spec)
    named = {name for name in names_in(spec) if isinstance(name, str) and is_described(name)}
    if len(named) > MOST_GRAPHS:
        raise InputError("ciphers", f"a job may name at most {MOST_GRAPHS} described ciphers")
    with context.begin() as db:
        stored = with_graphs(db, {"ciphers": sorted(named - {*spec["graphs"]})}).get("graphs", ())
    return spec | {"graphs": (*spec["graphs"], *map(admit_document, stored))}


def with_graphs(db: Session, spec: Document) -> Document:
    """A stored spec as a worker or an export needs it. An imported run may lack a graph."""
    rows = (db.get(GraphRow, name) for name in names_in(spec) if is_described(name))
    graphs = [json.loads(row.document) for row in rows if row]
    return spec | {"graphs": graphs} if graphs else spec

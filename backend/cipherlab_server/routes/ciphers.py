"""Described ciphers: their language, their graphs, and those that the team has saved."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from cipherlab.describe.loading import example_sources, language_sources
from cipherlab.engines.catalogue.described import admit_document
from cipherlab.wire.ciphers import (
    CipherToSave,
    DescribedCipher,
    Language,
    SavedCipher,
    SavedCipherList,
    WholeSavedCipher,
)
from cipherlab_server import graphs, saved_ciphers
from cipherlab_server.routes.dependencies import CurrentUser, Server

router = APIRouter(tags=["ciphers"])


@router.get("/language")
def get_language() -> Language:
    examples = sorted(example_sources().items(), key=lambda example: len(example[1]))
    return Language(files=language_sources(), examples=dict(examples))


@router.post("/graphs", status_code=201)
def store_graph(document: Annotated[dict[str, Any], Body()], server: Server) -> DescribedCipher:
    """Check and keep a described cipher's graph. A job can then give its name, NAME@HASH."""
    return graphs.register(server, admit_document(document, "graph"))


@router.get("/graphs/{name}")
def get_graph(name: str, server: Server) -> DescribedCipher:
    """The sizes and variants of a graph that was stored, saved or carried by a job."""
    return graphs.entry_of(server, name)


@router.post("/ciphers", status_code=201)
def save_cipher(wanted: CipherToSave, user: CurrentUser, server: Server) -> SavedCipher:
    """Add a described cipher to the team's catalogue. Its owner may repeat this."""
    graph = admit_document(wanted.graph, "graph")
    graphs.analyse(server, [graph])
    with server.begin() as db:
        return saved_ciphers.describe(saved_ciphers.save(db, graph, wanted.source, user))


@router.get("/ciphers")
def list_saved_ciphers(server: Server) -> SavedCipherList:
    with server.begin() as db:
        return SavedCipherList(items=[saved_ciphers.describe(r) for r in saved_ciphers.every(db)])


@router.get("/ciphers/{name}")
def get_saved_cipher(name: str, server: Server) -> WholeSavedCipher:
    with server.begin() as db:
        row = saved_ciphers.find(db, name)
        graph = graphs.document_of(db, name)
        return WholeSavedCipher(**dict(saved_ciphers.describe(row)), graph=graph, source=row.source)


@router.delete("/ciphers/{name}", status_code=204)
def delete_saved_cipher(name: str, user: CurrentUser, server: Server) -> None:
    """Take it out of the catalogue, and erase its source. Its graph stays, for its runs."""
    with server.begin() as db:
        saved_ciphers.delete(db, name, user)

"""The server compiles a user's graph in another process, and keeps the variants that it finds."""

from dataclasses import replace
from functools import partial
from threading import BoundedSemaphore

import pytest
from sqlalchemy import create_engine
from sqlalchemy.orm import Session

from cipherlab import InputError
from cipherlab.engines.catalogue import variants_by_engine
from cipherlab.engines.catalogue.described import admit
from cipherlab.jobs.custom.starts import start_of
from cipherlab_server import compiler_process, graphs
from cipherlab_server.db.tables import GraphRow
from cipherlab_server.errors import TooOftenError
from support.described import SPECK


def test_a_graph_is_compiled_elsewhere_and_a_refusal_comes_back():
    graph = admit(SPECK.definition)
    graph.variants = {}
    found = compiler_process.run(graph, variants_by_engine)
    assert graph.variants == {}
    assert found == variants_by_engine(graph)
    with pytest.raises(InputError, match="mode"):
        compiler_process.run(graph, partial(start_of, mode="none"))


def test_one_graph_too_many_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(compiler_process, "_processes", BoundedSemaphore(0))
    with pytest.raises(TooOftenError, match="is compiling"):
        compiler_process.run(admit(SPECK.definition), variants_by_engine)


def test_stored_variants_come_back_in_their_order():
    graph, database = admit(replace(SPECK.definition, name="recalled")), create_engine("sqlite://")
    found = variants_by_engine(graph)
    GraphRow.__table__.create(database)
    with Session(database) as db:
        graphs.store(db, [graph])
        graph.variants = {}
        graphs.recall(db, [graph])
    database.dispose()
    assert repr(graph.variants) == repr(found)

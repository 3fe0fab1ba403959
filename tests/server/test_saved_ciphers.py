"""The team saves a described cipher."""

import sqlite3

import pytest

from support.described import SPECK
from support.history import new_user
from support.service import checked


def graph(name):
    return SPECK.definition.document() | {"name": name}


def save(client, name, source=""):
    return client.post("/ciphers", json={"graph": graph(name), "source": source})


def test_only_its_owner_changes_it_and_an_admin_may_also_delete_it(bare):
    with new_user(bare) as owner, new_user(bare) as other:
        for deleter in (owner, bare.api):
            path = f"/ciphers/{checked(save(owner, 'owned', 'first'))['name']}"
            checked(save(owner, "owned", "second"))
            assert save(other, "owned", "third").status_code == 409
            assert other.delete(path).status_code == 403
            assert checked(other.get(path))["source"] == "second"
            assert deleter.delete(path).status_code == 204
            assert owner.get(path).status_code == 404


def test_a_saved_cipher_has_a_start_for_own_code(bare):
    name = checked(save(bare.api, "started"))["name"]
    assert "int crypt_run" in bare.get("/kernels/start", cipher=name, mode="gcm")["source"]
    assert bare.api.get("/kernels/start", params={"cipher": "none"}).status_code == 422


def test_a_new_release_works_its_variants_out_again(bare):
    name = checked(save(bare.api, "older"))["name"]
    before = bare.get("/catalogue")
    [database] = bare.folder.rglob("cipherlab.sqlite")
    with sqlite3.connect(database) as connection:
        connection.execute("UPDATE graphs SET entry = '{}', release = '0'")
    connection.close()
    assert bare.get("/catalogue") == before
    bare.api.delete(f"/ciphers/{name}")


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"source": "\0"}, "source"),
        ({"source": "x" * 200_001}, "source"),
        ({"graph": graph("<b>")}, "graph.name"),
        ({"graph": graph("wrong") | {"vectors": [["00" * 16] * 3]}}, "graph"),
    ],
)
def test_refusals_name_the_field(bare, change, field):
    reply = bare.api.post("/ciphers", json={"graph": graph("refused")} | change)
    assert (reply.status_code, reply.json()["field"]) == (422, field)

"""`cipherlab user` and `cipherlab token`."""

import json

from support.history import PASSWORD


def test_an_account_from_its_making_to_its_disabling(command, server, monkeypatch):
    def me(token):
        with server.client(token) as client:
            return client.get("/session").json()

    assert command("user", "create", "Dana", "--password", stdin=f"{PASSWORD}\n").code == 0
    assert command("user", "create", "dana").code == 2
    assert command("user", "change", "dana", "--custom-kernels").code == 0
    assert ["dana", "member", "yes", "yes"] in map(
        str.split, command("user", "list").out.split("\n")
    )

    token = command("token", "create", "laptop", "--user", "dana").out.strip()
    assert (me(token)["name"], me(token)["custom_kernels"]) == ("dana", False)
    listed = json.loads(command("token", "list", "--json").out)["items"]
    [token_id] = [item["id"] for item in listed if item["name"] == "laptop"]
    assert command("token", "change", token_id, "--custom-kernels").code == 0
    assert me(token)["custom_kernels"]

    with monkeypatch.context() as as_dana:
        as_dana.setenv("CIPHERLAB_TOKEN", token)
        assert command("user", "password", stdin=f"{PASSWORD}\na second password\n").code == 0
        refused = command("token", "create", "gpu", "--worker")
        assert (refused.code, "Only an admin" in refused.err) == (2, True)
    with server.client() as browser:
        assert browser.post(
            "/session", json={"name": "dana", "password": "a second password"}
        ).is_success

    assert command("user", "change", "dana", "--disable").code == 0
    assert me(token)["status"] == 401
    assert [command("token", "revoke", token_id).code for _ in range(2)] == [0, 2]

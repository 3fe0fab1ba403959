"""Holds jobs' keys while they wait and run.

Each job's secrets are encrypted under a seal of their own. The ciphertext lies in storage and the
seal in the database, so neither reveals anything alone, and a seal that lingers in a database log
or backup opens nothing once the ciphertext is deleted.
"""

import json
from contextlib import closing

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from cipherlab_server.storage import Storage

_NONCE = bytes(12)  # a seal encrypts one message


class Vault:
    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    def seal(self, job_id: str, secrets: dict[str, str]) -> bytes:
        seal = AESGCM.generate_key(256)
        blob = self.storage.create(job_id)
        try:
            blob.write(AESGCM(seal).encrypt(_NONCE, json.dumps(secrets).encode(), job_id.encode()))
            blob.finish()
        except BaseException:
            blob.abort()
            raise
        return seal

    def unseal(self, job_id: str, seal: bytes) -> dict[str, str]:
        with closing(self.storage.open(job_id)) as blob:
            return dict(json.loads(AESGCM(seal).decrypt(_NONCE, blob.read(), job_id.encode())))

    def erase(self, job_id: str) -> None:
        self.storage.delete(job_id)

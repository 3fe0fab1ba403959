"""An engine's answers to a vector file's tests, through the functions that users call."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from cipherlab.batch.api import decrypt_batch, encrypt_batch
from cipherlab.batch.work import Direction
from cipherlab.catalogue import EngineName
from cipherlab.crypt.api import decrypt, encrypt
from cipherlab.drbg.api import CtrDrbg
from cipherlab.engines.base import ByteArray
from cipherlab.errors import AuthenticationError
from cipherlab.vectorfiles.cases import CipherCase, DrbgCase

MONTE_CARLO_STEPS = 1000

_SINGLE: dict[Direction, Callable[..., bytes]] = {"encrypt": encrypt, "decrypt": decrypt}
_BATCH = {"encrypt": encrypt_batch, "decrypt": decrypt_batch}


@dataclass(frozen=True)
class Answer:
    """None stands for a rejection."""

    operation: str
    expected: bytes | None
    actual: bytes | None


def _question(case: CipherCase, direction: Direction) -> tuple[bytes, bytes | None]:
    sealed = case.ciphertext + case.tag
    return (sealed, case.plaintext) if direction == "decrypt" else (case.plaintext or b"", sealed)


def cipher_answers(case: CipherCase, engine: EngineName) -> Iterator[Answer]:
    name, tag_bytes = case.cipher.name, len(case.tag) or 16
    for direction in case.directions:
        given, expected = _question(case, direction)
        actual: bytes | None
        if (engine, case.mode, direction) == ("cuda", "cbc", "encrypt"):  # only a batch does that
            actual = encrypt_batch(
                name, "cbc", case.key, [given], ivs=case.iv, padding="none", engine=engine
            )[0]
        else:
            how = {"iv": case.iv, "aad": case.aad, "tag_bytes": tag_bytes, "padding": "none"}
            try:
                actual = _SINGLE[direction](name, case.mode, case.key, given, engine=engine, **how)
            except AuthenticationError:
                actual = None
        yield Answer(direction, expected, actual)


def drbg_answer(case: DrbgCase, engine: EngineName) -> Answer:
    drbg, output = CtrDrbg(case.cipher.name, *case.inputs, case.use_df, engine), b""
    for entropy, additional in case.steps:
        if entropy is None:
            output = drbg.generate(len(case.output), additional)
        else:
            drbg.reseed(entropy, additional)
    return Answer("generate", case.output, output)


def monte_carlo_answers(cases: Sequence[CipherCase], engine: EngineName) -> list[Answer]:
    """AESAVS 6.4's inner loop, for tests of one kind. Each states its own key and first block, so
    they run side by side. KCMVP's are all encryptions, and it chains CTR as it does ECB.
    """
    first = cases[0]
    direction, mode, block = first.directions[0], first.mode, first.cipher.block_bytes
    given, expected = zip(*(_question(case, direction) for case in cases), strict=True)
    keys, text = _rows([case.key for case in cases]), _rows(given)
    chain = before = _rows([case.iv for case in cases])

    def crypt(data: ByteArray) -> ByteArray:
        ivs = None if mode == "ecb" else chain
        batch = _BATCH[direction](
            first.cipher.name, mode, keys, data, ivs=ivs, padding="none", engine=engine
        )
        rows: ByteArray = batch.data.reshape(data.shape)
        return rows

    if mode == "ctr":
        stream = crypt(np.zeros((len(cases), MONTE_CARLO_STEPS * block), np.uint8))
        out = text ^ np.bitwise_xor.reduce(stream.reshape(len(cases), -1, block), axis=1)
    else:
        for _ in range(MONTE_CARLO_STEPS):
            out = crypt(text)
            chain = out if direction == "encrypt" else text
            text, before = out if mode == "ecb" else before, out
    return [Answer(direction, want, row.tobytes()) for want, row in zip(expected, out, strict=True)]


def _rows(values: Sequence[bytes]) -> ByteArray:
    return np.frombuffer(b"".join(values), np.uint8).reshape(len(values), len(values[0]))

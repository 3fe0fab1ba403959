"""The families that are descriptions, as the library was built with them."""

import random

import pytest

from cipherlab.ciphers import FAMILIES
from cipherlab.core import native
from cipherlab.engines.catalogue import CIPHERS, variants_of
from cipherlab.engines.catalogue.ciphers import definition_of
from support.ciphers import SIZES
from support.vectors import records
from support.x86_benchmarks import points

SHIPPED = [name for name in CIPHERS if name not in SIZES]


def crypt(cipher, mode, operation, key, iv, data, engine="reference", variant="scalar"):
    out = bytearray(len(data))
    native.crypt(cipher, mode, operation, key, iv, data, out, engine=engine, variant=variant)
    return out


@pytest.mark.parametrize("cipher", SHIPPED)
def test_its_declaration_is_true(cipher):
    declared, own = CIPHERS[cipher], definition_of(CIPHERS[cipher])
    for field in ("key_bytes", "block_bytes", "rounds"):
        assert getattr(declared, field) == getattr(own, field)
    assert variants_of("reference", cipher)["scalar"].secret_indexed == own.has_tables
    forms = list(FAMILIES[declared.family].gpu_forms)
    assert list(variants_of("cuda", cipher))[: len(forms)] == forms
    features = set(native.features("x86"))
    assert native.variants(cipher, "x86") == [
        each.name
        for each in variants_of("x86", cipher).values()
        if each.runs("ecb", "encrypt") and not each.peer and set(each.needs) <= features
    ]


@pytest.mark.parametrize("cipher", SHIPPED)
def test_every_variant_has_the_published_answers_and_equals_the_reference(cipher):
    draw, block = random.Random(cipher), CIPHERS[cipher].block_bytes
    key, iv = draw.randbytes(CIPHERS[cipher].key_bytes), b"\xff" * (block - 1) + b"\xf0"
    assert records(cipher, "ecb")
    for variant in native.variants(cipher, "x86"):
        for known in records(cipher, "ecb"):
            given = known.key, None, known.plaintext, "x86", variant
            assert crypt(cipher, "ecb", "encrypt", *given) == known.ciphertext
        for mode, operation in (("ctr", "encrypt"), ("cbc", "encrypt"), ("cbc", "decrypt")):
            for blocks in (1, 131):
                case = cipher, mode, operation, key, iv, draw.randbytes(blocks * block)
                assert crypt(*case, "x86", variant) == crypt(*case)


@pytest.mark.parametrize("peer", ["openssl", "libgcrypt"])
def test_other_libraries_agree_with_the_reference(peer):
    """tests/engines/cpu/test_peers.py has Crypto++."""
    ciphers = [name for name in SHIPPED if peer in variants_of("x86", name)]
    measured = points(ciphers, "cbc", "decrypt", variant=[peer], bytes=[1008])
    assert [(point.reason, point.verified) for point in measured] == [(None, True)] * 5

"""What can be run. The API, the command line and the UI's forms are all driven by this."""

from functools import cache

from cipherlab.core.cipher import Cipher
from cipherlab.core.documents import Record
from cipherlab.core.engine import COMPILER_FEATURE, ENGINES, Device, Engine
from cipherlab.core.errors import UnsupportedError
from cipherlab.core.variant import EngineName, Operation, Variant
from cipherlab.engines.catalogue.ciphers import CIPHERS, find_cipher
from cipherlab.engines.catalogue.described import find_described
from cipherlab.engines.catalogue.modes import ModeEntry, describe_mode
from cipherlab.engines.catalogue.variants import described_variants, gather_variants
from cipherlab.modes import DEFAULT_MODE, MODES, ModeName

__all__ = [
    "CATALOGUE",
    "CIPHERS",
    "SEARCH_CIPHERS",
    "VARIANTS",
    "Catalogue",
    "best_variant",
    "find_cipher",
    "require_variant",
    "variants_by_engine",
    "variants_of",
]

VARIANTS = gather_variants()
"""For each engine and cipher, the fastest comes first."""

SEARCH_CIPHERS = tuple(
    name for name in CIPHERS if any(v.name == "search" and name in v.ciphers for v in VARIANTS)
)


class Catalogue(Record):
    ciphers: tuple[Cipher, ...]
    engines: tuple[Engine, ...]
    variants: tuple[Variant, ...]
    modes: tuple[ModeEntry, ...]
    default_mode: ModeName
    """Of benchmarks, tuning and traces."""


CATALOGUE = Catalogue(
    ciphers=tuple(CIPHERS.values()),
    engines=tuple(ENGINES.values()),
    variants=VARIANTS,
    modes=tuple(map(describe_mode, MODES.values())),
    default_mode=DEFAULT_MODE,
)


def variants_of(engine: EngineName, cipher: str) -> dict[str, Variant]:
    if cipher in CIPHERS:
        return _built_in_variants(engine, cipher)
    described = find_described(cipher)
    return described_variants(described, engine) if described else {}


def variants_by_engine(cipher: str) -> dict[EngineName, dict[str, Variant]]:
    return {engine: variants_of(engine, cipher) for engine in ENGINES}


@cache
def _built_in_variants(engine: EngineName, cipher: str) -> dict[str, Variant]:
    return {v.name: v for v in VARIANTS if v.engine == engine and cipher in v.ciphers}


def _usable(device: Device, cipher: str) -> list[Variant]:
    variants = variants_of(device.engine, cipher).values()
    return [v for v in variants if not v.peer and set(v.needs) <= set(device.features)]


def best_variant(device: Device, cipher: str, mode: str, operation: Operation) -> Variant | None:
    """The variant that runs when none is named."""
    able = (variant for variant in _usable(device, cipher) if variant.runs(mode, operation))
    return next(able, None) if mode in CIPHERS[cipher].modes else None


def require_variant(
    device: Device,
    cipher: str,
    mode: str | None = None,
    operation: Operation = "encrypt",
    field: str = "cipher",
) -> Variant:
    """The same, or UnsupportedError. Without a mode, the fastest for any."""
    if not (usable := _usable(device, cipher)):
        needs = {
            need for each in variants_of(device.engine, cipher).values() for need in each.needs
        }
        why = " without a C++ compiler" * (COMPILER_FEATURE in needs - set(device.features))
        raise UnsupportedError(field, f"the {device.engine} engine cannot run {cipher}{why}")
    if variant := best_variant(device, cipher, mode, operation) if mode else usable[0]:
        return variant
    reason = f"the {device.engine} engine cannot {operation} {cipher} in {mode} mode"
    if mode and not MODES[mode].block_pass(operation, CIPHERS[cipher]):
        reason += ", which is serial; engine auto runs it on the processor"
    raise UnsupportedError("mode", reason)

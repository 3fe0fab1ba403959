"""Gathers the families' variants into the catalogue's list."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cipherlab.ciphers import FAMILIES
from cipherlab.ciphers.family import Family
from cipherlab.ciphers.toolkit.variants import X86_NEEDS, interpreter
from cipherlab.core.mode import Mode
from cipherlab.core.variant import EngineName, Operation, Variant
from cipherlab.engines.catalogue.ciphers import CIPHERS
from cipherlab.engines.catalogue.described import Described
from cipherlab.engines.catalogue.drbg import drbg_variants
from cipherlab.engines.catalogue.gpu_forms import FORMS
from cipherlab.modes import MODES

if TYPE_CHECKING:
    from cipherlab.describe.definition import Definition

_ENGINES = ("cuda", "x86", "neon", "reference")


def _with_modes(variant: Variant) -> Variant:
    """A GPU runs the work that is parallel, and a processor all."""
    cipher = CIPHERS[variant.ciphers[0]]

    def runs(mode: Mode, operation: Operation) -> bool:
        if variant.engine != "cuda":
            return True
        block_pass = mode.block_pass(operation, cipher)
        return bool(block_pass and (block_pass.counter or not variant.counters_only))

    every = {
        name: tuple(operation for operation in mode.operations if runs(mode, operation))
        for name, mode in MODES.items()
    }
    modes = variant.modes or {name: operations for name, operations in every.items() if operations}
    return variant.model_copy(update={"modes": modes})


def _sort_key(family: Family, variant: Variant) -> tuple[int, ...]:
    """Those that run a cipher come first, then CTR_DRBG, key search and the peers.

    Among its like, a variant that needs more of the processor is the faster.
    """
    kind = 3 if variant.peer else 2 if variant.name == "search" else int(variant.name == "drbg")
    sets = list(X86_NEEDS) if variant.engine == "x86" else []
    within = sets.index(variant.name) if variant.name in sets else variant in family.paper_variants
    return kind, _ENGINES.index(variant.engine), within, not variant.needs


def _with_gpu_forms(family: Family) -> Family:
    return replace(family, variants=(*(FORMS[form] for form in family.gpu_forms), *family.variants))


def gather_variants() -> tuple[Variant, ...]:
    """A variant that several families declare alike is listed once, with all their ciphers,
    unless that would change a family's order.
    """
    declared = [
        (family, variant)
        for family in map(_with_gpu_forms, FAMILIES.values())
        for variant in (*family.variants, *family.paper_variants, *drbg_variants(family))
    ]
    listed: list[Variant] = []
    latest: dict[str, int] = {}
    """For each declaration and each family, the place where it was last listed."""
    for family, variant in sorted(declared, key=lambda pair: _sort_key(*pair)):
        alike = variant.model_dump_json(exclude={"ciphers"})
        own = variant.ciphers or tuple(cipher.name for cipher in family.ciphers)
        if latest.get(alike, -1) <= latest.get(family.name, -1):
            latest[alike] = len(listed)
            listed.append(variant.model_copy(update={"ciphers": ()}))
        place = latest[family.name] = latest[alike]
        listed[place] = variant.model_copy(update={"ciphers": listed[place].ciphers + own})
    return tuple(map(_with_modes, listed))


def described_variants(described: Described, engine: EngineName) -> dict[str, Variant]:
    """Finding the forms that apply to a graph can take seconds, so each engine waits its turn."""
    if engine not in described.variants:
        family = replace(described.family, variants=_generated(described.definition, engine))
        own = {"ciphers": (described.cipher.name,)}
        declared = (*family.variants, *drbg_variants(family))
        described.variants[engine] = {
            each.name: _with_modes(each.model_copy(update=own)) for each in declared
        }
    return described.variants[engine]


def _generated(definition: "Definition", engine: EngineName) -> tuple[Variant, ...]:
    if engine == "reference":
        return (interpreter(secret_indexed=definition.has_tables),)
    if engine == "cuda":
        from cipherlab.engines.compiler import cuda

        return cuda.variants(definition)
    from cipherlab.engines.compiler.cpu.declarations import variants

    return variants(definition, engine)

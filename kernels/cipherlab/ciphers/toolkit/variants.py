"""Short ways for a family to declare its variants."""

from cipherlab.core.variant import EngineName, Modes, Parameter, Variant

EUM = "Eum, Kim, Kwon, Sim, Song and Seo (2022)"

MOST_SEARCH_KEY_BYTES = 16
"""A described cipher with a longer key has no key search."""

X86_NEEDS = {
    "avx512": ("aes", "avx2", "vaes", "avx512", "gfni"),
    "avx512-bw": ("avx2", "avx512-bw"),
    "avx2-vaes": ("aes", "avx2", "vaes"),
    "avx2": ("avx2",),
    "aes-ni": ("aes",),
}
"""The features of each instruction set, fastest first. An x86 variant has its set's name."""


def variant(
    engine: EngineName,
    name: str,
    description: str,
    *,
    secret_indexed: bool = False,
    ciphers: tuple[str, ...] = (),
    modes: Modes | None = None,
    parameters: tuple[Parameter, ...] = (),
    needs: tuple[str, ...] = (),
    credit: str | None = None,
    counters_only: bool = False,
) -> Variant:
    return Variant(
        counters_only=counters_only,
        engine=engine,
        name=name,
        description=description,
        ciphers=ciphers,
        modes=modes or {},
        parameters=parameters,
        needs=needs,
        secret_indexed=secret_indexed,
        credit=credit,
    )


def reference(*, secret_indexed: bool) -> Variant:
    description = "Portable C, one block at a time, written from the standard."
    return variant("reference", "scalar", description, secret_indexed=secret_indexed)


def interpreter(*, secret_indexed: bool) -> Variant:
    description = "Interprets the description's graph, one operation at a time."
    return variant("reference", "scalar", description, secret_indexed=secret_indexed)


def x86(
    name: str, description: str, *, also: tuple[str, ...] = (), credit: str | None = None
) -> Variant:
    return variant("x86", name, description, needs=(*also, *X86_NEEDS[name]), credit=credit)


def search(
    how: str,
    *,
    ciphers: tuple[str, ...] = (),
    secret_indexed: bool = False,
    credit: str | None = None,
) -> Variant:
    """The variant under which key search is benchmarked."""
    return variant(
        "cuda",
        "search",
        f"Key search: counts through keys, {how}, and encrypts one block with each.",
        ciphers=ciphers,
        modes={"ctr": ("search",)},
        secret_indexed=secret_indexed,
        credit=credit,
    )


def peer(name: str, description: str, ciphers: tuple[str, ...] = ()) -> tuple[Variant, ...]:
    """Another library, on each processor. All have tables that they use on some processors."""
    engines: tuple[EngineName, ...] = ("x86", "neon")
    modes: Modes = dict.fromkeys(("ctr", "ecb", "cbc"), ("encrypt", "decrypt"))
    declared = (
        variant(engine, name, description, ciphers=ciphers, modes=modes, secret_indexed=True)
        for engine in engines
    )
    return tuple(each.model_copy(update={"peer": True}) for each in declared)


OPENSSL = peer("openssl", "OpenSSL, if installed.")
CRYPTOPP = peer("cryptopp", "Crypto++, if installed.")

CUDA_SLICED = variant(
    "cuda", "tuned", "Bitsliced, 31 blocks a thread, with key bits added by multiplication."
)
NEON_LANES = variant("neon", "lanes", "The same word of many blocks in each vector.")
SIMD_SLICED = (
    x86("avx512", "512 blocks bitsliced, on gates of three inputs."),
    x86("avx512-bw", "512 blocks bitsliced, on gates of three inputs."),
    x86("avx2", "256 blocks bitsliced."),
    variant("neon", "bitsliced", "The same bit of 128 blocks in each vector."),
)

_LAYOUT = Parameter(
    name="layout",
    description=(
        "wide keeps four tables (128 KiB); compact keeps one (32 KiB) and permutes its bytes; "
        "auto takes wide where it fits."
    ),
    values=("auto", "wide", "compact"),
    default="auto",
)
_COPIES = (4, 8, 12)


def _tables(
    name: str, description: str, credit: str | None = None, *parameters: Parameter
) -> Variant:
    return variant(
        "cuda", name, description, parameters=parameters, secret_indexed=True, credit=credit
    )


CUDA_TABLES = (
    _tables(
        "tuned",
        "One table copy per bank, and the first two rounds shared between nearby counters.",
        None,
        _LAYOUT,
    ),
    _tables(
        "shared-per-bank",
        "One table copy per shared-memory bank, so no two threads ever conflict.",
        None,
        _LAYOUT,
    ),
    *(
        _tables(f"shared-256x{n}", f"{n} interleaved copies in shared memory, as [256][{n}].", EUM)
        for n in _COPIES
    ),
    *(
        _tables(f"shared-{n}x256", f"{n} whole copies in shared memory, as [{n}][256].", EUM)
        for n in _COPIES
    ),
    _tables("shared", "One copy of the tables in shared memory.", EUM),
    _tables("global", "Tables in global memory, read through the L1 cache.", EUM),
    _tables("constant", "Tables in constant memory, which serves one address at a time."),
)

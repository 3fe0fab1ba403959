"""Anyone may send a graph. It is refused, or gives right code of bounded size without its text.

`make fuzz-graphs` draws more cases, and adds every costly shape at the limits of a graph.
"""

import json
import os
import random
import time
from collections import Counter
from contextlib import suppress
from typing import get_args

import pytest

from cipherlab.core.errors import InputError, LaunchError, UnsupportedError
from cipherlab.describe.interpreter import crypt_block
from cipherlab.describe.validation import read_json
from cipherlab.engines.catalogue import variants_by_engine, variants_of
from cipherlab.engines.catalogue.described import admit
from cipherlab.engines.compiler import cuda, forms
from support.costly_graphs import SHAPES, carries, costly_definition
from support.random_ciphers import random_definition

LONG = "FUZZ_CASES" in os.environ
CASES, SEED = int(os.environ.get("FUZZ_CASES", "60")), int(os.environ.get("FUZZ_SEED", "1"))
MOST_SOURCE_CHARACTERS = 4 << 20

MARK = "canary"
TEXTS = [MARK, f"*/ {MARK}();", f'"\n#include "{MARK}"', f"0 + {MARK}", f"{{{MARK}}}", f"1\n{MARK}"]
ODD = [*TEXTS, None, True, -1, 1.0, 1 << 64, float("nan"), "\ud800", "٣", [], [MARK], {MARK: 1}]
OPERATIONS = ["xor", "and", "or", "add", "sub", "not", "shl", "shr", "rotl", "slice", "permute"]


def harm(draw, document):
    """Half of the changes are to a likely value, so that many graphs stay valid."""
    likely = draw.random() < 0.5
    holder = document["forward"] if likely else document
    while True:
        at = draw.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        old = holder[at]
        if not old or not isinstance(old, dict | list) or (not likely and draw.random() < 0.15):
            break
        holder = old
    if likely and type(old) is int:
        holder[at] = draw.choice([0, old - 1, old + 1, old - 8, draw.randrange(old + 1)])
    elif likely and isinstance(old, str):
        holder[at] = draw.choice(OPERATIONS) if old in OPERATIONS else f"{draw.getrandbits(3):x}"
    elif isinstance(holder, dict) and draw.random() < 0.2:
        holder[draw.choice(TEXTS)] = holder.pop(at)
    else:
        holder[at] = draw.choice([*ODD, f"{old}{draw.choice(TEXTS)}"])


def generated(definition):
    """The code of each form that is not refused as too large."""
    sources = []
    variants = variants_of("cuda", admit(definition))
    for form in (name for name in variants if name in get_args(forms.Form)):
        with suppress(UnsupportedError, LaunchError):
            sources.append(cuda.source(definition, form))
            key, block = bytes(range(definition.key_bytes)), b"\xa7" * definition.block_bytes
            expected = crypt_block(definition.forward, key, block)
            assert forms.compile_form(definition, form).crypt(key, block) == expected
    for source in sources:
        assert MARK not in source.lower()
        assert len(source) < MOST_SOURCE_CHARACTERS
    return sources


def test_a_harmed_graph_is_refused_or_compiles():
    draw, outcomes = random.Random(SEED), Counter()
    for case in range(CASES):
        document = random_definition(SEED + case // 30).document() | {"name": MARK}
        harm(draw, document)
        try:
            definition, refusal = read_json(json.dumps(document)), None
        except InputError as error:
            refusal = str(error)
        if refusal:
            assert MARK not in refusal
        elif LONG or outcomes["valid"] < 4:
            outcomes["sources"] += len(generated(definition))
        outcomes["refused" if refusal else "valid"] += 1
    print(dict(outcomes))
    assert min(outcomes[name] for name in ("refused", "valid", "sources")) > 0


COSTLY = [(shape, place) for shape in SHAPES for place in ("rounds", "schedule")]


@pytest.mark.parametrize(("shape", "place"), COSTLY if LONG else [(carries, "rounds")])
def test_a_costly_graph_gives_no_code_or_code_of_bounded_size(shape, place):
    count = SHAPES[shape] // (random.Random(SEED).choice([1, 2, 8]) if place == "schedule" else 1)
    definition = read_json(costly_definition(shape, count, SEED, place == "schedule").to_json())
    start = time.process_time()
    variants = variants_by_engine(admit(definition))
    analysed = time.process_time()
    assert variants["reference"]
    sizes = [len(source) for source in generated(definition)]
    seconds = f"server {analysed - start:.1f} s, generating {time.process_time() - analysed:.1f} s"
    print(f"{shape.__name__} in the {place}: {seconds}; sources of {sizes} characters")

"""Generated kernels, on a simulated and on a real GPU."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cipherlab import LaunchError
from cipherlab.core.cipher import Cipher
from cipherlab.core.kernel import KernelRequest
from cipherlab.describe.interpreter import crypt_blocks
from cipherlab.engines.compiler import cuda
from cipherlab.engines.compiler.forms import forms_of
from cipherlab.engines.cuda.first_use import check_kernel, check_keyed
from cipherlab.engines.cuda.launcher import Launcher
from cipherlab.modes.ctr import COUNTERS
from cipherlab.modes.ecb import BACKWARDS, FORWARDS
from support.cuda_engines import PLACES, assert_same, engine_on, launch
from support.designs import design
from support.random_ciphers import random_definition, seeds


def request_for(gpu, definition, form, block_pass, parameters=None, **limits):
    sizes = {name: getattr(definition, name) for name in ("block_bytes", "key_bytes", "rounds")}
    cipher = Cipher(name="described", family="described", **sizes)
    return KernelRequest(cipher, form, block_pass, parameters or {}, replace(gpu.limits, **limits))


def assert_agrees(gpu, definition, request):
    """On more than a tile of blocks, whose counters carry out of their low word."""
    draw, size, block_pass = random.Random(0), definition.block_bytes, request.block_pass
    key, data = draw.randbytes(definition.key_bytes), draw.randbytes(1300 * size)
    iv = draw.randbytes(size - 5) + b"\x00\xff\xff\xff\x00"
    blocks = data
    if block_pass.counter:
        blocks = b"".join((int.from_bytes(iv) + i).to_bytes(size) for i in range(1300))
        data = bytes(len(data))
    recipe = cuda.kernels(definition).recipes[request.variant](request)
    with gpu.current():
        launcher = Launcher(gpu, recipe, block_pass, size)
        result = launch(launcher, SimpleNamespace(key=key, iv=iv), data)
    assert_same(result, crypt_blocks(definition.graph(block_pass.inverse), key, blocks))


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("seed", seeds(2))
def test_a_random_graph_agrees_in_every_form(place, seed):
    gpu, definition, draw = engine_on(place).gpu, random_definition(seed), random.Random(seed)
    for variant in cuda.variants(definition):
        if variant.name in forms_of(definition):
            chosen = {each.name: draw.choice(each.values) for each in variant.parameters}
            block_pass, room = draw.choice([COUNTERS, FORWARDS]), draw.choice([1 << 14, 48 << 10])
            request = request_for(
                gpu, definition, variant.name, block_pass, chosen, shared_bytes_per_block=room
            )
            assert_agrees(gpu, definition, request)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("name", "form", "block_pass"),
    [
        ("cham", "bitsliced", BACKWARDS),
        ("aes", "tables", COUNTERS),
        ("speck128", "lanes", COUNTERS),
    ],
)
@pytest.mark.sampled(2)
def test_a_real_design_agrees_with_a_key_from_the_host_or_the_device(place, name, form, block_pass):
    gpu, definition = engine_on(place).gpu, design(name)
    request = request_for(gpu, definition, form, block_pass)
    assert_agrees(gpu, definition, request)
    keyed = cuda.kernels(definition).generated_keyed(block_pass.inverse, 48 << 10)
    wrong = keyed._replace(reference=lambda key, blocks: keyed.reference(key[::-1], blocks))
    gpu.checked.clear()  # A kernel is checked once, and another test may have used this one.
    with gpu.current():
        with pytest.raises(LaunchError, match="disagrees with its description"):
            check_keyed(gpu, wrong, request.program(""))
        check_keyed(gpu, keyed, request.program(""))


@pytest.mark.parametrize("block_pass", [COUNTERS, FORWARDS])
def test_a_wrong_kernel_is_refused_before_its_first_use(block_pass):
    gpu, definition = engine_on("simulated").gpu, design("speck64")
    recipe = cuda.kernels(definition).recipes["lanes"](
        request_for(gpu, definition, "lanes", block_pass)
    )
    wrong = replace(recipe.program, text=recipe.program.text.replace("rotl<3>", "rotl<4>", 1))
    with pytest.raises(LaunchError, match="disagrees with its description"):
        check_kernel(gpu, replace(recipe, program=wrong), block_pass)
    check_kernel(gpu, recipe, block_pass)
    assert recipe.program in gpu.checked


def test_generated_source_does_not_depend_on_the_name():
    definition = design("cham")
    assert cuda.source(definition) == cuda.source(replace(definition, name="other"))

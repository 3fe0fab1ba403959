"""The recipe of tuned LEA."""

from cipherlab.engines.cuda.recipes.recipe import Order, Recipe


def build(order: Order) -> Recipe:
    # With no input to hold in registers, a thread has room for twice the blocks.
    per_thread = 8 if order.operation == "keystream" else 4
    return Recipe(
        program=order.program("lea.cu", PER_THREAD=per_thread),
        threads=256,
        blocks_per_thread=per_thread,
        waves=8,
    )

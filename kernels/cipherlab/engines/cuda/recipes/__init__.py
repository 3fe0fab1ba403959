"""From a catalogue variant to its recipe."""

from cipherlab.engines.cuda.recipes import lea, tables
from cipherlab.engines.cuda.recipes.recipe import Order, Recipe

__all__ = ["Order", "Recipe", "recipe_for"]

_BUILDERS = {"aes": tables.build, "aria": tables.build, "lea": lea.build}


def recipe_for(order: Order) -> Recipe:
    return _BUILDERS[order.cipher.family](order)

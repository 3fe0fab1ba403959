"""From a catalogue variant to its recipe."""

from cipherlab.engines.cuda.recipes import aes_hybrid, ladder, lea, sliced, spn_papers, tables
from cipherlab.engines.cuda.recipes.recipe import Order, Recipe

__all__ = ["Order", "Recipe", "recipe_for"]

_BUILDERS = {
    "aes": tables.build,
    "aria": tables.build,
    "lea": lea.build,
    "cham": sliced.build,
    "hight": sliced.build,
    "present": sliced.build,
    "gift": sliced.build,
}


def recipe_for(order: Order) -> Recipe:
    if order.variant == "hybrid":
        return aes_hybrid.build(order)
    for paper in (ladder, spn_papers):
        if order.variant in paper.VARIANTS:
            return paper.build(order)
    return _BUILDERS[order.cipher.family](order)

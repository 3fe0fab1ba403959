"""From a catalogue variant to its recipe."""

from cipherlab.engines.cuda.recipes import aes_hybrid, ladder, lea, sliced, spn_papers, tables
from cipherlab.engines.cuda.recipes.recipe import Order, Recipe

__all__ = ["Order", "Recipe", "recipe_for"]

_BY_FAMILY = {
    "aes": tables.build,
    "aria": tables.build,
    "lea": lea.build,
    "cham": sliced.build,
    "hight": sliced.build,
    "present": sliced.build,
    "gift": sliced.build,
}
_BY_VARIANT = {
    "hybrid": aes_hybrid.build,
    **dict.fromkeys(ladder.VARIANTS, ladder.build),
    **dict.fromkeys(spn_papers.VARIANTS, spn_papers.build),
}


def recipe_for(order: Order) -> Recipe:
    return _BY_VARIANT.get(order.variant, _BY_FAMILY[order.cipher.family])(order)

"""Sharing independent items among threads, for work that releases the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from cipherlab.engines.cpu.host import logical_processors

MIN_SHARE_BYTES = 1 << 20
"""Starting a thread takes about 100 microseconds, which a smaller share would not repay."""

KEY_COST_BYTES = 256
"""Expanding a key takes about as long as encrypting this much."""

_processors = cache(logical_processors)


def threads_for(items: int, size: int) -> int:
    """For `size` bytes in all, under one key an item."""
    shares = (size + items * KEY_COST_BYTES) // MIN_SHARE_BYTES
    return max(1, min(shares, items, _processors()))


def share(work: Callable[[int, int], None], items: int, threads: int) -> None:
    """Calls `work(first, stop)` on ranges that together cover the items."""
    if threads == 1:
        work(0, items)
        return
    edges = [items * n // threads for n in range(threads + 1)]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, edges, edges[1:]))

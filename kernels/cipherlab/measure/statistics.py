"""Summaries of timing samples. Quartiles are used because a busy host adds only slow outliers."""

from collections.abc import Sequence
from statistics import quantiles


def spread(samples: Sequence[float]) -> float:
    """The interquartile range over the median, of two or more positive samples."""
    lower, middle, upper = quantiles(samples, n=4, method="inclusive")
    return (upper - lower) / middle


def gbps(size: int, seconds: float) -> float:
    """The rate of `size` bytes in `seconds`, in 10^9 bits a second."""
    return 8 * size / seconds / 1e9
